// A verifier of exported matches. It follows docs/reference/proof.md and uses no server code.

import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Receipt } from "../gen/kozyr/v1/fairness_pb.js";
import { Role } from "../gen/kozyr/v1/match_pb.js";
import { checkDeals } from "./dealing.js";
import { counted, Fault, quoted } from "./fault.js";
import { History } from "./history.js";
import { Players, type SeatMoves } from "./players.js";
import { readProof } from "./proof.js";
import { checkReadable } from "./readable.js";
import { checkChain, checkReceipts, checkSeed, checkSignatures, keyringOf } from "./seals.js";
import { parseToml } from "./toml.js";

type CheckName =
  "proof" | "seed" | "chain" | "signatures" | "log" | "players" | "deals" | "readable" | "receipts";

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
  | { kind: "ejected"; playerId: string }
  | { kind: "platformMoves"; platform: string; playerId: string; moves: number }
  | { kind: "newKey"; playerId: string; times: number }
  | { kind: "calledOff"; unseeded: string[] };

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
  /** With signed play, once the check `players` has passed: who moved for each seat. */
  seats: SeatMoves[];
}

/** What the entries say is there only if the record is verified. */
interface Examined {
  report: Verification;
  history?: History;
  players?: Players;
}

/** The check that is being made, and so the one to which a fault belongs. */
interface Progress {
  check: CheckName;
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
  return examine(text, options ?? {}).report;
}

export function examine(text: string, options: VerifyOptions): Examined {
  const report: Verification = {
    verified: false,
    checks: [],
    notes: [],
    caveats: [{ kind: "rules" }],
    seats: [],
  };
  const progress: Progress = { check: "proof" };
  let log: Omit<Examined, "report"> = {};
  try {
    log = runChecks(text, options, report, progress);
    report.verified = true;
  } catch (error) {
    const fault = error instanceof Fault ? error : new Fault(`It cannot be checked: ${error}`);
    report.checks.push({
      name: progress.check,
      ok: false,
      detail: fault.message,
      entry: fault.entry,
    });
    report.caveats.push({ kind: "stopped" });
  }
  return { ...log, report: { ...report, notes: report.caveats.map(noteOf) } };
}

function noteOf(caveat: Caveat): string {
  switch (caveat.kind) {
    case "unseeded":
      return `${quoted(caveat.playerId)} added no seed to the shuffle.`;
    case "ejected":
      return `The platform ejected ${quoted(caveat.playerId)}.`;
    case "platformMoves": {
      const { platform, moves, playerId } = caveat;
      return `The platform ${quoted(platform)} made ${counted(moves, "move")} for ${quoted(playerId)}.`;
    }
    case "newKey":
      return (
        `The seat of ${quoted(caveat.playerId)} got a new key ${counted(caveat.times, "time")}. ` +
        "Only that player can tell whether it was theirs."
      );
    case "calledOff":
      return (
        "The table was called off after its seats were locked, with no seed from " +
        `${caveat.unseeded.map(quoted).join(", ")}. The server may have known the deal by then.`
      );
    default:
      return NOTES[caveat.kind];
  }
}

function signedPlayCaveats({ seats, lockedIn, unseeded }: Players, history: History): Caveat[] {
  const caveats = seats.flatMap(({ playerId, keyChanges: times }): Caveat[] =>
    times ? [{ kind: "newKey", playerId, times }] : [],
  );
  return lockedIn && !history.started ? [...caveats, { kind: "calledOff", unseeded }] : caveats;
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

/** Makes the checks, and throws at the first fault. */
function runChecks(text: string, options: VerifyOptions, report: Verification, progress: Progress) {
  const { checks, caveats } = report;
  const passed = (detail: string) => checks.push({ name: progress.check, ok: true, detail });

  const record = parseToml(text);
  const proof = readProof(record);
  const { signedPlay } = proof.settings;
  report.matchId = proof.created.matchId;
  report.seedHash = bytesToHex(proof.commitment.seedHash);
  report.seatSeeds = proof.shown.seatSeeds.map(bytesToHex);
  if (!options.keys) caveats.push({ kind: "keys" });
  if (!options.receipts?.length) caveats.push({ kind: "receipts" });
  if (proof.created.script.length > 0) caveats.push({ kind: "scripted" });
  passed(`The proof of match ${report.matchId} is well formed`);

  progress.check = "seed";
  passed(checkSeed(proof));
  progress.check = "chain";
  passed(checkChain(proof));
  progress.check = "signatures";
  const keys = keyringOf(options.keys ?? proof.keys);
  passed(checkSignatures(proof, keys));

  progress.check = "log";
  const history = new History(proof);
  for (const { playerId, bot, seed } of history.seats) {
    if (!signedPlay && !bot && seed.length === 0) caveats.push({ kind: "unseeded", playerId });
  }
  for (const { kind } of proof.entries.flatMap(({ body }) => body.events)) {
    const seat = kind.case === "playerEjected" && history.seats[kind.value.seat];
    if (seat) caveats.push({ kind: "ejected", playerId: seat.playerId });
  }
  for (const caveat of platformMoves(history)) caveats.push(caveat);
  if (history.voided) caveats.push({ kind: "voided" });
  passed("The entries run in order from the match's creation to its end");

  progress.check = "players";
  const players = signedPlay ? new Players(proof, history) : undefined;
  if (players) {
    report.seats = players.seats.map(({ playerId, moves }) => ({ playerId, ...moves }));
    caveats.push(...signedPlayCaveats(players, history));
    const signed = report.seats.reduce((sum, { signed, newKey }) => sum + signed + newKey, 0);
    passed(`The seats' keys signed every seed, and ${counted(signed, "move")}`);
  }

  progress.check = "deals";
  passed(checkDeals(proof, history));
  progress.check = "readable";
  passed(checkReadable(record, proof, history));
  progress.check = "receipts";
  if (options.receipts?.length) passed(checkReceipts(proof, keys, options.receipts));
  return { history, players };
}
