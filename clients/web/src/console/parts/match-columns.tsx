import { Cause, type Match, Status } from "@kozyr/client";
import { gameOf } from "../../games";
import { contained } from "../../ui/text";
import { MatchLink, PlayerLink, when } from "../links";

/** Such as "played out" or "waiting". */
export function stateOf({ status, result, voided, held, seatsLocked }: Match): string {
  if (result?.cause === Cause.RESTORED) return "aborted after a restore";
  const awaitsSeeds = seatsLocked && status === Status.WAITING;
  const state = awaitsSeeds ? "waiting for seeds" : Status[status];
  const name = (result ? Cause[result.cause] : state) ?? "unknown";
  return (
    name.toLowerCase().replaceAll("_", " ") + (voided ? ", voided" : "") + (held ? ", held" : "")
  );
}

export function labelsOf({ labels, settings }: Match): string {
  const all = [...Object.entries(labels), ...Object.entries(settings?.publicLabels ?? {})];
  return all
    .map(([key, value]) => `${contained(key)}=${contained(value)}`)
    .sort()
    .join(", ");
}

function Players({ match }: { match: Match }) {
  const lost = match.voided
    ? []
    : (match.result?.sides.flatMap((side) => (side.lost ? side.seats : [])) ?? []);
  return (
    <ul class="commas">
      {match.seats.map(
        ({ playerId, bot, ejected }, seat) =>
          playerId && (
            <li key={playerId}>
              {bot ? playerId : <PlayerLink id={playerId} />}
              {ejected ? " (ejected)" : lost.includes(seat) && " (lost)"}
            </li>
          ),
      )}
    </ul>
  );
}

/** For a table whose rows each have a match. */
export function matchColumns<T>(of: (row: T) => Match) {
  return {
    Match: (row: T) => <MatchLink id={of(row).matchId} />,
    "Created (UTC)": (row: T) => when(of(row).createTime),
    Game: (row: T) => gameOf(of(row)).name,
    Players: (row: T) => <Players match={of(row)} />,
    State: (row: T) => stateOf(of(row)),
  };
}
