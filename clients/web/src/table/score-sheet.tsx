import { cardText, type Match, type Table } from "@kozyr/client";
import { useSeatNames } from "../names";
import { Dialog } from "../ui/dialog";
import { Problem } from "../ui/page";
import { wordsFor } from "./board";
import { usePlayback } from "./playback";
import { scenesOf } from "./scenes";

interface Props {
  table: Table;
  match: Match;
  you?: number;
}

export function ScoreSheet(props: Props) {
  return (
    <Dialog opener="Scores" title="The score sheet">
      <Deals {...props} />
    </Dialog>
  );
}

/** They are read from the server, since the page may have come after some were played. */
function Deals({ table, match, you }: Props) {
  const names = useSeatNames(match);
  const { updates, error } = usePlayback(table, match);
  const deals = updates.flatMap(({ events, view }) => {
    const words = wordsFor(match, names, you, view?.scores.length ?? 0, cardText);
    return scenesOf(match, events, words).flatMap(({ summary }) => summary?.join(". ") ?? []);
  });
  if (updates.length === 0) return error ? <Problem text={error} /> : <p>Loading…</p>;
  return (
    <ol>
      {deals.map((deal, index) => (
        <li key={index}>{deal}.</li>
      ))}
    </ol>
  );
}
