import { BotLevel, Clock_OnTimeout } from "@kozyr/client";
import type { Game, RuleValues } from "../games/game";

import { type Session, sitAt } from "../session";

/** What a host chooses about a new table. */
export interface Setup {
  /** The other seats: a bot's level, or none for a seat that is left to a person. */
  others: BotLevel[];
  rules: RuleValues;
  /** Zero for no clock. */
  moveSeconds: number;
  inviteOnly: boolean;
  hints: boolean;
}

export const PERSON = BotLevel.UNSPECIFIED;

export const AGAINST_A_BOT: Setup = {
  others: [BotLevel.NORMAL],
  rules: {},
  moveSeconds: 120,
  inviteOnly: false,
  hints: true,
};

export const WITH_A_FRIEND: Setup = {
  ...AGAINST_A_BOT,
  others: [PERSON],
  inviteOnly: true,
  hints: false,
};

/** Creates the match, takes its first seat, and goes there. */
export async function openTable(
  { client, playerId }: Session,
  game: Game,
  setup: Setup,
  signal: AbortSignal,
) {
  const { others, rules, moveSeconds, inviteOnly, hints } = setup;
  const { matchId } = await client.create(
    {
      rules: { game: { case: game.name, value: rules } },
      maxSeats: others.length + 1,
      seats: [{ playerId }, ...others.map((bot) => ({ bot }))],
      clock: moveSeconds
        ? { moveTime: { seconds: BigInt(moveSeconds) }, onTimeout: Clock_OnTimeout.BOT }
        : undefined,
      playOn: others.filter((bot) => bot === PERSON).length > 1,
      inviteOnly,
      hints,
    },
    { signal },
  );
  sitAt(await client.join(matchId, { signal }));
}
