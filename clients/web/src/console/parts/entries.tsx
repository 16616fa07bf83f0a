import {
  type GrantedEntry,
  GrantedEntry_ReleaseCause as ReleaseCause,
  GrantedEntry_State as State,
} from "@kozyr/client";
import { useState } from "preact/hooks";
import { useSession } from "../../session";
import { useLoaded } from "../../ui/hooks";
import { Problem } from "../../ui/page";
import { contained } from "../../ui/text";
import { links, MatchLink, PlayerLink, when } from "../links";
import { PlatformAction } from "./action";
import { DataTable } from "./data-table";

/** What became of some holds on coins, or the entries of one player that have not ended. */
export function Entries(about: { holdIds: string[] } | { playerId: string }) {
  const { lobby } = useSession().client;
  const [round, setRound] = useState(0);
  const { value, error } = useLoaded(
    (signal) => lobby.listGrantedEntries(about, { signal }),
    [round],
  );
  if (!value) return <Problem text={error} />;
  if (value.entries.length === 0) return <p>They have no entry that is open or seated.</p>;
  const release = ({ holdId, state }: GrantedEntry) =>
    state === State.OPEN && (
      <PlatformAction
        verb="Release"
        title="Release the entry?"
        noReason
        act={() => lobby.cancelEntry({ holdId })}
        onDone={() => setRound(round + 1)}
      >
        <p>It can never be used, and the feed tells your platform to return the hold.</p>
      </PlatformAction>
    );
  return (
    <DataTable
      label="Entries"
      rows={value.entries}
      columns={{
        Hold: ({ holdId }) => contained(holdId),
        Player: ({ playerId }) => playerId && <PlayerLink id={playerId} />,
        For: placeOf,
        State: stateOf,
        "Expires (UTC)": ({ state, expireTime }) => state === State.OPEN && when(expireTime),
        Action: release,
      }}
    />
  );
}

function placeOf({ matchId, tournamentId, pool }: GrantedEntry) {
  if (tournamentId) return <a href={links.tournament(tournamentId)}>a tournament</a>;
  return matchId ? <MatchLink id={matchId} /> : pool && `the pool ${contained(pool)}`;
}

function stateOf({ state, releaseCause }: GrantedEntry): string {
  const words = releaseCause ? `${State[state]}: ${ReleaseCause[releaseCause]}` : State[state];
  return words.toLowerCase().replaceAll("_", " ");
}
