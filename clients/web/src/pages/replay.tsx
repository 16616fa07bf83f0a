import { isOver, type Match, type Table } from "@kozyr/client";
import { useMemo } from "preact/hooks";
import { useTitle } from "../device/title";
import { gameOf } from "../games";
import { t } from "../language";
import { useSeatNames } from "../names";
import { Players } from "../people/players";
import { links } from "../routes";
import { useSession } from "../session";
import { Board } from "../table/board";
import { Fairness } from "../table/fairness";
import { Transport, usePlayback } from "../table/playback";
import { Screen } from "../table/screen";
import { useLoaded } from "../ui/hooks";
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
      <Page title={t.replay.notOver}>
        <a class="button primary" href={links.match(matchId)}>
          {t.common.toTable}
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
  const names = useSeatNames(match);
  const title = t.replay.title(gameOf(match).title);
  useTitle(title);
  if (error || !frame) return <Pending error={error} />;
  return (
    <Screen
      title={title}
      frame={frame}
      tools={
        <>
          <Fairness table={table} match={match} />
          <Players match={match} />
        </>
      }
    >
      <Board frame={frame} names={names} />
      <Transport {...playback} />
    </Screen>
  );
}
