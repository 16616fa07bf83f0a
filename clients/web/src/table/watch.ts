import {
  type Client,
  Ending,
  isRefusal,
  type Match,
  Status,
  type Table,
  type Update,
} from "@kozyr/client";
import { useState } from "preact/hooks";
import { forgetSeed, keepReceipts } from "../evidence";
import { t } from "../language";
import { type Heard, useHeard } from "../people/heard";
import { useSession } from "../session";
import { useTask } from "../ui/hooks";
import { type Frame, framesOf } from "./frames";
import { Pacer } from "./pacer";

const LOOK_EVERY_MS = 1500;
const FOR_EVER = Number.POSITIVE_INFINITY;

export interface Watched {
  table?: Table;
  match?: Match;
  frame?: Frame;
  present?: string[];
  /** The last things that were said, oldest first. */
  signals: Heard[];
  /** The server ends the watch when the time for chat after the match is up. */
  chatOver?: boolean;
  /** While it is cut, nobody knows what the clock says: an outage's time is given back. */
  isCut?: boolean;
  /** The viewer has been removed from the waiting table. */
  wasRemoved?: boolean;
  error?: string;
  /** Watches anew, as whoever the viewer now is. */
  refresh(): void;
}

type Show = (change: Partial<Watched>) => void;

/** Follows a match for as long as it is on the screen. */
export function useWatch(matchId: string, inviteCode: string | undefined): Watched {
  const { client } = useSession();
  const [round, setRound] = useState(0);
  const [state, setState] = useState<Partial<Watched>>({});
  const show: Show = (change) => setState((state) => ({ ...state, ...change }));
  const chat = useHeard();

  const refresh = () => setRound((round) => round + 1);

  const error = useTask(
    async (signal) => {
      // A watch that resumes after a restore gets no news of it, or is refused its lost version.
      const refreshIfRestored = async () => {
        const restored = await wasRestored(client, matchId, signal);
        if (restored) refresh();
        return restored;
      };
      while (!signal.aborted) {
        try {
          return await follow(client, matchId, show, chat, refreshIfRestored, signal);
        } catch (error) {
          if (isRefusal(error, "VERSION_NOT_FOUND") && (await refreshIfRestored())) return;
          if (!(inviteCode && isRefusal(error, "MATCH_PRIVATE"))) throw error;
        }
        // An invitation shows the seats, but only those who have taken one can watch.
        show({ match: await invitedTo(client, matchId, inviteCode, signal), frame: undefined });
        await new Promise((wake) => setTimeout(wake, LOOK_EVERY_MS));
      }
    },
    [matchId, inviteCode, round],
  );
  return { ...state, signals: chat.signals, error, refresh };
}

async function follow(
  client: Client,
  matchId: string,
  show: Show,
  chat: ReturnType<typeof useHeard>,
  onResumed: () => void,
  signal: AbortSignal,
): Promise<void> {
  const table = client.table(matchId);
  const pacer = new Pacer((frame) => show({ table, frame, match: frame.match }));
  signal.addEventListener("abort", () => pacer.stop());
  const onPresence = (present: string[]) => show({ present });
  let last: Frame | undefined;
  const onSignal = chat.hear;
  let wasCut = false;
  const onConnection = (connected: boolean) => {
    if (connected && wasCut) onResumed();
    wasCut = !connected;
    show({ isCut: wasCut });
  };
  const options = { signal, retryForMs: FOR_EVER, onPresence, onSignal, onConnection };
  for await (const update of table.watch({ ...options, signalsAfterEnd: true })) {
    chat.noteTime(update);
    // Only once, or two open browsers would take the seat from each other without end.
    if (!last && sitsAtOpenSignedTable(update)) await client.join(matchId, options);
    if (last?.update.seat !== undefined && update.seat === undefined && !update.view) {
      forgetSeed(table);
      show({
        wasRemoved: update.events.some(
          ({ kind }) => kind.case === "left" && kind.value.removed && !kind.value.declined,
        ),
      });
    }
    if (update.seat !== undefined && update.receipt) keepReceipts(table);
    const frames = framesOf(update, last, true);
    last = frames.at(-1);
    pacer.add(frames);
  }
  show({ chatOver: true });
}

/** There, joining again gives the seat to this browser, which can then reveal its seed. */
function sitsAtOpenSignedTable({ match, seat = -1 }: Update): boolean {
  const isOpen = match?.status === Status.WAITING && !match.seatsLocked && !match.held;
  return isOpen && !!match.settings?.signedPlay && !!match.seats[seat]?.taken;
}

async function invitedTo(client: Client, matchId: string, inviteCode: string, signal: AbortSignal) {
  try {
    const options = { signal, retryForMs: FOR_EVER };
    return (await client.matches.getMatch({ matchId, inviteCode }, options)).match;
  } catch (error) {
    if (!isRefusal(error, "MATCH_PRIVATE")) throw error;
    throw new Error(t.errors.wrongCode);
  }
}

/** If the match cannot be read, its watch will say why. */
function wasRestored(client: Client, matchId: string, signal: AbortSignal): Promise<boolean> {
  return client.matches.getMatch({ matchId }, { signal }).then(
    ({ match }) => !!match?.held || match?.result?.ending === Ending.RESTORED,
    () => false,
  );
}
