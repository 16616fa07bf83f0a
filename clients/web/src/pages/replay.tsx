import { isOver, type Match, type Table } from "@kozyr/client";
import { useMemo } from "preact/hooks";
import { gameOf } from "../games";
import { links } from "../routes";
import { useSession } from "../session";
import { Board } from "../table/board";
import { Fairness } from "../table/fairness";
import { Transport, usePlayback } from "../table/playback";
import { Screen } from "../table/screen";
import { useLoaded, useTitle } from "../ui/hooks";
import { Page, Pending } from "../ui/page";
import { Room } from "./room";

export function ReplayPage({ matchId }: { matchId: string }) {
  const { client } = useSession();
  const table = useMemo(() => client.table(matchId), [client, matchId]);
  const { value, error } = useLoaded(
    (signal) => client.matches.getMatch({ matchId }, { signal }),
    [matchId],
  );
  const match = value?.match;
  if (!match) return <Pending error={error} />;
  if (!isOver(match)) {
    return (
      <Page title="This match is not over yet">
        <a class="button primary" href={links.match(matchId)}>
          Go to the table
        </a>
      </Page>
    );
  }
  if (!match.startTime) return <Room match={match} refresh={() => {}} />;
  return <Replay table={table} match={match} />;
}

function Replay({ table, match }: { table: Table; match: Match }) {
  const playback = usePlayback(table, match);
  const { frame, error } = playback;
  const title = `Replay of ${gameOf(match).title}`;
  useTitle(title);
  if (error || !frame) return <Pending error={error} />;
  return (
    <Screen title={title} frame={frame} tools={<Fairness table={table} match={match} />}>
      <Board frame={frame} />
      <Transport {...playback} />
    </Screen>
  );
}
