import { type Signal, timestampMs, type Update } from "@kozyr/client";
import { useRef, useState } from "preact/hooks";

const MOST_SIGNALS = 50;

export interface Heard extends Signal {
  /** False if it was said before the page came to the table. */
  isNew: boolean;
}

/** Gathers a table's chat over all the page's watches, each of which begins with the old messages. */
export function useHeard() {
  const [signals, setSignals] = useState<Heard[]>([]);
  const cameAt = useRef<number>(undefined);
  return {
    signals,
    /** The device's clock may be wrong, but the server tells its own only while a turn runs. */
    noteTime({ serverTime }: Update) {
      const now = serverTime && timestampMs(serverTime);
      cameAt.current ??= now ?? Date.now();
      if (now) cameAt.current = Math.min(cameAt.current, now);
    },
    hear(said: Signal) {
      const isNew = !said.time || timestampMs(said.time) >= (cameAt.current ?? 0);
      setSignals((signals) =>
        said.signalId && signals.some(({ signalId }) => signalId === said.signalId)
          ? signals
          : [...signals, { ...said, isNew }].slice(-MOST_SIGNALS),
      );
    },
  };
}
