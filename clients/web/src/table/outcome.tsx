import type { Match, PlayedMatch } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { gameOf } from "../games";
import { t } from "../language";
import { causeText, countingText, headline, leaversText } from "./result";

interface Props {
  match: Match;
  names: string[];
  you?: number;
  played?: PlayedMatch;
  /** How the last deal came out. */
  lastDeal?: string[];
  children?: ComponentChildren;
}

export function Outcome({ match, names, you, played, lastDeal = [], children }: Props) {
  const { result } = match;
  if (!result) return null;
  const { loser, scoreName } = gameOf(match).texts;
  return (
    <section class="notice outcome" aria-label={t.outcome.label}>
      <h2>
        <span role="alert">{headline(match, names, you, played)}</span>
      </h2>
      <p>
        {causeText(result)} {leaversText(match, names)}{" "}
        {played && countingText(played) && `${countingText(played)}.`}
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
                    {lost && !match.voided && <span class="tag">{loser}</span>}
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
