import type { Match, Table } from "@kozyr/client";
import { t } from "../language";
import { useSeatNames } from "../names";
import { Dialog } from "../ui/dialog";
import { Problem } from "../ui/page";
import { usePlayback } from "./playback";
import { scenesOf } from "./scenes";
import { wordsFor } from "./words";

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
