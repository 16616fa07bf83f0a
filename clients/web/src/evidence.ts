/**
 * The seeds and receipts that this browser has kept. Every tab at a table writes its receipts, and
 * tabs can overwrite each other. So seeds have a place of their own, which only a join writes.
 */
import { Evidence, type Table } from "@kozyr/client";
import { recall, remember } from "./storage";

const MOST_MATCHES = 30;

type Place = "evidence" | "seeds";

const allIn = (place: Place) => new Map(recall<[string, string][]>(place));

function read(place: Place, matchId: string): Evidence | undefined {
  const saved = allIn(place).get(matchId);
  return saved ? Evidence.parse(saved) : undefined;
}

function write(place: Place, { matchId, evidence }: Table): void {
  const all = allIn(place).set(matchId, JSON.stringify(evidence));
  remember(place, [...all].slice(-MOST_MATCHES));
}

/** Gives the table whatever any tab has kept of its match. */
export function recallEvidence(table: Table): Table {
  const { matchId, evidence } = table;
  const kept = read("evidence", matchId);
  const { seed, seedHash } = read("seeds", matchId) ?? kept ?? evidence;
  Object.assign(evidence, { seed, seedHash });
  for (const receipt of kept?.receipts ?? []) evidence.keep(receipt);
  return table;
}

export function keepReceipts(table: Table): void {
  write("evidence", recallEvidence(table));
}

/** After a join. One who was seated already has added no seed, and keeps the earlier one. */
export function keepSeed(table: Table): void {
  if (table.evidence.seed) write("seeds", table);
}

/** For a player who has lost their seat before the start: their seed has gone with it. */
export function forgetSeed(table: Table): void {
  table.evidence.seed = undefined;
  write("seeds", table);
}
