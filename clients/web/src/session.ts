import { Client, Code, type Credentials, KozyrError, type Table } from "@kozyr/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { keepSeed } from "./evidence";
import { go, links } from "./routes";
import { recall, remember } from "./storage";

export interface Session {
  client: Client;
  playerId: string;
}

export const SessionContext = createContext<Session>(undefined as never);

export function useSession(): Session {
  return useContext(SessionContext);
}

/** Comes back as the guest that this browser was, or else makes a new one. */
export async function signIn(): Promise<Session> {
  const server = new URL(".", location.href).href;
  const onCredentials = ({ refreshToken }: Credentials) => remember("guest", refreshToken);
  const credentials = await credentialsFrom(new Client({ server }));
  if (!credentials) throw new Error("The server gave no credentials");
  onCredentials(credentials);
  const { playerId, accessToken: token, refreshToken } = credentials;
  // On HTTP/1.1 each watch would hold one of the six connections that all tabs share.
  const client = new Client({ server, token, refreshToken, onCredentials, session: true });
  return { client, playerId };
}

async function credentialsFrom({ players }: Client): Promise<Credentials | undefined> {
  const refreshToken = recall<string>("guest");
  try {
    if (refreshToken) return (await players.refreshToken({ refreshToken })).credentials;
  } catch (error) {
    if (!(error instanceof KozyrError && error.code === Code.Unauthenticated)) throw error;
  }
  return (await players.signInAsGuest({})).credentials;
}

/** Goes to a table at which the player has just sat down. */
export function sitAt(table: Table, replace = false): void {
  keepSeed(table);
  go(links.match(table.matchId), replace);
}
