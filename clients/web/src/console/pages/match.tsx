import { type Client, type Incident, isOver, KozyrError, type Match, Status } from "@kozyr/client";
import { useMemo, useState } from "preact/hooks";
import { gameOf, tournamentOf, variants } from "../../games";
import { displayNameOf, useSeatNames } from "../../names";
import { BetterMove } from "../../review/better-move";
import { ReviewPanel } from "../../review/panel";
import { useReview } from "../../review/reviewing";
import { useSession } from "../../session";
import { Board } from "../../table/board";
import { Fairness } from "../../table/fairness";
import { Transport, usePlayback } from "../../table/playback";
import { useLoaded } from "../../ui/hooks";
import { Page, Pending, Problem } from "../../ui/page";
import { links, PlayerLink, when } from "../links";
import { PlatformAction, Tick } from "../parts/action";
import { labelsOf, stateOf } from "../parts/match-columns";
import { clockOf, PlayersLink, RetentionHold } from "../parts/match-facts";
import { Timeline } from "../parts/timeline";

export function MatchPage({ matchId }: { matchId: string }) {
  const { client } = useSession();
  const [round, setRound] = useState(0);
  const { value, error } = useLoaded(
    (signal) => load(client, matchId, signal).catch(explain),
    [round],
  );
  if (error || !value) return <Pending error={error} />;
  return <Dispute {...value} refresh={() => setRound(round + 1)} />;
}

async function load(client: Client, matchId: string, signal: AbortSignal) {
  const match = (await client.matches.getMatch({ matchId }, { signal })).match as Match;
  const incidents: Incident[] = [];
  for (let pageToken = ""; ; ) {
    const page = await client.audit.listIncidents({ matchId, pageToken }, { signal });
    incidents.push(...page.incidents);
    pageToken = page.nextPageToken;
    if (!pageToken) return { match, incidents, knownSince: when(page.knownSince) };
  }
}

/** Nothing but an erasure closes a match to a platform or a backend. */
function explain(error: unknown): never {
  if (!(error instanceof KozyrError && error.reason === "MATCH_PRIVATE")) throw error;
  throw new Error(
    "A player of this match has been erased, so you need an auditor's token to open it",
  );
}

type Props = Awaited<ReturnType<typeof load>> & { refresh(): void };

function Dispute({ match, incidents, knownSince, refresh }: Props) {
  const { client } = useSession();
  const table = useMemo(() => client.table(match.matchId), [client, match.matchId]);
  const playback = usePlayback(table, match);
  const names = useSeatNames(match);
  const [reviewed, setReviewed] = useState(false);
  const reviewing = useReview(playback, reviewed);
  const { frame } = playback;
  const facts = [
    stateOf(match),
    `created ${when(match.createTime)} UTC`,
    clockOf(match),
    ...variants(match),
  ];
  const tournamentId = tournamentOf(match);
  if (match.settings?.signedPlay) facts.push("signed play");
  return (
    <Page title={`${gameOf(match).title} ${match.matchId}`}>
      <section class="panel summary">
        <div class="grow">
          <ul class="commas">
            {match.seats.map(({ playerId, bot }, seat) => (
              <li key={seat}>
                {playerId && !bot ? <PlayerLink id={playerId} /> : playerId || "open"}
              </li>
            ))}
          </ul>
          <span class="fine">{[...facts, labelsOf(match)].filter(Boolean).join(" · ")}</span>
        </div>
        {isOver(match) ? (
          <Fairness key={match.version} table={table} match={match}>
            <PlayersLink matchId={match.matchId} />
          </Fairness>
        ) : (
          <button type="button" onClick={refresh}>
            Refresh
          </button>
        )}
        {isOver(match) && frame && !gameOf(match).isPlain && (
          <button type="button" aria-pressed={reviewed} onClick={() => setReviewed(!reviewed)}>
            Review
          </button>
        )}
        {tournamentId && (
          <a class="button" href={links.tournament(tournamentId)}>
            Its tournament
          </a>
        )}
        <RetentionHold matchId={match.matchId} />
        <Actions match={match} refresh={refresh} />
      </section>
      <Problem text={playback.error} />
      {knownSince && <p>The journal knows nothing from before {knownSince} UTC.</p>}
      {match.held && (
        <p>
          The database was restored, so the match is held and its clock stands still. The operator
          aborts or releases it with <code>kozyr held</code>.
        </p>
      )}
      {!isOver(match) && <p>The match is under way, so its hands are hidden.</p>}
      <div class="dispute">
        <Timeline playback={playback} incidents={incidents} />
        {frame && (
          <section class="screen" aria-label="Replay" data-version={frame.update.version}>
            <Board frame={frame} names={names} marked={reviewing.betterCards}>
              {reviewed && <BetterMove frame={frame} reviewing={reviewing} />}
            </Board>
            <Transport {...playback} />
          </section>
        )}
        {reviewed && frame && <ReviewPanel frame={frame} names={names} reviewing={reviewing} />}
      </div>
    </Page>
  );
}

function Actions({ match, refresh }: { match: Match; refresh(): void }) {
  const { matches } = useSession().client;
  const { matchId, status, voided } = match;
  if (isOver(match)) {
    return status === Status.FINISHED && !voided ? (
      <PlatformAction
        verb="Void"
        title="Void the result?"
        act={(reason) => matches.voidMatch({ matchId, reason })}
        onDone={refresh}
      >
        <p>Ratings are taken back, and the feed tells your platform. This cannot be undone.</p>
      </PlatformAction>
    ) : null;
  }
  const people = match.seats.filter(({ taken, bot, ejected }) => taken && !bot && !ejected);
  return (
    <>
      {people.length > 0 && !match.held && (
        <PlatformAction
          verb="Eject"
          title="Eject a player?"
          act={(reason, form) =>
            matches.ejectPlayer({
              matchId,
              reason,
              playerId: `${form.get("player")}`,
              playOn: form.has("playOn"),
            })
          }
          onDone={refresh}
        >
          <select name="player" aria-label="Player">
            {people.map(({ playerId }) => (
              <option key={playerId} value={playerId}>
                {playerId} {displayNameOf(playerId)}
              </option>
            ))}
          </select>
          <Tick name="playOn">A bot plays on, in place of a forfeit</Tick>
        </PlatformAction>
      )}
      <PlatformAction
        verb="Abort"
        title="Abort the match?"
        act={(reason) => matches.abortMatch({ matchId, reason })}
        onDone={refresh}
      >
        <p>It ends at once, without places. This cannot be undone.</p>
      </PlatformAction>
    </>
  );
}
