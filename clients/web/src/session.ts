import {
  Client,
  Code,
  type Credentials,
  KozyrError,
  type Table,
  type TenantPolicy,
} from "@kozyr/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { isEmbedded, platformToken } from "./device/embedding";
import { keepSeed } from "./evidence";
import { t } from "./language";
import { go, links } from "./routes";
import { recall, remember } from "./storage";

const PATIENCE = { retryForMs: 5000 };
const server = new URL(".", location.href).href;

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
  const tokens = isEmbedded ? { token: platformToken } : await guestTokens();
  const client = new Client({ server, session: true, ...tokens });
  const [{ player }, { policy = {} }] = await Promise.all([
    client.players.getPlayer({}, PATIENCE),
    client.lobby.getTenantPolicy({}, PATIENCE),
  ]);
  return { client, playerId: player?.playerId ?? "", policy };
}

async function guestTokens() {
  const credentials = await credentialsFrom(new Client({ server, ...PATIENCE }));
  if (!credentials) throw new Error(t.errors.noServer);
  const { accessToken: token, refreshToken } = credentials;
  remember("guest", refreshToken);
  // A browser is one guest, so when another tab has used a recovery code, this one follows.
  addEventListener("storage", ({ key }) => {
    if (key === "kozyr.guest" && recall("guest") !== refreshToken) location.reload();
  });
  return { token, refreshToken };
}

/** Comes back as the guest that this browser was, or else makes a new one. */
async function credentialsFrom({ players }: Client): Promise<Credentials | undefined> {
  const refreshToken = recall<string>("guest");
  try {
    if (refreshToken) return (await players.refreshToken({ refreshToken })).credentials;
  } catch (error) {
    if (!(error instanceof KozyrError && error.code === Code.Unauthenticated)) throw error;
  }
  return (await players.signInAsGuest({})).credentials;
}

/** Starts the page again, as the guest whose code this is. */
export async function recover(recoveryCode: string): Promise<void> {
  const onCredentials = ({ refreshToken }: Credentials) => remember("guest", refreshToken);
  await Client.recover({ server, recoveryCode, onCredentials, ...PATIENCE });
  history.replaceState(null, "", links.home);
  location.reload();
}

/** Goes to a table at which the player has just sat down. */
export function sitAt(table: Table, replace = false): void {
  keepSeed(table);
  go(links.match(table.matchId), replace);
}
