import { type Match, Status, type Table } from "@kozyr/client";
import { links } from "../routes";
import { sitAt, useSession } from "../session";
import { useAction, useLoaded, useTicks } from "../ui/hooks";
import { Problem } from "../ui/page";
import { Fairness } from "./fairness";

const LOOK_EVERY_MS = 2500;

interface Props {
  table: Table;
  match: Match;
  seated: boolean;
}

/** What a viewer can do once the match is over. */
export function AfterMatch({ table, match, seated }: Props) {
  const { matchId, seats } = match;
  const { client } = useSession();
  const { run, error } = useAction();
  const company = seated && seats.filter((seat) => !seat.bot).length > 1;
  const ticks = useTicks(LOOK_EVERY_MS);
  const { value: offered } = useLoaded(
    async (signal) =>
      company ? (await client.lobby.getRematch({ matchId }, { signal })).match : undefined,
    [ticks],
  );
  return (
    <>
      <p role="status">{offered?.status === Status.WAITING && "A rematch is waiting for you."}</p>
      <Problem text={error} />
      <div class="row">
        {seated && (
          <button
            type="button"
            class="primary"
            onClick={() => run(async () => sitAt(await client.rematch(matchId)))}
          >
            Rematch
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
