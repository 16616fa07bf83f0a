import { KozyrError, type Match, type Table } from "@kozyr/client";
import { useState } from "preact/hooks";
import { forgetSeed, keepEvidence, tableOf, useSession } from "../session";
import { useTask } from "../ui/hooks";
import { type Frame, framesOf } from "./frames";
import { Pacer } from "./pacer";

export interface Watched {
  table?: Table;
  match?: Match;
  frame?: Frame;
  present?: string[];
  connected: boolean;
  error?: string;
  /** Watches anew, as whoever the viewer now is. */
  refresh(): void;
}

/** Follows a match for as long as it is on the screen. */
export function useWatch(matchId: string, inviteCode: string | undefined): Watched {
  const { client } = useSession();
  const [round, setRound] = useState(0);
  const [state, setState] = useState<Omit<Watched, "refresh">>({ connected: true });
  const set = (change: Partial<Watched>) => setState((state) => ({ ...state, ...change }));

  const error = useTask(
    async (signal) => {
      const table = tableOf(client, matchId);
      const pacer = new Pacer((frame) => set({ table, frame, match: frame.match }));
      signal.addEventListener("abort", () => pacer.stop());
      const updates = table.watch({
        signal,
        retryForMs: Number.POSITIVE_INFINITY,
        onPresence: (present) => set({ present }),
        onConnection: (connected) => set({ connected }),
      });
      let last: Frame | undefined;
      try {
        for await (const update of updates) {
          const frames = framesOf(update, last);
          last = frames.at(-1);
          if (update.seat === undefined && table.evidence.seed) forgetSeed(table);
          if (update.seat !== undefined && update.receipt) keepEvidence(table);
          pacer.add(frames);
        }
      } catch (error) {
        if (!(inviteCode && error instanceof KozyrError && error.reason === "MATCH_PRIVATE"))
          throw error;
        // An invitation shows the seats, but only those who have taken one can watch.
        const { match } = await client.matches.getMatch({ matchId, inviteCode }, { signal });
        set({ match, frame: undefined });
      }
    },
    [matchId, inviteCode, round],
  );
  return { ...state, error, refresh: () => setRound((round) => round + 1) };
}
