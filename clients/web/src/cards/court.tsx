import { type Card, rankOf } from "@kozyr/client";
import { colourOf, Pip } from "./suits";

const GOLD = "#e2ae3c";
const RED = "#bf2a33";
const BLUE = "#274a80";

/** The upper half of a jack, queen or king. */
export function Court({ card }: { card: Card }) {
  const [robe, trim] = colourOf(card) === "red" ? [RED, BLUE] : [BLUE, RED];
  const rank = rankOf(card);
  const hair = ["#7a4a24", "#c9822b", "#d9d6cf"][rank - 11];
  return (
    <g stroke="#2b2118" stroke-width=".6" stroke-linejoin="round">
      <path d={rank === 12 ? LONG_HAIR : SHORT_HAIR} fill={hair} />
      <path d="M27 70V62Q29 53 43 50H57Q71 53 73 62V70Z" fill={robe} />
      <path d="M43 50L50 58L57 50L62 51.5L54 70H46L38 51.5Z" fill={GOLD} />
      <path d="M45 58H55L52 70H48Z" fill={trim} />
      <path d="M45.5 45V52L50 57L54.5 52V45Z" fill="#f3cfa8" />
      <ellipse cx="50" cy="39" rx="8.5" ry="10" fill="#fadfc0" />
      {rank === 13 && <path d={BEARD} fill={hair} />}
      <path d="M44.5 36.5h3.5M52 36.5h3.5M50 38l-1 4h1.6" fill="none" />
      <path d="M46.3 38.5h.1M53.7 38.5h.1" stroke-width="1.7" stroke-linecap="round" />
      <path d="M47.8 45q2.2 1.4 4.4 0" fill="none" stroke={RED} stroke-width="1.1" />
      {rank === 11 && <path d="M55 27Q60 16 70 17Q67 26 57 29Z" fill={GOLD} />}
      <path d={HATS[rank - 11]} fill={rank === 11 ? trim : GOLD} />
      {rank > 11 && <circle cx="50" cy="28" r="1.8" fill={robe} />}
      <g stroke="none" style={{ color: "#fffdf6" }}>
        <Pip card={card} x={34.5} y={63} size={8} />
        <Pip card={card} x={65.5} y={63} size={8} />
      </g>
    </g>
  );
}

const SHORT_HAIR = "M40 31Q36 42 38 48Q44 50 50 46Q56 50 62 48Q64 42 60 31Z";
const LONG_HAIR = "M41 29Q35 36 37 44Q33 50 35 56H65Q67 50 63 44Q65 36 59 29Z";
const BEARD = "M41.5 40Q41 52 50 58Q59 52 58.5 40Q56 45 50 43Q44 45 41.5 40Z";
const HATS = [
  "M40 34Q33 29 39 25Q50 19 61 25Q66 29 60 33Q50 29 40 34Z",
  "M41 33L38.5 24L45 27L50 19L55 27L61.5 24L59 33Q50 29.5 41 33Z",
  "M40.5 32.5L37 19L43 24L45.5 17.5L50 23L54.5 17.5L57 24L63 19L59.5 32.5Z",
];
