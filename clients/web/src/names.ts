import { BotLevel, type Client, type Match } from "@kozyr/client";
import { useEffect, useState } from "preact/hooks";
import { useSession } from "./session";

const MOST_IN_A_CALL = 200;
const FRESH_FOR_MS = 30_000;
const LEVELS = { [BotLevel.EASY]: "Easy", [BotLevel.NORMAL]: "Normal", [BotLevel.HARD]: "Hard" };

const names = new Map<string, string>();
const askedAt = new Map<string, number>();
const readers = new Set<(change: object) => void>();
const wanted: string[] = [];

export function nameOf(playerId: string, displayName = names.get(playerId)): string {
  return displayName || playerId.replace(/^guest-(\w{4})\w*$/, "Guest $1");
}

export function learnName(playerId: string, name: string): void {
  names.set(playerId, name);
  for (const reader of readers) reader({});
}

/** The names by seat. An open seat has none. */
export function useSeatNames({ seats }: Match): string[] {
  const { client } = useSession();
  const [, redraw] = useState({});
  const people = seats.filter((seat) => seat.playerId && !seat.bot).map((seat) => seat.playerId);
  useEffect(() => {
    readers.add(redraw);
    redraw({});
    void lookUp(client, people);
    return () => readers.delete(redraw);
  }, [JSON.stringify(people)]);
  const bots = seats.filter((seat) => seat.bot);
  return seats.map((seat) => {
    if (!seat.bot) return nameOf(seat.playerId);
    return bots.length > 1 ? `Bot ${bots.indexOf(seat) + 1}` : `${LEVELS[seat.bot]} bot`;
  });
}

/** The rows of a list each ask for their own players, and share one call. */
async function lookUp(client: Client, playerIds: string[]): Promise<void> {
  for (const id of playerIds) {
    if (Date.now() - (askedAt.get(id) ?? 0) < FRESH_FOR_MS) continue;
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
