import type { MoveReview, Review, SeatReview } from "@kozyr/client";
import { useEffect, useRef } from "preact/hooks";
import { cardSign } from "../cards/suits";
import { gameOf } from "../games";
import { t } from "../language";
import type { Frame } from "../table/frames";
import { hueOfSeat } from "../table/seat";
import { Avatar } from "../ui/avatar";
import { Problem } from "../ui/page";
import { percentText } from "../ui/text";
import { Graph } from "./graph";
import { MARKS, type Reviewing } from "./reviewing";

const texts = t.review;

interface Props {
  frame: Frame;
  names: string[];
  reviewing: Reviewing;
}

/** The review beside a replay: its progress, and then its graph and each seat's figures. */
export function ReviewPanel(props: Props) {
  const { review, progress, error, retry } = props.reviewing;
  const panel = useRef<HTMLElement>(null);
  // On a phone it opens under the table, out of sight.
  useEffect(() => {
    panel.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <section class="review" aria-label={texts.title} ref={panel}>
      <h2>{texts.title}</h2>
      {review && <Findings {...props} review={review} />}
      {!review && !error && (
        <label>
          {progress ? texts.progress(progress.done, progress.total) : texts.waiting}
          <progress max={progress?.total} value={progress?.done} />
        </label>
      )}
      <Problem text={error} />
      {error && (
        <button type="button" onClick={retry}>
          {t.common.tryAgain}
        </button>
      )}
    </section>
  );
}

function Findings({ frame, names, reviewing, review }: Props & { review: Review }) {
  const { moves, seats } = review;
  const { next, show } = reviewing;
  const hues = seats.map(({ seat }) => hueOfSeat(frame.match, seat));
  const turningPoint = (index: number) => {
    const move = moves[index] as MoveReview;
    const showTable = ({ currentTarget }: Event) => {
      show(move);
      // On a phone the table is above the panel.
      const felt = (currentTarget as Element).closest("main")?.querySelector(".felt");
      felt?.scrollIntoView({ block: "nearest" });
    };
    return (
      <button
        key={index}
        type="button"
        class={MARKS.get(move.mark)}
        aria-current={move === next}
        onClick={showTable}
      >
        {texts.move(index + 1)}: {markOf(move)}
      </button>
    );
  };
  return (
    <>
      <Graph moves={moves} hues={hues} current={next} onPick={show} />
      <p class="verdict" role="status">
        {next &&
          `${texts.move(moves.indexOf(next) + 1)}. ${names[next.seat]}: ${verdictOn(next, frame)}`}
      </p>
      <ul class="list">
        {seats.map((figures, seat) => (
          <li key={seat}>
            <Avatar
              name={names[seat] ?? ""}
              bot={!!frame.match.seats[seat]?.bot}
              hue={hues[seat] ?? 0}
            />
            <span class="grow">
              <bdi>{names[seat]}</bdi>
              <span class="fine">{summaryOf(figures)}</span>
            </span>
            <span class="row">{figures.turningPoints.map(turningPoint)}</span>
          </li>
        ))}
      </ul>
      <p class="fine">{texts.aboutMarks}</p>
      <p class="fine">{texts.about}</p>
    </>
  );
}

function markOf({ mark }: MoveReview): string | undefined {
  const name = MARKS.get(mark);
  return name && texts.marks[name];
}

function summaryOf({ accuracy, inaccuracies, mistakes, blunders }: SeatReview): string {
  if (accuracy === undefined) return texts.noChoices;
  return `${texts.accuracy(percentText(accuracy / 100))} · ${texts.faults(inaccuracies, mistakes, blunders)}`;
}

function verdictOn(move: MoveReview, { match, view }: Frame): string {
  if (!move.played || !view) return "";
  const game = gameOf(match);
  const played = [
    game.offer(move.played, view).label,
    game.cardsOf(move.played).map(cardSign).join(" "),
  ];
  const remarks = [
    markOf(move),
    move.forced && texts.forced,
    move.byServer && texts.byServer,
  ].filter(Boolean);
  const chances = [...new Set([move.chance, move.chanceAfter].map(percentText))].join(" → ");
  return [
    played.filter(Boolean).join(" · ") + (remarks.length > 0 ? ` (${remarks.join(", ")}).` : "."),
    (move.solved ? texts.solved : texts.chance)(chances),
  ].join(" ");
}
