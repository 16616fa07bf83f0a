import { type Card, rankOf, suitOf } from "@kozyr/client";
import { t } from "../language";
import type { Face } from "../language/grammar";

const SHAPES = [
  "M0-10a4.7 4.7 0 0 1 3.6 7.7A4.7 4.7 0 1 1 1 4Q1.3 8 4 10H-4Q-1.3 8-1 4A4.7 4.7 0 1 1-3.6-2.3A4.7 4.7 0 0 1 0-10Z",
  "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10Z",
  "M0 9.5C-3 5-9.5 1-9.5-4C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4C9.5 1 3 5 0 9.5Z",
  "M0-10C3-5 9-2 9 2.5C9 7.5 3 8 1 4.5Q1.3 8 4 10H-4Q-1.3 8-1 4.5C-3 8-9 7.5-9 2.5C-9-2-3-5 0-10Z",
];

export function faceOf(card: Card): Face {
  return { rank: rankOf(card), suit: suitOf(card) - 1 };
}

export function suitName(card: Card): string {
  return t.card.suits[faceOf(card).suit] ?? "";
}

/** A card as a screen reader should say it. */
export function cardName(card: Card): string {
  return t.card.name(faceOf(card));
}

/** A card as it is written, such as "10♥". */
export function cardSign(card: Card): string {
  return t.card.sign(faceOf(card));
}

export function colourOf(card: Card): "red" | "black" {
  return suitOf(card) === 2 || suitOf(card) === 3 ? "red" : "black";
}

interface PipProps {
  card: Card;
  x: number;
  y: number;
  size: number;
  upsideDown?: boolean;
}

export function Pip({ card, x, y, size, upsideDown }: PipProps) {
  const transform = `translate(${x} ${y}) scale(${(upsideDown ? -size : size) / 20})`;
  return <path d={SHAPES[suitOf(card) - 1]} transform={transform} fill="currentColor" />;
}

export function Suit({ card }: { card: Card }) {
  return (
    <svg class={`suit ${colourOf(card)}`} viewBox="-16 -16 32 32" aria-hidden="true">
      <circle r="16" fill="#fffdf6" />
      <Pip card={card} x={0} y={0} size={20} />
    </svg>
  );
}
