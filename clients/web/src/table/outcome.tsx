import { Ending, type Match } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { gameOf } from "../games";
import { t } from "../language";
import { nameOf } from "../names";

const ENDINGS: Partial<Record<Ending, string>> = {
  [Ending.RESIGNED]: t.outcome.resigned,
  [Ending.FORFEITED]: t.outcome.forfeited,
  [Ending.NEVER_STARTED]: t.outcome.neverStarted,
  [Ending.ABANDONED]: t.outcome.abandoned,
  [Ending.RESTORED]: t.outcome.restored,
};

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
        {ENDINGS[result.ending]} {reasonText(result)} {match.voided && t.outcome.voided}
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

/** Why a match was aborted. The lobby has two set phrases, and any other is somebody's own. */
function reasonText({ ending, reason }: NonNullable<Match["result"]>): string {
  if (ending === Ending.RESTORED) return ""; // it says the same as the ending, in English
  const decliner = /^Declined by (.+)$/.exec(reason)?.[1];
  if (decliner) return t.outcome.declined(nameOf(decliner));
  return reason === "The host left" ? t.outcome.hostLeft : reason;
}
