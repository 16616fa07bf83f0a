import type { PlayedMatch } from "@kozyr/client";
import { gameOf } from "../../games";
import { ratingText } from "../../ui/text";
import { count } from "../count";
import { when } from "../links";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [560, 190, 44, 12];
const BOTTOM = HEIGHT - 2 * MARGIN;

/** A curve for each rating that these matches have moved. They come with the latest first. */
export function RatingCurves({ played }: { played: PlayedMatch[] }) {
  const ladders = new Map<string, PlayedMatch[]>();
  for (const each of played.filter(({ ratingAfter }) => ratingAfter).reverse()) {
    const { match, counted } = each;
    const parts = [match && gameOf(match).name, counted?.season, counted?.pool];
    const name = parts.filter(Boolean).join(", ");
    ladders.set(name, [...(ladders.get(name) ?? []), each]);
  }
  if (ladders.size === 0) return <p>No match that is listed below has moved a rating.</p>;
  return (
    <div class="curves">
      {[...ladders].map(([name, own]) => (
        <Curve key={name} name={name} played={own} />
      ))}
    </div>
  );
}

function Curve({ name, played }: { name: string; played: PlayedMatch[] }) {
  const ratings = [played[0]?.ratingBefore, ...played.map(({ ratingAfter }) => ratingAfter)];
  const values = ratings.map((rating) => rating?.value ?? 0);
  const low = Math.floor(Math.min(...values));
  const high = Math.max(low + 1, Math.ceil(Math.max(...values)));
  const x = (index: number) => LEFT + ((WIDTH - LEFT - MARGIN) * index) / played.length;
  const y = (value: number) => BOTTOM - ((BOTTOM - MARGIN) * (value - low)) / (high - low);
  const caption = `Rating at ${name} over ${count(played.length, "rated game")}`;
  return (
    <figure>
      <figcaption>{caption}</figcaption>
      <svg class="curve" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img">
        <title>{`${caption}, from ${ratingText(ratings[0])} to ${ratingText(ratings.at(-1))}`}</title>
        {[low, (low + high) / 2, high].map((value) => (
          <g key={value}>
            <line x1={LEFT} x2={WIDTH - MARGIN} y1={y(value)} y2={y(value)} />
            <text x={LEFT - 6} y={y(value) + 4} text-anchor="end">
              {value}
            </text>
          </g>
        ))}
        <polyline points={values.map((value, index) => `${x(index)},${y(value)}`).join(" ")} />
        <text x={LEFT} y={HEIGHT - 4}>
          {when(played[0]?.match?.startTime)}
        </text>
        <text x={WIDTH - MARGIN} y={HEIGHT - 4} text-anchor="end">
          {when(played.at(-1)?.match?.endTime)}
        </text>
      </svg>
    </figure>
  );
}
