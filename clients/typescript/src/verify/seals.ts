// The checks that need only hashes and signatures. Each gives a sentence on what held.

import { equalBytes } from "@noble/curves/utils.js";
import type { Receipt } from "../gen/kozyr/v1/fairness_pb.js";
import type { Event } from "../gen/kozyr/v1/match_pb.js";
import { counted, must, quoted } from "./fault.js";
import {
  commitmentStatement,
  firstLink,
  headStatement,
  isSigned,
  keyIdOf,
  nextLink,
  seedHashOf,
} from "./formulas.js";
import type { Proof, Signature } from "./proof.js";

/** The public keys that are accepted, by their ids. */
export type Keyring = ReadonlyMap<string, Uint8Array>;

export function keyringOf(keys: readonly Uint8Array[]): Keyring {
  for (const key of keys) {
    must(key instanceof Uint8Array && key.length === 32, "A given key is not 32 bytes");
  }
  return new Map(keys.map((key) => [keyIdOf(key), key]));
}

export function checkSeed({ created: { serverSeed }, commitment }: Proof): string {
  const fits = serverSeed.length === 32 && equalBytes(seedHashOf(serverSeed), commitment.seedHash);
  must(fits, "The server's seed does not fit the commitment", 1);
  return "The server's seed fits the commitment";
}

export function checkChain({ id, created, entries }: Proof): string {
  let head = firstLink(id);
  for (const [index, entry] of entries.entries()) {
    const version = index + 1;
    must(entry.version === version, `Version ${entry.version} stands in its place`, version);
    head = nextLink(head, created.serverSeed, version, entry.bytes);
    must(equalBytes(head, entry.hash), "Its hash does not follow from the one before", version);
  }
  return `One hash chain links ${counted(entries.length, "entry", "entries")}`;
}

export function checkSignatures(proof: Proof, keys: Keyring): string {
  const { id, commitment, entries } = proof;
  const promise = commitmentStatement(id, commitment.seedHash, commitment.settings);
  requireSignature("The commitment", promise, commitment, keys, 1);
  const signers = [commitment.keyId];
  for (const { version, body, hash, signed } of entries) {
    must(signed || !body.events.some(makesCheckpoint), "This checkpoint is not signed", version);
    if (!signed) continue;
    requireSignature("The checkpoint", headStatement(id, version, hash), signed, keys, version);
    signers.push(signed.keyId);
  }
  const listed = proof.keys.map(keyIdOf);
  must(new Set(listed).size === listed.length, "The proof lists a key twice");
  for (const keyId of listed) {
    must(signers.includes(keyId), `The proof lists the key ${keyId}, which signed nothing`);
  }
  return `The commitment and ${counted(signers.length - 1, "checkpoint")} are truly signed`;
}

export function checkReceipts(
  { id, created, entries }: Proof,
  keys: Keyring,
  receipts: readonly Receipt[],
): string {
  const ours = receipts.filter(({ matchId }) => matchId === created.matchId);
  must(ours.length > 0, "None of the receipts is for this match");
  for (const receipt of ours) {
    const { version, hash } = receipt;
    requireSignature("The receipt", headStatement(id, version, hash), receipt, keys, version);
    const entry = entries[version - 1];
    const fork = "the server has signed two histories";
    must(entry, `A true receipt names it, but the record lacks it: ${fork}`, version);
    must(equalBytes(entry.hash, hash), `A true receipt has another hash: ${fork}`, version);
  }
  return `The history agrees with ${counted(ours.length, "receipt")}`;
}

function makesCheckpoint({ kind }: Event): boolean {
  if (kind.case === "game") return kind.value.kind.case === "dealt";
  return ["seatsLocked", "started", "ended", "voided"].includes(kind.case ?? "");
}

function requireSignature(
  what: string,
  statement: Uint8Array,
  { keyId, signature }: Signature,
  keys: Keyring,
  version: number,
): void {
  const key = keys.get(keyId);
  must(key, `${what} names the key ${quoted(keyId)}, which is not among those accepted`, version);
  must(isSigned(statement, signature, key), `${what} has a false signature`, version);
}
