import type { Card, Move, View } from "@kozyr/client";
import { useState } from "preact/hooks";
import { gameOf } from "../games";
import type { Offer } from "../games/game";
import type { Frame } from "./frames";
import type { Choosing } from "./hand";

export interface Choice extends Omit<Choosing, "beating" | "drop"> {
  /** The legal moves that the selected cards make. */
  offers: Offer[];
  /** Whether the player has just tried to pick more cards than a move can have. */
  isFull: boolean;
  /** The legal moves that need no card. */
  bare: Offer[];
  /** If the selected cards make no legal move: one to try, so that the server says what is wrong. */
  attempt?: Offer;
  /** The legal moves that some cards make. */
  offersFor(cards: Card[]): Offer[];
  select(cards: Card[]): void;
}

/** The cards that the player has picked, and which of the moves they make. */
export function useChoice({ match, update, view }: Frame, moves: Move[]): Choice {
  const game = gameOf(match);
  const [picked, select] = useState<Card[]>([]);
  const [full, setFull] = useState<Card[]>();
  const selected = picked.filter((card) => view?.hand.includes(card));
  const fromHand = (move: Move) => game.cardsOf(move).filter((card) => view?.hand.includes(card));
  const uses = (move: Move, cards: Card[]) => cards.every((card) => fromHand(move).includes(card));
  const offersFor = (cards: Card[]) =>
    moves
      .filter((move) => fromHand(move).length === cards.length && uses(move, cards))
      .map((move) => game.offer(move, view as View));
  const offers = selected.length > 0 ? offersFor(selected) : [];
  const stuck = view && moves.length > 0 && selected.length > 0 && offers.length === 0;
  const attempt = stuck ? game.attempt?.(view, update.seat ?? 0, selected) : undefined;
  return {
    selected,
    select,
    isFull: full === picked,
    offers,
    offersFor,
    bare: offersFor([]),
    attempt: attempt && game.offer(attempt, view as View),
    playable: new Set(moves.flatMap(fromHand)),
    toggle(card) {
      const more = [...selected, card];
      if (selected.includes(card)) select(selected.filter((other) => other !== card));
      else if (moves.some((move) => uses(move, more))) select(more);
      else if (selected.length > 1 && moves.some((move) => uses(move, more.slice(1)))) {
        setFull(picked);
      } else select([card]);
    },
  };
}
