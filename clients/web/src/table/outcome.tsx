import { Cause, type Match, type Result } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { gameOf } from "../games";
import { t } from "../language";
import { nameOf } from "../names";

interface Props {
  match: Match;
  names: string[];
  you?: number;
  /** How the last deal came out. */
  lastDeal?: string[];
  children?: ComponentChildren;
}

export function Outcome({ match, names, you, lastDeal = [], children }: Props) {
  const { result } = match;
  if (!result) return null;
  const { loser, scoreName } = gameOf(match).texts;
  return (
    <section class="notice outcome" aria-label={t.outcome.label}>
      <h2>
        <span role="alert">{headline(match, names, you)}</span>
      </h2>
      <p>
        {causeText(result)} {match.voided && t.outcome.voided}
      </p>
      {result.sides.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">{t.outcome.place}</th>
              <th scope="col">{t.outcome.player}</th>
              <th scope="col">{scoreName}</th>
            </tr>
          </thead>
          <tbody>
            {result.sides
              .toSorted((a, b) => a.place - b.place)
              .map(({ seats, place, score, lost }) => (
                <tr key={seats[0]} class={seats.includes(you ?? -1) ? "mine" : ""}>
                  <td>{place}</td>
                  <td>
                    {t.list(seats.map((seat) => names[seat] ?? ""))}{" "}
                    {lost && <span class="tag">{loser}</span>}
                  </td>
                  <td>{score}</td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
      {lastDeal.length > 1 && (
        <p class="fine">
          {t.outcome.lastDeal} {lastDeal.join(". ")}.
        </p>
      )}
      {children}
    </section>
  );
}

export function headline(match: Match, names: string[], you?: number): string {
  const sides = match.result?.sides ?? [];
  if (sides.length === 0) return t.outcome.calledOff;
  const { youLose, theyLose } = gameOf(match).texts;
  const losers = sides.filter(({ lost }) => lost).flatMap(({ seats }) => seats);
  if (losers.length === 0) return t.outcome.draw;
  if (you !== undefined && losers.includes(you)) return youLose;
  if (you !== undefined && match.result?.seatPlaces[you] === 1) return t.outcome.youWin;
  return theyLose(losers.map((seat) => names[seat] ?? ""));
}

function causeText({ cause, playerIds, reason }: Result): string {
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
      return reason && t.outcome.reason(reason);
  }
}
