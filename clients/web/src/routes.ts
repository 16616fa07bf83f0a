import type { Match } from "@kozyr/client";
import { useEffect, useState } from "preact/hooks";
import { platformPage } from "./device/embedding";
import { startParameter } from "./device/telegram";

export const links = {
  home: "#/",
  history: "#/history",
  profile: "#/profile",
  lesson: (game: string) => `#/learn/${game}`,
  leaderboard: (game: string, view = "") => `#/leaderboard/${game}${view && `/${view}`}`,
  friends: "#/friends",
  befriend: (playerId: string) => `#/friends/${encodeURIComponent(playerId)}`,
  tournaments: "#/tournaments",
  tournament: (tournamentId: string) => `#/tournament/${tournamentId}`,
  pool: (name: string) => `#/pool/${encodeURIComponent(name)}`,
  list: (kind: string) => `#/list/${kind}`,
  newTable: (game: string) => `#/new/${game}`,
  quickMatch: (game: string) => `#/quick/${game}`,
  match: (matchId: string) => `#/match/${matchId}`,
  invite: ({ matchId, inviteCode }: Match) => `#/match/${matchId}${inviteCode && `/${inviteCode}`}`,
  review: (matchId: string) => `#/replay/${matchId}/review`,
  replay: (matchId: string) => `#/replay/${matchId}`,
};

/** With `replace`, the browser's Back button skips the screen that is left. */
export function go(link: string, replace = false): void {
  if (replace) location.replace(link);
  else location.assign(link);
}

/** The link to give to somebody else. It leads to the platform's page or Mini App, if there is one. */
export function absolute(link: string, page = platformPage): string {
  const address = new URL(page ?? ".", location.href);
  if (address.host === "t.me") address.searchParams.set("startapp", startParameter(link));
  else address.hash = link;
  return address.href;
}

/** The parts of the address after "#/". */
export function useRoute(): string[] {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const follow = () => setHash(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return hash.split("/").slice(1);
}
