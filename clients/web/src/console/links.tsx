import { type Match, timestampDate } from "@kozyr/client";
import { displayNameOf, isErased, nameOf, useNames } from "../names";
import { contained } from "../ui/text";

const WHEN = new Intl.DateTimeFormat("sv-SE", {
  dateStyle: "short",
  timeStyle: "medium",
  timeZone: "UTC",
});

export const links = {
  search: (query = new URLSearchParams()) => `#/search/${encodeURIComponent(`${query}`)}`,
  match: (matchId: string) => `#/replay/${matchId}`,
  player: (playerId: string) => `#/player/${encodeURIComponent(playerId)}`,
  deals: "#/deals",
  pairs: "#/pairs",
  pair: (...playerIds: string[]) =>
    `#/pairs/${encodeURIComponent(`${new URLSearchParams(playerIds.map((id) => ["player", id]))}`)}`,
  players: (name: string) => `#/players/${encodeURIComponent(name)}`,
  holds: (holdId = "") => `#/holds/${encodeURIComponent(holdId)}`,
  tournaments: "#/tournaments",
  tournament: (tournamentId: string) => `#/tournament/${tournamentId}`,
  reports: "#/reports",
  webhooks: "#/webhooks",
  signOut: "#/sign-out",
};

/** The id comes first, since anybody can copy a display name. */
export function PlayerLink({ id }: { id: string }) {
  useNames([id]);
  if (isErased(id)) return <span title={id}>{nameOf(id)}</span>;
  return (
    <span>
      <a href={links.player(id)}>{contained(id)}</a>
      {displayNameOf(id) && <span class="alias"> “{displayNameOf(id)}”</span>}
    </span>
  );
}

export function MatchLink({ id }: { id: string }) {
  return (
    <a class="id" href={links.match(id)} title={id}>
      {id.slice(0, 8)}
    </a>
  );
}

/** In UTC, as the command line and the server's logs have it. */
export function when(time: Match["createTime"]): string {
  return time ? WHEN.format(timestampDate(time)) : "";
}
