/** Every word about how a match came out. It goes by the typed cause, and by what counted. */
import {
  Cause,
  type Match,
  type PlayedMatch,
  type Result,
  Counted_Rule as Rule,
} from "@kozyr/client";
import { gameOf, ratingOf } from "../games";
import { t } from "../language";
import { nameOf } from "../names";
import { contained, ratingText } from "../ui/text";

const { counting } = t.outcome;
const RULES: Partial<Record<Rule, string>> = {
  [Rule.UNRATED]: t.common.unrated,
  [Rule.LIMITS_TOO_SHORT]: t.common.tooFast,
  [Rule.MOSTLY_ABSENT]: counting.mostlyAbsent,
  [Rule.TOO_FEW_MOVES]: counting.tooFewMoves,
  [Rule.PROVISIONAL_OPPONENT]: counting.provisional,
  [Rule.REPEATED_OPPONENT]: counting.repeated,
  [Rule.VOIDED]: counting.voided,
  [Rule.SCRIPTED]: counting.scripted,
  [Rule.ABORTED]: counting.aborted,
};

export function headline(
  match: Match,
  names: string[],
  you?: number,
  played?: PlayedMatch,
): string {
  if (match.voided) return t.outcome.voided;
  const sides = match.result?.sides ?? [];
  const { youLose, theyLose } = gameOf(match).texts;
  const losers = sides.filter(({ lost }) => lost).flatMap(({ seats }) => seats);
  const sitter = match.seats[you ?? -1];
  const isFirst = match.result?.seatPlaces[you ?? -1] === 1 && losers.length > 0;
  if (played?.counted?.won && !isFirst) return t.outcome.othersAbsent;
  if (sides.length > 0 && sitter?.ejected) return t.outcome.youWereEjected;
  if (sides.length > 0 && sitter?.quit) return t.outcome.notPlayedOut;
  if (you !== undefined && losers.includes(you)) return youLose;
  if (played?.counted?.lost) return t.outcome.notPlayedOut;
  if (sides.length === 0) return t.outcome.calledOff;
  if (losers.length === 0) return t.outcome.draw;
  if (isFirst) return t.outcome.youWin;
  return theyLose(losers.map((seat) => names[seat] ?? ""));
}

/** What the match did to the player's rating, and why if that is not what its result suggests. */
export function countingText({ match, counted, ratingBefore, ratingAfter }: PlayedMatch): string {
  const why = counted && RULES[counted.rule];
  const change = ratingAfter && t.history.change(ratingText(ratingBefore), ratingText(ratingAfter));
  return [change, why].filter(Boolean).join(". ") || (match && !counted ? ratingOf(match) : "");
}

/** Those for whom a bot played on. They are placed last, whatever it achieved. */
export function leaversText({ seats, result }: Match, names: string[]): string {
  const said = seats.map(({ playerId, quit, ejected }, seat) => {
    if (!quit || result?.playerIds.includes(playerId)) return "";
    return (ejected ? t.outcome.ejectedEarlier : t.outcome.quitEarlier)(names[seat] ?? "");
  });
  return said.filter(Boolean).join(" ");
}

export function causeText({ cause, playerIds, reason }: Result): string {
  const name = nameOf(playerIds[0] ?? "");
  switch (cause) {
    case Cause.RESIGNED:
      return t.outcome.resigned(name);
    case Cause.TIMED_OUT:
      return t.outcome.timedOut(name);
    case Cause.EJECTED:
      return t.outcome.ejected(name);
    case Cause.DECLINED:
      return t.outcome.declined(name);
    case Cause.HOST_LEFT:
      return t.outcome.hostLeft;
    case Cause.NEVER_STARTED:
      return t.outcome.neverStarted;
    case Cause.SEED_WITHHELD:
      return t.outcome.seedWithheld(playerIds.map((id) => nameOf(id)));
    case Cause.ABANDONED:
      return t.outcome.abandoned;
    case Cause.RESTORED:
      return t.outcome.restored;
    default:
      // Somebody's own words are quoted, so that they cannot pass for one of the above.
      return reason && t.outcome.reason(contained(reason));
  }
}
