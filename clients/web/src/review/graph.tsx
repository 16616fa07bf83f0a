import type { MoveReview } from "@kozyr/client";
import { t } from "../language";
import { hueOf } from "../ui/avatar";
import { percentText } from "../ui/text";
import { MARKS } from "./reviewing";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [320, 130, 40, 8];

interface Props {
  moves: MoveReview[];
  /** Each seat's colour, as its avatar has it. */
  hues: number[];
  current?: MoveReview;
  onPick(move: MoveReview): void;
}

/** A line for each seat, through its chance before and after each of its own moves. */
export function Graph({ moves, hues, current, onPick }: Props) {
  const step = (WIDTH - LEFT - MARGIN) / Math.max(1, moves.length);
  const x = (index: number) => LEFT + index * step;
  const y = (chance: number) => HEIGHT - MARGIN - chance * (HEIGHT - 2 * MARGIN);
  const pointsOf = (seat: number) =>
    moves.flatMap((move, index) =>
      move.seat === seat ? [x(index), y(move.chance), x(index + 1), y(move.chanceAfter)] : [],
    );
  // This is for a pointer. The keyboard has the replay's own steps, and the turning points.
  const pick = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = (currentTarget as Element).getBoundingClientRect();
    const index = Math.floor((((clientX - left) * WIDTH) / width - LEFT) / step);
    const move = moves[Math.max(0, Math.min(moves.length - 1, index))];
    if (move) onPick(move);
  };
  return (
    <figure>
      <figcaption class="fine">{t.review.graph}</figcaption>
      <svg
        class="chances"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={t.review.graph}
        onPointerUp={pick}
      >
        {current && (
          <rect x={x(moves.indexOf(current))} width={Math.max(2, step)} height={HEIGHT} />
        )}
        {[0, 0.5, 1].map((chance) => (
          <g key={chance}>
            <line x1={LEFT} x2={WIDTH - MARGIN} y1={y(chance)} y2={y(chance)} />
            <text x={LEFT - 4} y={y(chance) + 4}>
              {percentText(chance)}
            </text>
          </g>
        ))}
        {hues.map((hue, seat) => (
          <polyline key={seat} style={{ "--hue": hueOf(hue) }} points={pointsOf(seat).join(" ")} />
        ))}
        {moves.map(
          ({ mark, chanceAfter }, index) =>
            MARKS.has(mark) && (
              <circle
                key={index}
                class={MARKS.get(mark)}
                cx={x(index + 1)}
                cy={y(chanceAfter)}
                r="4"
              />
            ),
        )}
      </svg>
    </figure>
  );
}
