import { type Match, timestampDate } from "@kozyr/client";
import { isErased, nameOf } from "../names";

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
  reports: "#/reports",
  webhooks: "#/webhooks",
  signOut: "#/sign-out",
};

/** Disputes are about ids, so these stand in place of display names, which anybody can copy. */
export function PlayerLink({ id }: { id: string }) {
  if (isErased(id)) return <span title={id}>{nameOf(id)}</span>;
  return <a href={links.player(id)}>{id}</a>;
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
