import { type Client, type InboxItem, InboxItem_Kind as Kind } from "@kozyr/client";
import { createContext } from "preact";
import { useState } from "preact/hooks";
import { useTask } from "./ui/hooks";

export interface Inbox {
  /** The player's open matches. */
  items: InboxItem[];
  /** The inbox is always open, so it knows first whether the server can be reached. */
  connected: boolean;
}

export const InboxContext = createContext<Inbox>({ items: [], connected: true });

export function useInboxOf(client: Client): Inbox {
  const [items, setItems] = useState<InboxItem[]>([]);
  const [connected, onConnection] = useState(true);
  useTask(
    async (signal) => {
      const retryForMs = Number.POSITIVE_INFINITY;
      for await (const news of client.inbox({ signal, onConnection, retryForMs })) {
        const changed = new Set(news.items.map(({ match }) => match?.matchId));
        setItems((items) => [
          ...(news.complete ? [] : items.filter(({ match }) => !changed.has(match?.matchId))),
          ...news.items.filter(({ kind }) => kind !== Kind.GONE),
        ]);
      }
    },
    [client],
  );
  return { items, connected };
}
