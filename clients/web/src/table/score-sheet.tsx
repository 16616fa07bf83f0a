import type { Match, Table } from "@kozyr/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "../language";
import { useSeatNames } from "../names";
import { Dialog } from "../ui/dialog";
import { Problem } from "../ui/page";
import type { Frame } from "./frames";
import { usePlayback } from "./playback";
import { scenesOf } from "./scenes";
import { wordsFor } from "./words";

const LAST_DEAL_MS = 10_000;

interface Props {
  table: Table;
  match: Match;
  you?: number;
}

export function ScoreSheet(props: Props) {
  return (
    <Dialog opener={t.table.scores} icon="scores" title={t.table.scoreSheet}>
      <Deals {...props} />
    </Dialog>
  );
}

/** They are read from the server, since the page may have come after some were played. */
function Deals({ table, match, you }: Props) {
  const names = useSeatNames(match);
  const { updates, error } = usePlayback(table, match);
  const words = wordsFor(match, names, you);
  const deals = updates.flatMap(({ events }) =>
    scenesOf(match, events, words).flatMap(({ summary }) => summary?.join(". ") ?? []),
  );
  if (updates.length === 0) return error ? <Problem text={error} /> : <p>{t.common.loading}</p>;
  return (
    <ol>
      {deals.map((deal, index) => (
        <li key={index}>{deal}.</li>
      ))}
    </ol>
  );
}

/** How the last deal came out, for a while, if the next one has begun without a pause for that. */
export function useLastDeal(frame: Frame, names: string[]): string | undefined {
  const [ended, setEnded] = useState<Frame>();
  const summaryOf = ({ match, events, update }: Frame) =>
    scenesOf(match, events, wordsFor(match, names, update.seat)).flatMap(
      ({ summary }) => summary ?? [],
    );
  useEffect(() => {
    if (frame.kind === "settled" && summaryOf(frame).length > 0) setEnded(frame);
  }, [frame]);
  useEffect(() => {
    const timer = setTimeout(() => setEnded(undefined), LAST_DEAL_MS);
    return () => clearTimeout(timer);
  }, [ended]);
  if (!ended || frame.match.result) return undefined;
  return `${t.outcome.lastDeal} ${summaryOf(ended).join(". ")}.`;
}
