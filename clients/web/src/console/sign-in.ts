import { Client, KozyrError } from "@kozyr/client";
import { createContext } from "preact";

const KEY = "kozyr.console";

/** Whether the token may act, and not only read. */
export const IsPlatform = createContext(false);

/** A token in the address moves to this tab's storage, so that history and copied links lack it. */
export function takeToken(): string {
  const given = location.hash.match(/^#token=(.+)/)?.[1];
  if (given) {
    history.replaceState(null, "", "#/");
    keepToken(given);
  }
  return sessionStorage.getItem(KEY) ?? "";
}

export function keepToken(token: string): void {
  sessionStorage.setItem(KEY, token.trim());
}

export async function signIn(token: string, signal: AbortSignal) {
  const client = new Client({ server: new URL(".", location.href).href, token, retryForMs: 5000 });
  await client.players.listReports({ pageSize: 1 }, { signal }); // a player's token is refused
  try {
    await client.feed.listWebhooks({}, { signal });
    return { client, isPlatform: true };
  } catch (error) {
    if (!(error instanceof KozyrError && error.reason === "WRONG_ROLE")) throw error;
    return { client, isPlatform: false };
  }
}
