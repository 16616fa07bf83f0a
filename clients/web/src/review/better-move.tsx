import { PlayingCard } from "../cards/card";
import { gameOf } from "../games";
import { t } from "../language";
import type { Frame } from "../table/frames";
import type { Reviewing } from "./reviewing";

/** The expert's move, laid on the felt. It keeps its room, so that the table does not jump. */
export function BetterMove({ frame, reviewing }: { frame: Frame; reviewing: Reviewing }) {
  const { next, betterCards } = reviewing;
  if (!frame.view || !next?.preferred || !betterCards) return <p class="better" />;
  return (
    <p class="better">
      <span>
        {next.mark ? t.review.better : t.review.preferred}{" "}
        <strong>{gameOf(frame.match).offer(next.preferred, frame.view).label}</strong>
      </span>
      {betterCards.map((card) => (
        <PlayingCard key={card} card={card} />
      ))}
    </p>
  );
}
