import { InboxItem_Kind as Kind, type Match, type PlayedMatch, type Table } from "@kozyr/client";
import { useContext } from "preact/hooks";
import { withEntry } from "../device/embedding";
import { gameOf, stakeOf, termsOf, tournamentOf } from "../games";
import { InboxContext } from "../inbox";
import { t } from "../language";
import { links } from "../routes";
import { sitAt, useSession } from "../session";
import { useAction, useLoaded } from "../ui/hooks";
import { Problem } from "../ui/page";
import { Fairness } from "./fairness";

const PATIENCE_MS = 2000;

/** How the match counted for the viewer, once it is over. */
export function useCounted(match: Match, seated: boolean): PlayedMatch | "pending" | undefined {
  const { client } = useSession();
  const { matchId, voided } = match;
  const isDue = seated && !!match.result;
  const { value, error } = useLoaded(
    async (signal) =>
      isDue
        ? client.players.listHistory({ matchId }, { signal, retryForMs: PATIENCE_MS })
        : undefined,
    [isDue, voided],
  );
  return isDue && !value && !error ? "pending" : value?.matches[0];
}

interface Props {
  table: Table;
  match: Match;
  seated: boolean;
}

/** What a viewer can do once the match is over. */
export function AfterMatch({ table, match, seated }: Props) {
  const { matchId } = match;
  const { client, policy } = useSession();
  const { run, error, busy } = useAction();
  const offered = useContext(InboxContext).items.find(
    ({ kind, rematchOf }) => kind === Kind.REMATCH_OFFER && rematchOf === matchId,
  )?.match;
  const tournamentId = tournamentOf(match);
  const playAgain = async (signal: AbortSignal) => {
    const next = offered ?? (await client.lobby.rematch({ matchId }, { signal })).match;
    const place = { matchId: next?.matchId ?? "" };
    sitAt(await withEntry(place, signal, () => client.join(place.matchId, { signal })));
  };
  return (
    <>
      <p role="status">{offered && !busy && `${t.outcome.rematchOffered} ${termsOf(offered)}.`}</p>
      <Problem text={error} />
      <div class="row">
        {seated && tournamentId && (
          <a class="button primary" href={links.tournament(tournamentId)}>
            {t.tournaments.back}
          </a>
        )}
        {seated &&
          !tournamentId &&
          (offered || !(policy.reserveCreate || policy.reserveRematch)) && (
            <button type="button" class="primary" onClick={() => run(playAgain)}>
              {[t.outcome.rematch, match.settings?.entryRequired && stakeOf(match)]
                .filter(Boolean)
                .join(" · ")}
            </button>
          )}
        {offered && !busy && !policy.reserveLeave && (
          <button
            type="button"
            onClick={() => run(() => client.matches.leaveMatch({ matchId: offered.matchId }))}
          >
            {t.common.decline}
          </button>
        )}
        <a class="button" href={links.replay(matchId)}>
          {t.common.replay}
        </a>
        {!gameOf(match).isPlain && (
          <a class="button" href={links.review(matchId)}>
            {t.review.title}
          </a>
        )}
        <a class="button" href={links.home}>
          {t.common.leave}
        </a>
      </div>
      <Fairness table={table} match={match} />
    </>
  );
}
