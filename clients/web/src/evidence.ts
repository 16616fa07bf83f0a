/** The seeds and receipts that this browser has kept. Any number of tabs may add to them. */
import { Evidence, type Table } from "@kozyr/client";
import { recall, remember } from "./storage";

const MOST_MATCHES = 30;

const stored = () => new Map(recall<[string, string][]>("evidence"));

function store(matchId: string, evidence: Evidence): void {
  const all = stored().set(matchId, JSON.stringify(evidence));
  remember("evidence", [...all].slice(-MOST_MATCHES));
}

/** Gives the table whatever any tab has kept of its match. */
export function recallEvidence(table: Table): Table {
  const saved = stored().get(table.matchId);
  if (!saved) return table;
  const { seed, seedHash, receipts } = Evidence.parse(saved);
  table.evidence.seed ??= seed;
  table.evidence.seedHash ??= seedHash;
  for (const receipt of receipts) table.evidence.keep(receipt);
  return table;
}

export function keepEvidence(table: Table): void {
  store(table.matchId, recallEvidence(table).evidence);
}

/** For a player who has lost their seat before the start: their seed has gone with it. */
export function forgetSeed(table: Table): void {
  recallEvidence(table).evidence.seed = undefined;
  store(table.matchId, table.evidence);
}
