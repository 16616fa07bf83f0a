import { useState } from "preact/hooks";
import { useSession } from "../session";
import { useAction, useLoaded } from "../ui/hooks";

export interface Blocks {
  /** Absent until the server has said. */
  blocked?: string[];
  error?: string;
  toggle(playerId: string): void;
}

/** Whom the player has blocked. */
export function useBlocks(): Blocks {
  const { players } = useSession().client;
  const [round, setRound] = useState(0);
  const listing = useLoaded((signal) => players.listBlockedPlayers({}, { signal }), [round]);
  const { run, error } = useAction();
  const blocked = listing.value?.blockedPlayerIds;
  const toggle = (blockedPlayerId: string) =>
    run(async () => {
      const change = blocked?.includes(blockedPlayerId)
        ? players.unblockPlayer
        : players.blockPlayer;
      await change({ blockedPlayerId });
      setRound((round) => round + 1);
    });
  return { blocked, toggle, error: error ?? listing.error };
}
