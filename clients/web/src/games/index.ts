import type { Match } from "@kozyr/client";
import { t } from "../language";
import { durak } from "./durak";
import type { Game, RuleValues } from "./game";
import { kozel } from "./kozel";

export const GAMES: Game[] = [durak, kozel];

export function gameNamed(name: string | undefined): Game | undefined {
  return GAMES.find((game) => game.name === name);
}

export function gameOf(match: Match): Game {
  const game = gameNamed(match.settings?.rules?.game.case);
  if (!game) throw new Error(t.errors.noGame);
  return game;
}

/** A server may have other games installed, which this page cannot draw. */
export function canShow(match: Match): boolean {
  return !!gameNamed(match.settings?.rules?.game.case);
}

export function rulesOf(match: Match): RuleValues {
  const fields = Object.entries(match.settings?.rules?.game.value ?? {});
  return Object.fromEntries(fields.filter(([name]) => !name.startsWith("$")));
}

/** Whether a match counts for ratings. The server settles it at the start, by these terms. */
export function ratingOf({ settings, seats, limitsTooShort, startTime, rated }: Match): string {
  const isCasual = settings?.unrated || settings?.hints || settings?.scripted;
  const couldCount = !isCasual && !seats.some(({ bot }) => bot);
  if (couldCount && limitsTooShort) return t.common.tooFast;
  return (startTime ? rated : couldCount) ? t.common.rated : t.common.unrated;
}

/** The options in which a match differs from the classic game. */
export function variants(match: Match): string[] {
  const rules = rulesOf(match);
  const options = gameOf(match).options.flatMap(({ field, label, choices }) => {
    const value = rules[field];
    if (!value || value === choices[0]?.[0]) return [];
    const choice = choices.find(([known]) => known === value)?.[1] ?? String(value);
    return [value === true ? label : `${label}: ${choice.toLowerCase()}`];
  });
  return match.settings?.scripted ? [t.lists.scripted, ...options] : options;
}
