import { type Card, rankOf } from "@kozyr/client";
import { t } from "../language";
import { Court } from "./court";
import { cardName, colourOf, Pip } from "./suits";

/** By rank: the heights of the pips in the two outer columns, and in the middle one. */
const PIPS: Record<number, [number[], number[]]> = {
  2: [[], [32, 108]],
  3: [[], [32, 70, 108]],
  4: [[32, 108], []],
  5: [[32, 108], [70]],
  6: [[32, 70, 108], []],
  7: [[32, 70, 108], [51]],
  8: [
    [32, 70, 108],
    [51, 89],
  ],
  9: [[28, 56, 84, 112], [70]],
  10: [
    [28, 56, 84, 112],
    [42, 98],
  ],
};
const HALF_TURN = "rotate(180 50 70)";

interface Props {
  /** Without one, the card lies face down. */
  card?: Card;
  /** The name by which the card is followed when it moves. */
  track?: string | Card;
  marked?: boolean;
}

export function PlayingCard({ card, track, marked }: Props) {
  if (!card) return <span class="card back" data-track={track} />;
  return (
    <span class={`card ${colourOf(card)} ${marked ? "marked" : ""}`} data-track={track}>
      <svg viewBox="0 0 100 140" role="img" aria-label={cardName(card)}>
        <Middle card={card} />
        <Corner card={card} />
        <g transform={HALF_TURN}>
          <Corner card={card} />
        </g>
      </svg>
    </span>
  );
}

function Corner({ card }: { card: Card }) {
  const rank = t.card.index(rankOf(card));
  return (
    <>
      <text
        x="14"
        y="25"
        textLength={rank === "10" ? 21 : undefined}
        lengthAdjust="spacingAndGlyphs"
      >
        {rank}
      </text>
      <Pip card={card} x={14} y={38} size={16} />
    </>
  );
}

function Middle({ card }: { card: Card }) {
  if (rankOf(card) === 14) return <Pip card={card} x={50} y={70} size={48} />;
  const pips = PIPS[rankOf(card)];
  if (!pips) {
    return (
      <>
        <rect x="27" y="13" width="46" height="114" rx="3" fill="#f8efd4" stroke="#c9a24d" />
        <Court card={card} />
        <g transform={HALF_TURN}>
          <Court card={card} />
        </g>
      </>
    );
  }
  const [outer, middle] = pips;
  const column = (x: number, heights: number[]) =>
    heights.map((y) => <Pip key={y} card={card} x={x} y={y} size={18} upsideDown={y > 70} />);
  return (
    <>
      {column(35, outer)}
      {column(50, middle)}
      {column(65, outer)}
    </>
  );
}

/** A face-down pile, which is thicker the more cards it has. */
export function Pile({ size }: { size: number }) {
  return (
    <span class="pile">
      {Array.from({ length: Math.min(4, Math.ceil(size / 4)) }, (_, index) => (
        <PlayingCard key={index} />
      ))}
    </span>
  );
}
