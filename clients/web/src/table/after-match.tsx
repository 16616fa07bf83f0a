import { InboxItem_Kind as Kind, type Match, type Table } from "@kozyr/client";
import { useContext } from "preact/hooks";
import { InboxContext } from "../inbox";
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
  const { client } = useSession();
  const { run, error, busy } = useAction();
  const offered = useContext(InboxContext).items.find(
    ({ kind, rematchOf }) => kind === Kind.REMATCH_OFFER && rematchOf === matchId,
  )?.match;
  return (
    <>
      <p role="status">{offered && !busy && "A rematch is waiting for you."}</p>
      <Problem text={error} />
      <div class="row">
        {seated && (
          <button
            type="button"
            class="primary"
            onClick={() => run(async (signal) => sitAt(await client.rematch(matchId, { signal })))}
          >
            Rematch
          </button>
        )}
        {offered && !busy && (
          <button
            type="button"
            onClick={() => run(() => client.matches.leaveMatch({ matchId: offered.matchId }))}
          >
            Decline
          </button>
        )}
        <a class="button" href={links.replay(matchId)}>
          Replay
        </a>
        <a class="button" href={links.home}>
          Leave
        </a>
      </div>
      <Fairness table={table} match={match} />
    </>
  );
}
