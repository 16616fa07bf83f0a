import type { Card } from "./gen/kozyr/v1/cards_pb.js";

/** Clubs are 1, diamonds 2, hearts 3 and spades 4. */
export function suitOf(card: Card): number {
  return card >> 4;
}

/** From 2 to 14: the jack is 11, the queen 12, the king 13 and the ace 14. */
export function rankOf(card: Card): number {
  return card & 15;
}

/** A card as people write it, such as "10♥". */
export function cardText(card: Card): string {
  return `${"JQKA"[rankOf(card) - 11] ?? rankOf(card)}${"♣♦♥♠"[suitOf(card) - 1]}`;
}
