import { Ending, type Match } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { gameOf } from "../games";
import { listed } from "../ui/text";

const ENDINGS: Partial<Record<Ending, string>> = {
  [Ending.RESIGNED]: "It ended with a resignation.",
  [Ending.FORFEITED]: "A player ran out of time.",
  [Ending.NEVER_STARTED]: "The players did not come in time.",
  [Ending.ABANDONED]: "Nobody moved for too long.",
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
  const { loser, scoreName } = gameOf(match);
  return (
    <section class="notice outcome" aria-label="Result">
      <h2>
        <span role="alert">{headline(match, names, you)}</span>
      </h2>
      <p>
        {ENDINGS[result.ending]} {result.reason} {match.voided && "The result has been voided."}
      </p>
      {result.sides.length > 0 && (
        <table>
          <thead>
            <tr>
              <th scope="col">Place</th>
              <th scope="col">Player</th>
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
                    {listed(seats.map((seat) => names[seat] ?? ""))}{" "}
                    {lost && <span class="tag">{loser}</span>}
                  </td>
                  <td>{score}</td>
                </tr>
              ))}
          </tbody>
        </table>
      )}
      {lastDeal.length > 1 && <p class="fine">Last deal. {lastDeal.join(". ")}.</p>}
      {children}
    </section>
  );
}

export function headline(match: Match, names: string[], you?: number): string {
  const sides = match.result?.sides ?? [];
  if (sides.length === 0) return "The match was called off";
  const { loser } = gameOf(match);
  const losers = sides.filter(({ lost }) => lost).flatMap(({ seats }) => seats);
  if (losers.length === 0) return "A draw";
  if (you !== undefined && losers.includes(you)) return `You are the ${loser}`;
  if (you !== undefined && match.result?.seatPlaces[you] === 1) return "You win";
  const who = listed(losers.map((seat) => names[seat] ?? ""));
  return losers.length > 1 ? `${who} are the ${loser}s` : `${who} is the ${loser}`;
}
