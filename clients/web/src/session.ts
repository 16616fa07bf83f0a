import {
  Client,
  type ClientOptions,
  isRefusal,
  type Table,
  type TenantPolicy,
} from "@kozyr/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { isEmbedded, platformToken } from "./device/embedding";
import { telegram } from "./device/telegram";
import { keepSeed } from "./evidence";
import { guestTokens } from "./guest";
import { t } from "./language";
import { go, links } from "./routes";

const PATIENCE = { retryForMs: 5000 };
const server = new URL(".", location.href).href;
export const BEFORE_SIGN_IN = { server, ...PATIENCE };

export interface Session {
  client: Client;
  playerId: string;
  /** What the platform keeps to itself, and so the page does not offer. */
  policy: Partial<TenantPolicy>;
}

export const SessionContext = createContext<Session>(undefined as never);

export function useSession(): Session {
  return useContext(SessionContext);
}

export async function signIn(): Promise<Session> {
  // On HTTP/1.1 each watch would hold one of the six connections that all tabs share.
  const client = new Client({ server, session: "per-match", ...(await tokens()) });
  const [{ player }, { policy = {} }] = await Promise.all([
    client.players.getPlayer({}, PATIENCE),
    client.lobby.getTenantPolicy({}, PATIENCE),
  ]);
  return { client, playerId: player?.playerId ?? "", policy };
}

async function tokens(): Promise<Partial<ClientOptions>> {
  if (isEmbedded) return { token: platformToken };
  return telegram ? { token: telegramToken } : guestTokens(BEFORE_SIGN_IN);
}

async function telegramToken(): Promise<string> {
  const { players } = new Client(BEFORE_SIGN_IN);
  try {
    const { credentials } = await players.signInWithTelegram({ initData: telegram?.initData });
    return credentials?.accessToken ?? "";
  } catch (error) {
    if (isRefusal(error, "TOKEN_EXPIRED")) throw new Error(t.errors.oldLaunch);
    throw isRefusal(error, "TOKEN_INVALID") ? new Error(t.errors.otherBot) : error;
  }
}

/** Goes to a table at which the player has just sat down. */
export function sitAt(table: Table, replace = false): void {
  keepSeed(table);
  go(links.match(table.matchId), replace);
}
