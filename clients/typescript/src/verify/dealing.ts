import { create } from "@bufbuild/protobuf";
import { Card, type Deal, DealSchema } from "../gen/kozyr/v1/cards_pb.js";
import type { GameEvent, Rules } from "../gen/kozyr/v1/games_pb.js";
import { counted, Fault, must } from "./fault.js";
import { type Below, randomNumbers, shuffleKey } from "./formulas.js";
import type { History } from "./history.js";
import type { Proof } from "./proof.js";

/** All that dealing needs to know of a game, for a number of seats. */
export interface Dealing {
  seats: number;
  freshDeck: Card[];
  handSize: number;
  /** Shares out the cards that remain after the hands, of which there are some. */
  cut(rest: Card[], below: Below): { stock: Card[]; trump?: Card };
  nextDealer(dealer: number, events: GameEvent[]): number | undefined;
}

const LOWEST_RANK: Record<number, number> = { 24: 9, 36: 6, 52: 2 };

export function dealingOf(rules: Rules | undefined, seats: number): Dealing {
  const game = rules?.game;
  if (game?.case === "durak") return durak(game.value.deck, game.value.teams, seats);
  if (game?.case === "kozel") return kozel(seats);
  throw new Fault("The settings name no game that is known here", 1);
}

function durak(deckSize: number, teams: boolean, seats: number): Dealing {
  const lowest = LOWEST_RANK[deckSize];
  must(lowest, `Durak has no deck of ${deckSize} cards`, 1);
  return {
    seats,
    freshDeck: cardsFrom(lowest),
    handSize: 6,
    cut: (rest) => ({ trump: rest[0], stock: [...rest.slice(1), ...rest.slice(0, 1)] }),
    nextDealer(dealer, events) {
      const end = events
        .flatMap(({ kind }) => (kind.case === "durak" ? [kind.value.kind] : []))
        .findLast((kind) => kind.case === "dealEnded");
      if (!end) return undefined;
      const { fool } = end.value;
      const clockwise = Array.from({ length: seats }, (_, step) => (dealer + 1 + step) % seats);
      return clockwise.find((seat) => fool === undefined || (teams ? seat % 2 : seat) === fool);
    },
  };
}

function kozel(seats: number): Dealing {
  let freshDeck = cardsFrom(seats === 8 ? 7 : 6);
  if (seats === 5 || seats === 7) freshDeck = freshDeck.filter((card) => card !== Card.CARD_6C);
  return {
    seats,
    freshDeck,
    handSize: 4,
    cut: (rest, below) => ({ stock: rest, trump: rest[below(rest.length)] }),
    nextDealer: (_, events) =>
      events
        .flatMap(({ kind }) => (kind.case === "kozel" ? [kind.value.kind] : []))
        .findLast((kind) => kind.case === "trickWon")?.value.seat,
  };
}

function cardsFrom(lowest: number): Card[] {
  const ranks = Array.from({ length: 15 - lowest }, (_, index) => lowest + index);
  return [1, 2, 3, 4].flatMap((suit) => ranks.map((rank) => 16 * suit + rank));
}

export function sorted(cards: readonly Card[]): Card[] {
  return cards.toSorted((a, b) => a - b);
}

export function shuffled(fresh: readonly Card[], below: Below): Card[] {
  const deck = [...fresh];
  for (let i = deck.length - 1; i >= 1; i--) {
    const j = below(i + 1);
    [deck[i], deck[j]] = [deck[j] as Card, deck[i] as Card];
  }
  return deck;
}

/** The dealer is drawn too, unless the deal before has named one. */
export function randomDeal(dealing: Dealing, below: Below, namedDealer?: number): Deal {
  const { seats, handSize } = dealing;
  const deck = shuffled(dealing.freshDeck, below);
  const dealer = namedDealer ?? below(seats);
  const dealt = deck.slice(0, seats * handSize);
  const rest = deck.slice(dealt.length);
  const hands = Array.from({ length: seats }, (_, seat) => ({
    cards: sorted(dealt.filter((_, index) => (dealer + 1 + index) % seats === seat)),
  }));
  const middle = rest.length > 0 ? dealing.cut(rest, below) : { trump: deck.at(-1) };
  return create(DealSchema, { dealer, hands, ...middle });
}

/** The hands move round the table with the dealer. */
function scriptedDeal(script: Deal, namedDealer?: number): Deal {
  if (namedDealer === undefined) return script;
  const seats = script.hands.length;
  const shift = (dealerOf(script) - namedDealer + seats) % seats;
  const hands = [...script.hands.slice(shift), ...script.hands.slice(0, shift)];
  return { ...script, dealer: namedDealer, hands };
}

function dealerOf({ dealer, leader, hands }: Deal): number {
  return dealer ?? (leader === undefined ? -1 : (leader + hands.length - 1) % hands.length);
}

/** Names the first part in which two deals differ, however each was spelt. */
export function difference(one: Deal, other: Deal): string | undefined {
  const parts: Record<string, (deal: Deal) => unknown> = {
    dealer: dealerOf,
    hands: ({ hands }) => hands.map(({ cards }) => sorted(cards)),
    stock: ({ stock }) => stock,
    trump: ({ trump }) => trump,
    leader: ({ leader }) => leader,
    piles: ({ piles }) =>
      piles.some(({ cards }) => cards.length > 0) && piles.map(({ cards }) => sorted(cards)),
    scores: ({ scores }) => scores.some((score) => score > 0) && scores,
  };
  const differs = (part: (deal: Deal) => unknown) =>
    JSON.stringify(part(one)) !== JSON.stringify(part(other));
  return Object.entries(parts).find(([, part]) => differs(part))?.[0];
}

export function checkDeals({ created, settings }: Proof, { seats, deals }: History): string {
  const dealing = dealingOf(settings.rules, seats.length);
  const key = shuffleKey(
    created.serverSeed,
    seats.map(({ seed }) => seed),
  );
  for (const [index, { version, deal }] of deals.entries()) {
    const script = created.script[index];
    const enough = script || seats.length * dealing.handSize <= dealing.freshDeck.length;
    must(seats.length >= 2 && enough, `It deals to ${counted(seats.length, "seat")}`, version);
    must(deal.hands.length === seats.length, "It does not deal one hand to each seat", version);

    const before = deals[index - 1];
    const dealer = before && dealing.nextDealer(dealerOf(before.deal), before.events);
    must(!before || seats[dealer ?? -1], "The deal before names no dealer for it", version);

    const due = script
      ? scriptedDeal(script, dealer)
      : randomDeal(dealing, randomNumbers(key, index), dealer);
    const part = difference(deal, due);
    const source = script ? "script" : "seeds";
    must(!part, `Deal ${index + 1} does not follow from the ${source}: see its ${part}`, version);
  }
  if (deals.length === 0) return "No cards were dealt";
  const chosen = Math.min(created.script.length, deals.length);
  const drawn = `${counted(deals.length - chosen, "deal")} came from the seeds`;
  return chosen > 0 ? `${drawn}, and ${chosen} from the script` : drawn;
}
