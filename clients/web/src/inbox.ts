import { type Client, type InboxItem, isOver, InboxItem_Kind as Kind, Status } from "@kozyr/client";
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { gameOf } from "./games";
import { t } from "./language";
import { useRoute } from "./routes";
import { useTask } from "./ui/hooks";
import { tell } from "./ui/notices";

export interface Inbox {
  /** The player's open matches. */
  items: InboxItem[];
  /** The inbox is always open, so it knows first whether the server can be reached. */
  connected: boolean;
  /** Why it has closed for good, as when the player is no longer signed in. */
  error?: string;
}

export const InboxContext = createContext<Inbox>({ items: [], connected: true });

export function useInboxOf(client?: Client): Inbox {
  const [items, setItems] = useState<InboxItem[]>([]);
  const [connected, onConnection] = useState(true);
  const error = useTask(
    async (signal) => {
      if (!client) return;
      let items: InboxItem[] = [];
      const retryForMs = Number.POSITIVE_INFINITY;
      for await (const news of client.inbox({ signal, onConnection, retryForMs })) {
        const changed = new Set(news.items.map(({ match }) => match?.matchId));
        for (const item of news.items) tellIfUnseated(item, items);
        items = [
          ...(news.complete ? [] : items.filter(({ match }) => !changed.has(match?.matchId))),
          ...news.items.filter(({ kind }) => kind !== Kind.GONE),
        ];
        setItems(items);
        for (const item of news.items) revealIfDue(client, item, signal);
      }
    },
    [client],
  );
  return { items, connected, error };
}

/** The tables that the player has left by choice. */
export const leftTables = new Set<string>();

/** A table's own page says so by itself. */
function tellIfUnseated({ kind, match }: InboxItem, before: InboxItem[]): void {
  if (kind !== Kind.GONE || !match || isOver(match)) return;
  const was = before.find((item) => item.match?.matchId === match.matchId);
  const isKnown = leftTables.delete(match.matchId) || location.hash.includes(match.matchId);
  if (was?.kind === Kind.SEATED && was.match && !isKnown) {
    tell(t.alerts.unseated(gameOf(was.match).title));
  }
}

/** A locked table is lost without the player's seed, wherever in the app they are. */
function revealIfDue(client: Client, { kind, match }: InboxItem, signal: AbortSignal): void {
  if (kind !== Kind.YOUR_TURN || match?.status !== Status.WAITING) return;
  // After a failure the alert stays and leads to the table, which tries again and says why.
  client
    .table(match.matchId)
    .reveal({ signal })
    .catch(() => {});
}

/** The matches off the screen that have news for the player, the most urgent first. */
export function useNewsElsewhere(): InboxItem[] {
  const [page, here] = useRoute();
  const isNews = ({ kind, match, rematchOf }: InboxItem) => {
    if (!match || kind === Kind.SEATED) return false;
    if (here && [match.matchId, rematchOf].includes(here)) return false;
    // Bots hold nobody up, and a quick match keeps a seat for a moment before the page takes it.
    const people = match.seats.filter(({ playerId, bot }) => playerId && !bot).length;
    return people > 1 && !(kind === Kind.INVITATION && (page === "quick" || page === "pool"));
  };
  return useContext(InboxContext)
    .items.filter(isNews)
    .sort((one, other) => other.kind - one.kind);
}
