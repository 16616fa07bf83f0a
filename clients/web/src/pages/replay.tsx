import { isOver, type Match, type Table } from "@kozyr/client";
import { useMemo } from "preact/hooks";
import { useTitle } from "../device/title";
import { gameOf } from "../games";
import { t } from "../language";
import { useSeatNames } from "../names";
import { Players } from "../people/players";
import { BetterMove } from "../review/better-move";
import { ReviewPanel } from "../review/panel";
import { useReview } from "../review/reviewing";
import { go, links } from "../routes";
import { useSession } from "../session";
import { Board } from "../table/board";
import { Fairness } from "../table/fairness";
import { Transport, usePlayback } from "../table/playback";
import { Screen } from "../table/screen";
import { useLoaded } from "../ui/hooks";
import { Icon } from "../ui/icon";
import { Page, Pending } from "../ui/page";
import { Room } from "./room";

export function ReplayPage({ matchId, reviewed }: { matchId: string; reviewed: boolean }) {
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
  return <Replay table={table} match={match} reviewed={reviewed} />;
}

function Replay({ table, match, reviewed }: { table: Table; match: Match; reviewed: boolean }) {
  const playback = usePlayback(table, match);
  const { frame, error } = playback;
  const names = useSeatNames(match);
  const reviewing = useReview(playback, reviewed);
  const title = t.replay.title(gameOf(match).title);
  useTitle(title);
  if (error || !frame) return <Pending error={error} />;
  const toggle = () => go((reviewed ? links.replay : links.review)(match.matchId), true);
  const tools = (
    <>
      {!gameOf(match).isPlain && (
        <button type="button" class="quiet" aria-pressed={reviewed} onClick={toggle}>
          <Icon name="review" />
          <span class="wordy">{t.review.title}</span>
        </button>
      )}
      <Fairness table={table} match={match} />
      <Players match={match} />
    </>
  );
  return (
    <Screen title={title} frame={frame} tools={tools}>
      <Board frame={frame} names={names} marked={reviewing.betterCards}>
        {reviewed && <BetterMove frame={frame} reviewing={reviewing} />}
      </Board>
      {reviewed && <ReviewPanel frame={frame} names={names} reviewing={reviewing} />}
      <Transport {...playback} />
    </Screen>
  );
}
