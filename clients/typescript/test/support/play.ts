import { setTimeout } from "node:timers/promises";
import {
  BotLevel,
  type Client,
  isMyTurn,
  legalMoves,
  type Table,
  type Update,
  type WatchOptions,
} from "../../src/index.js";

export const DURAK = { game: { case: "durak", value: { deck: 24 } } } as const;
export const KOZEL = { game: { case: "kozel", value: { penaltyLimit: 2 } } } as const;
export const RESIGN = { kind: { case: "resign", value: {} } } as const;
/** It starts at once. */
export const SIGNED_ARENA = {
  name: "Arena",
  rules: DURAK,
  signedPlay: true,
  format: { case: "arena", value: { duration: { seconds: 3600n } } },
  schedule: { case: "startTime", value: { seconds: 1n } },
} as const;

export async function againstBot(client: Client, rules: typeof DURAK | typeof KOZEL = DURAK) {
  const { matchId } = await client.create({ rules, seats: [{}, { bot: BotLevel.EASY }] });
  return client.join(matchId);
}

/** Plays the first legal move at each turn, and gives every update of the match. */
export async function playOut(
  table: Table,
  options: WatchOptions & { each?: (update: Update) => unknown } = {},
): Promise<Update[]> {
  const updates = [];
  for await (const update of table.watch({ afterVersion: 0, ...options })) {
    updates.push(update);
    await options.each?.(update);
    if (isMyTurn(update)) await table.play(legalMoves(update.legal)[0] ?? {}, update.version);
  }
  return updates;
}

/** Watches, as signed play needs, and gives the first update that has cards. */
export async function untilDealt(table: Table): Promise<Update> {
  for await (const update of table.watch()) if (update.view) return update;
  throw new Error("The match was called off");
}

export async function until(condition: () => unknown): Promise<void> {
  const deadline = Date.now() + 60_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Never came true: ${condition}`);
    await setTimeout(20);
  }
}

/** With these, nothing but the check for dead connections ends an attempt. */
export const NO_TIMEOUTS = { attemptTimeoutMs: 3_600_000, silenceMs: 3_600_000 };
