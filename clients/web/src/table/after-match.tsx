import { InboxItem_Kind as Kind, type Match, type Table } from "@kozyr/client";
import { useContext } from "preact/hooks";
import { ratingOf } from "../games";
import { InboxContext } from "../inbox";
import { t } from "../language";
import { links } from "../routes";
import { sitAt, useSession } from "../session";
import { useAction } from "../ui/hooks";
import { Problem } from "../ui/page";
import { Fairness } from "./fairness";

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
  return (
    <>
      <p role="status">{offered && !busy && `${t.outcome.rematchOffered} ${ratingOf(offered)}.`}</p>
      <Problem text={error} />
      <div class="row">
        {seated && (offered || !(policy.reserveCreate || policy.reserveRematch)) && (
          <button
            type="button"
            class="primary"
            onClick={() =>
              run(async (signal) =>
                sitAt(
                  await (offered
                    ? client.join(offered.matchId, { signal })
                    : client.rematch(matchId, { signal })),
                ),
              )
            }
          >
            {t.outcome.rematch}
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
        <a class="button" href={links.review(matchId)}>
          {t.review.title}
        </a>
        <a class="button" href={links.home}>
          {t.common.leave}
        </a>
      </div>
      <Fairness table={table} match={match} />
    </>
  );
}
