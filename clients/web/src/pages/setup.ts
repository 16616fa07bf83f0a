import { BotLevel, Clock_OnTimeout } from "@kozyr/client";
import { rulesFor } from "../games";
import type { Game, RuleValues } from "../games/game";
import { type Session, sitAt } from "../session";
import { recall, remember } from "../storage";

/** What a host chooses about a new table. */
export interface Setup {
  /** The other seats: a bot's level, or none for a seat that is left to a person. */
  others: BotLevel[];
  rules: RuleValues;
  /** Zero for no clock. */
  moveSeconds: number;
  inviteOnly: boolean;
  hints: boolean;
  unrated: boolean;
  signedPlay: boolean;
}

export const PERSON = BotLevel.UNSPECIFIED;

export const AGAINST_A_BOT: Setup = {
  others: [BotLevel.NORMAL],
  rules: {},
  moveSeconds: 120,
  inviteOnly: false,
  hints: true,
  unrated: false,
  signedPlay: false,
};

export const WITH_A_FRIEND: Setup = {
  ...AGAINST_A_BOT,
  others: [PERSON],
  inviteOnly: true,
  hints: false,
};

/** The nearest setup that makes a match. Options without room go, and the seats follow the rest. */
export function madePossible(game: Game, setup: Setup): Setup {
  const fitting = game.options.filter(
    ({ field, choices, fits }) =>
      choices.some(([value]) => value === setup.rules[field]) && (fits?.(setup.rules) ?? true),
  );
  const rules = Object.fromEntries(fitting.map(({ field }) => [field, setup.rules[field] ?? 0]));
  const counts = game.seatCounts(rules);
  const seats = counts.find((count) => count > setup.others.length) ?? Math.max(...counts);
  return { ...setup, rules, others: resized(setup.others, seats) };
}

export function resized(others: BotLevel[], seats: number): BotLevel[] {
  return Array.from({ length: seats - 1 }, (_, i) => others[i] ?? others.at(-1) ?? PERSON);
}

/** What the host last chose for this game. An older release of the page may have stored it. */
export function recallSetup(game: Game): Setup {
  return madePossible(game, { ...AGAINST_A_BOT, ...recall<Setup>(`setup.${game.name}`) });
}

export function rememberSetup(game: Game, setup: Setup): void {
  remember(`setup.${game.name}`, setup);
}

/** Creates the match, takes its first seat, and goes there. The other seat may be kept for a friend. */
export async function openTable(
  { client, playerId }: Session,
  game: Game,
  setup: Setup,
  signal: AbortSignal,
  friendId?: string,
) {
  const { others, rules, moveSeconds, inviteOnly, hints, unrated, signedPlay } = setup;
  const { matchId } = await client.create(
    {
      rules: rulesFor(game, rules),
      maxSeats: others.length + 1,
      seats: [{ playerId }, ...others.map((bot) => ({ bot, playerId: friendId }))],
      clock: moveSeconds
        ? { moveTime: { seconds: BigInt(moveSeconds) }, onTimeout: Clock_OnTimeout.BOT }
        : undefined,
      playOn: others.filter((bot) => bot === PERSON).length > 1,
      inviteOnly,
      hints,
      unrated,
      // Even `false` would name a field that a server in the middle of an upgrade may not know.
      signedPlay: signedPlay || undefined,
    },
    { signal },
  );
  sitAt(await client.join(matchId, { signal }));
}
