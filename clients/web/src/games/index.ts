import { create, type Match, Role, type Rules, RulesSchema } from "@kozyr/client";
import { t } from "../language";
import { contained } from "../ui/text";
import { durak } from "./durak";
import type { BuiltInGame, Game, RuleValues } from "./game";
import { kozel } from "./kozel";
import { inWords, plain } from "./plain";

const LONGEST_STAKE = 24;

export const GAMES: BuiltInGame[] = [durak, kozel];

export function gameNamed(name: string): Game {
  return GAMES.find((game) => game.name === name) ?? plain(name);
}

export function gameUnder(rules: Rules | undefined): Game {
  return gameNamed(rules?.game.case === "plain" ? rules.game.value.name : `${rules?.game.case}`);
}

export function gameOf(match: Match): Game {
  return gameUnder(match.settings?.rules);
}

export function rulesFor({ name }: Game, value: RuleValues = {}): Rules {
  const builtIn = GAMES.find((game) => game.name === name);
  const game = builtIn
    ? { case: builtIn.name, value }
    : ({ case: "plain", value: { name } } as const);
  return create(RulesSchema, { game });
}

function valuesOf(rules: Rules | undefined): RuleValues {
  const fields = Object.entries(rules?.game.value ?? {});
  return Object.fromEntries(fields.filter(([name]) => !name.startsWith("$")));
}

export function rulesOf(match: Match): RuleValues {
  return valuesOf(match.settings?.rules);
}

/** Whether a match counts for ratings. The server settles it at the start, by these terms. */
export function ratingOf({ settings, seats, limitsTooShort, startTime, rated }: Match): string {
  const isCasual = settings?.unrated || settings?.hints || settings?.scripted;
  const couldCount = !isCasual && !seats.some(({ bot }) => bot);
  if (couldCount && limitsTooShort) return t.common.tooFast;
  return (startTime ? rated : couldCount) ? t.common.rated : t.common.unrated;
}

interface Priced {
  publicLabels: Record<string, string>;
  entryRequired: boolean;
}

/** What a seat costs at a table, in a pool or in a tournament. */
export function stakeUnder(terms: Priced | undefined, isHostsWord = false): string {
  const { stake = "" } = terms?.publicLabels ?? {};
  if (!stake) return terms?.entryRequired ? t.stakes.entryRequired : "";
  const shown = contained(
    stake.length > LONGEST_STAKE ? `${stake.slice(0, LONGEST_STAKE)}…` : stake,
  );
  return isHostsWord ? t.stakes.hostsWord(shown) : t.stakes.stake(shown);
}

export function stakeOf({ settings, creator }: Match): string {
  return stakeUnder(settings, creator?.role === Role.PLAYER);
}

/** What a player stands to win or lose. */
export function termsOf(match: Match): string {
  return [stakeOf(match), ratingOf(match)].filter(Boolean).join(" · ");
}

export function tournamentOf({ settings }: Match): string | undefined {
  return settings?.publicLabels["kozyr/tournament"];
}

/** The options in which these rules differ from the classic game. */
export function variantsUnder(rules: Rules | undefined): string[] {
  if (rules?.game.case === "plain") {
    return rules.game.value.options.map(({ name, value }) => `${inWords(name)}: ${value}`);
  }
  const values = valuesOf(rules);
  return gameUnder(rules).options.flatMap(({ field, label, choices }) => {
    const value = values[field];
    if (!value || value === choices[0]?.[0]) return [];
    const choice = choices.find(([known]) => known === value)?.[1] ?? String(value);
    return [value === true ? label : `${label}: ${choice.toLowerCase()}`];
  });
}

export function variants({ settings }: Match): string[] {
  return [...(settings?.scripted ? [t.lists.scripted] : []), ...variantsUnder(settings?.rules)];
}
