// A verifier of exported matches. It follows docs/reference/proof.md and uses no server code.

import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Receipt } from "../gen/kozyr/v1/fairness_pb.js";
import { Role } from "../gen/kozyr/v1/match_pb.js";
import { checkDeals } from "./dealing.js";
import { counted, Fault, quoted } from "./fault.js";
import { History } from "./history.js";
import { readProof } from "./proof.js";
import { checkReadable } from "./readable.js";
import { checkChain, checkReceipts, checkSeed, checkSignatures, keyringOf } from "./seals.js";
import { parseToml } from "./toml.js";

const CHECKS = [
  "proof",
  "seed",
  "chain",
  "signatures",
  "log",
  "deals",
  "readable",
  "receipts",
] as const;

type CheckName = (typeof CHECKS)[number];

export interface VerifyOptions {
  /** The only public keys to accept. If this is left out, the record's own keys are used. */
  keys?: readonly Uint8Array[];
  /** Receipts that a player kept. If there are any, one at least must be for this match. */
  receipts?: readonly Receipt[];
}

export interface Check {
  name: CheckName;
  ok: boolean;
  detail: string;
  /** The version of the entry at which the check failed, if one is to blame. */
  entry?: number;
}

/** A note as data, for an app that has its own words. */
export type Caveat =
  | { kind: keyof typeof NOTES }
  | { kind: "unseeded"; playerId: string }
  | { kind: "platformMoves"; platform: string; playerId: string; moves: number };

/** The id and the seeds are there once the proof can be read, and are proved only if `verified`. */
export interface Verification {
  verified: boolean;
  /** The checks that were made. They stop at the first that fails. */
  checks: Check[];
  /** What a reader must know before relying on `verified`. */
  notes: string[];
  /** What each of the notes is about. */
  caveats: Caveat[];
  matchId?: string;
  /** In hex: the hash to which the server committed before anybody joined. */
  seedHash?: string;
  /** In hex, by seat: the players' seeds, or "" for a seat that added none. */
  seatSeeds?: string[];
}

const NOTES = {
  rules:
    "The moves were not judged: this verifier has no game rules, so it cannot tell whether each " +
    "move was legal, or whether the draws, scores and result follow. `kozyr verify` checks that.",
  keys: "The signing keys came only from the file, so anybody could have made all of it.",
  receipts: "No receipt was given, so nothing shows that this is the history that the players saw.",
  scripted:
    "The match was scripted: its creator chose cards, and nothing shows that those are fair.",
  voided: "The platform voided the result.",
  stopped: "The checks stopped at the first fault.",
};

/** Checks an exported match, offline. It never rejects: bad input gives a check that failed. */
export async function verifyRecord(text: string, options?: VerifyOptions): Promise<Verification> {
  const report: Verification = {
    verified: false,
    checks: [],
    notes: [],
    caveats: [{ kind: "rules" }],
  };
  try {
    runChecks(text, options ?? {}, report);
    report.verified = true;
  } catch (error) {
    const name = CHECKS[report.checks.length] as CheckName;
    const fault = error instanceof Fault ? error : new Fault(`It cannot be checked: ${error}`);
    report.checks.push({ name, ok: false, detail: fault.message, entry: fault.entry });
    report.caveats.push({ kind: "stopped" });
  }
  return { ...report, notes: report.caveats.map(noteOf) };
}

function noteOf(caveat: Caveat): string {
  if (caveat.kind === "unseeded") return `${quoted(caveat.playerId)} added no seed to the shuffle.`;
  if (caveat.kind !== "platformMoves") return NOTES[caveat.kind];
  const { platform, moves, playerId } = caveat;
  return `The platform ${quoted(platform)} made ${counted(moves, "move")} for ${quoted(playerId)}.`;
}

/** One for each seat and platform. An ejection is no move, though a record shows it as one. */
function platformMoves(history: History): Caveat[] {
  return history.seats.flatMap(({ playerId }, own) => {
    const made = new Map<string, number>();
    for (const { seat, entry } of history.moves) {
      const { actor, command } = entry.body;
      if (seat !== own || actor?.role !== Role.PLATFORM || command?.kind.case !== "play") continue;
      made.set(actor.subject, (made.get(actor.subject) ?? 0) + 1);
    }
    return [...made]
      .sort(([one], [other]) => byCodePoints(one, other))
      .map(([platform, moves]) => ({ kind: "platformMoves", platform, playerId, moves }));
  });
}

/** The order of `kozyr verify`. UTF-8 keeps it, and JavaScript's UTF-16 does not. */
function byCodePoints(one: string, other: string): number {
  return bytesToHex(utf8ToBytes(one)) < bytesToHex(utf8ToBytes(other)) ? -1 : 1;
}

/** Makes the checks in the order of `CHECKS`, and throws at the first fault. */
function runChecks(text: string, options: VerifyOptions, report: Verification): void {
  const { checks, caveats } = report;
  const passed = (name: CheckName, detail: string) => checks.push({ name, ok: true, detail });

  const record = parseToml(text);
  const proof = readProof(record);
  report.matchId = proof.created.matchId;
  report.seedHash = bytesToHex(proof.commitment.seedHash);
  report.seatSeeds = proof.shown.seatSeeds.map(bytesToHex);
  if (!options.keys) caveats.push({ kind: "keys" });
  if (!options.receipts?.length) caveats.push({ kind: "receipts" });
  if (proof.created.script.length > 0) caveats.push({ kind: "scripted" });
  passed("proof", `The proof of match ${report.matchId} is well formed`);

  passed("seed", checkSeed(proof));
  passed("chain", checkChain(proof));
  const keys = keyringOf(options.keys ?? proof.keys);
  passed("signatures", checkSignatures(proof, keys));

  const history = new History(proof);
  for (const { playerId, bot, seed } of history.seats) {
    if (!bot && seed.length === 0) caveats.push({ kind: "unseeded", playerId });
  }
  for (const caveat of platformMoves(history)) caveats.push(caveat);
  if (history.voided) caveats.push({ kind: "voided" });
  passed("log", "The entries run in order from the match's creation to its end");

  passed("deals", checkDeals(proof, history));
  passed("readable", checkReadable(record, proof, history));
  if (options.receipts?.length) passed("receipts", checkReceipts(proof, keys, options.receipts));
}
