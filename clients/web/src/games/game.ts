import type { Card, GameEvent, Legal, Move, View } from "@kozyr/client";
import type { ComponentType } from "preact";
import { t } from "../language";
import type { Cards, Who } from "../language/grammar";

/** Where cards come from and go to on the screen. A number is a seat. */
export type Spot = number | "stock" | "discard" | "table";

/** Cards that travel. Each has the name that it is tracked by, or "" if it is not shown. */
export interface Flight {
  tracks: string[];
  from: Spot;
  to: Spot;
}

/** What an event looks like. */
export interface Scene {
  /** A sentence about it. */
  says?: string;
  flights?: Flight[];
  /** Where the cards on the table are swept to. */
  sweep?: Spot;
  /** A card that stays in its hand. */
  shown?: Card;
  /** How the deal came out, a line at a time. */
  summary?: string[];
}

export interface Words {
  seat(seat: number): Who;
  side(side: number): string;
  cards(cards: Card[]): Cards;
}

export interface SceneWords extends Words {
  /** Who chose the seat's move: its player, or their clock or bot. */
  mover(seat: number): Who;
}

/** A move that has a button. */
export interface Offer {
  label: string;
  move: Move;
  /** The key that makes it. */
  shortcut?: string;
}

export interface RuleOption {
  field: string;
  label: string;
  /** Values with their labels, the default first. */
  choices: [number | boolean, string][];
  /** What the help says at a table where it is not the default. */
  help?: string;
  /** Whether the other options leave any room for it. */
  fits?(rules: RuleValues): boolean;
}

export type RuleValues = Record<string, number | boolean>;

export const NO_OR_YES: RuleOption["choices"] = [
  [false, t.common.no],
  [true, t.common.yes],
];

export interface CentreProps {
  view: View;
  words: Words;
  /** The seat at the bottom of the screen. */
  near: number;
  /** The cards that have been shown in this bout, and kept. */
  shown: Card[];
}

/** How a game is shown. It knows no rules: the server says what is legal, and what happened. */
export interface Game {
  name: string;
  /** It is installed beside Kozyr, so the page knows only what the server lists of it. */
  isPlain?: true;
  title: string;
  /** The words that every game has. */
  texts: Pick<typeof t.plain, "loser" | "youLose" | "theyLose" | "scoreName">;
  /** The numbers of seats that these options allow, rising. */
  seatCounts(rules: RuleValues): number[];
  options: RuleOption[];
  /** Named sets of options, the classic game first. */
  presets: [RuleValues, string][];
  howToPlay(rules: RuleValues): string[];
  /** A side's score beside its name, if it says anything at this table. */
  score(score: number, rules: RuleValues): string | undefined;
  /** The stock, the cards in play, and the pile that they go to. */
  Centre: ComponentType<CentreProps>;
  /** Where a card goes within its suit, in a sorted hand. */
  order(card: Card): number;
  /** What a seat is doing, in a word or two. */
  role(view: View, seat: number): { kind: string; text: string } | undefined;
  prompt(view: View, legal: Legal): string;
  /** Where every card can be played: those that can also beat, which are marked. */
  beating?(legal: Legal): Card[];
  /** The cards that a move takes from the hand. */
  cardsOf(move: Move): Card[];
  offer(move: Move, view: View): Offer;
  /** What a seat most likely means by cards that make no legal move. The server will say why not. */
  attempt?(view: View, seat: number, cards: Card[]): Move;
  /** `view` is the table at some time after the event, and before the next move. */
  scene(event: GameEvent, words: SceneWords, view?: View): Scene;
  /** The view with an event's cards on the table, to be shown before they are swept away. */
  lay(view: View, event: GameEvent): View;
}

export interface BuiltInGame extends Game {
  name: "durak" | "kozel";
  emblem: Card[];
}

export function flight(cards: Card[], count: number, from: Spot, to: Spot): Flight {
  return { tracks: Array.from({ length: count }, (_, i) => String(cards[i] ?? "")), from, to };
}

/** The view after some cards have left a seat's hand. */
export function without(view: View, seat: number, cards: Card[], count = cards.length): View {
  const rest = (hand: Card[]) => hand.filter((card) => !cards.includes(card));
  return {
    ...view,
    hand: rest(view.hand),
    handSizes: view.handSizes.map((size, other) => (other === seat ? size - count : size)),
    openHands: view.openHands.map((hand) => ({ ...hand, cards: rest(hand.cards) })),
  };
}
