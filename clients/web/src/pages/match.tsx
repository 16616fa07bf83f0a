import { Live } from "../table/live";
import { useWatch } from "../table/watch";
import { Pending } from "../ui/page";
import { Room } from "./room";

export function MatchPage({ matchId, inviteCode }: { matchId: string; inviteCode?: string }) {
  const { table, match, frame, error, refresh, wasRemoved, ...people } = useWatch(
    matchId,
    inviteCode,
  );
  if (error || !match) return <Pending error={error} />;
  if (!table || !frame?.view)
    return <Room match={match} inviteCode={inviteCode} refresh={refresh} wasRemoved={wasRemoved} />;
  return <Live table={table} frame={frame} {...people} />;
}
