import { BotLevel, type Client, type Match } from "@kozyr/client";
import { useEffect, useState } from "preact/hooks";
import { t } from "./language";
import { useSession } from "./session";
import { contained } from "./ui/text";

const MOST_IN_A_CALL = 200;
const FRESH_FOR_MS = 2000;

/** The bots' levels, weakest first, each with its key in the texts. */
export const LEVELS = new Map<BotLevel, keyof typeof t.names.bots>([
  [BotLevel.EASY, "easy"],
  [BotLevel.NORMAL, "normal"],
  [BotLevel.HARD, "hard"],
  [BotLevel.EXPERT, "expert"],
]);

const names = new Map<string, string>();
const askedAt = new Map<string, number>();
const readers = new Set<(change: object) => void>();
const wanted: string[] = [];

/** Whether this is the pseudonym that lists and histories show in place of an erased player's id. */
export function isErased(playerId: string): boolean {
  return playerId.startsWith("kozyr:erased-");
}

export function nameOf(playerId: string, displayName = names.get(playerId)): string {
  if (isErased(playerId)) return t.names.erased;
  const [, kind, tag] = /^(guest|tg)-(\w{4})\w*$/.exec(playerId) ?? [];
  if (displayName || !tag) return contained(displayName || playerId);
  return kind === "guest" ? t.names.guest(tag) : t.names.player(tag);
}

/** Nothing if the player has none, or it has not been looked up. */
export function displayNameOf(playerId: string): string {
  return contained(names.get(playerId) ?? "");
}

export function learnName(playerId: string, name: string): void {
  names.set(playerId, name);
  for (const reader of readers) reader({});
}

/** The players' names, in their order. They are looked up again whenever `round` changes. */
export function useNames(people: string[], round = 0): string[] {
  const { client } = useSession();
  const [, redraw] = useState({});
  useEffect(() => {
    readers.add(redraw);
    redraw({});
    void lookUp(client, people);
    return () => readers.delete(redraw);
  }, [JSON.stringify(people), round]);
  return people.map((playerId) => nameOf(playerId));
}

/** The names by seat. An open seat has none. */
export function useSeatNames({ seats }: Match, round = 0): string[] {
  useNames(
    seats.filter((seat) => seat.playerId && !seat.bot).map((seat) => seat.playerId),
    round,
  );
  const bots = seats.filter((seat) => seat.bot);
  return seats.map((seat) => {
    if (!seat.bot) return nameOf(seat.playerId);
    const level = LEVELS.get(seat.bot);
    return level && bots.length === 1 ? t.names.bots[level] : t.names.bot(bots.indexOf(seat) + 1);
  });
}

/** The rows of a list each ask for their own players, and share one call. */
async function lookUp(client: Client, playerIds: string[]): Promise<void> {
  for (const id of playerIds) {
    if (isErased(id) || Date.now() - (askedAt.get(id) ?? 0) < FRESH_FOR_MS) continue;
    wanted.push(id);
    askedAt.set(id, Date.now());
  }
  await Promise.resolve();
  while (wanted.length > 0) {
    const playerIds = wanted.splice(0, MOST_IN_A_CALL);
    try {
      const { displayNames } = await client.players.getDisplayNames({ playerIds });
      const found = new Map(Object.entries(displayNames));
      for (const id of playerIds) learnName(id, found.get(id) ?? "");
    } catch {
      // The ids stand in for the names until the next screen asks again.
      for (const id of playerIds) askedAt.delete(id);
    }
  }
}
