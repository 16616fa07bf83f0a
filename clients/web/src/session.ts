import { Client, Code, type Credentials, Evidence, KozyrError, type Table } from "@kozyr/client";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { go, links } from "./routes";
import { recall, remember } from "./storage";

const MOST_MATCHES_WITH_EVIDENCE = 30;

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
  return { client: new Client({ server, token, refreshToken, onCredentials }), playerId };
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

/** A table with the seed and the receipts that this browser has kept of it. */
export function tableOf(client: Client, matchId: string): Table {
  const saved = new Map(recall<[string, string][]>("evidence")).get(matchId);
  return client.table(matchId, { evidence: saved ? Evidence.parse(saved) : undefined });
}

export function keepEvidence({ matchId, evidence }: Table): void {
  const saved = new Map(recall<[string, string][]>("evidence"));
  saved.set(matchId, JSON.stringify(evidence));
  remember("evidence", [...saved].slice(-MOST_MATCHES_WITH_EVIDENCE));
}

/** For a player who has lost their seat before the start: their seed has gone with it. */
export function forgetSeed(table: Table): void {
  table.evidence.seed = undefined;
  keepEvidence(table);
}

/** Goes to a table at which the player has just sat down. */
export function sitAt(table: Table, replace = false): void {
  // One who was seated already has added no seed, and must not lose the one that was kept.
  if (table.evidence.seed) keepEvidence(table);
  go(links.match(table.matchId), replace);
}
