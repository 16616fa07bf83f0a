import { create } from "@bufbuild/protobuf";
import { type Commitment, CommitmentSchema } from "../gen/kozyr/v1/fairness_pb.js";
import { type EntryBody, EntryBodySchema } from "../gen/kozyr/v1/log_pb.js";
import type { Event_Created } from "../gen/kozyr/v1/match_pb.js";
import { type Settings, SettingsSchema } from "../gen/kozyr/v1/settings_pb.js";
import { must } from "./fault.js";
import { base64, hex, integer, list, type Table, table, text } from "./toml.js";
import { decode } from "./wire.js";

export interface Signature {
  keyId: string;
  signature: Uint8Array;
}

export interface ProofEntry {
  version: number;
  /** The body as it was hashed. */
  bytes: Uint8Array;
  body: EntryBody;
  hash: Uint8Array;
  signed?: Signature;
  annex?: Uint8Array;
}

/** A well-formed `[proof]` table, none of whose claims has been checked. */
export interface Proof {
  keys: Uint8Array[];
  entries: [ProofEntry, ...ProofEntry[]];
  id: Uint8Array;
  created: Event_Created;
  commitment: Commitment;
  settings: Settings;
  /** What the table repeats from the entries, for a person to read. */
  shown: { commitment: Commitment; serverSeed: Uint8Array; seatSeeds: Uint8Array[] };
}

export function readProof(record: Table): Proof {
  must("proof" in record, "The record has no [proof] table");
  const names = ["format", "keys", "commitment", "server_seed", "seat_seeds", "entries"];
  const proof = table(record.proof, "proof", names);
  const format = integer(proof.format, "proof.format");
  must(format === 1 || format === 2, "Only formats 1 and 2 of the proof are known");

  const [first, ...rest] = list(proof.entries, "proof.entries", readEntry);
  must(first, "The proof has no entries");
  const opening = first.body.events[0]?.kind;
  must(opening?.case === "created", "It does not create a match", 1);
  const created = opening.value;
  must(created.commitment, "It has no commitment", 1);
  const settings = decode(SettingsSchema, created.commitment.settings, "The commitment's settings");
  must(format === (settings.signedPlay ? 2 : 1), "The format is not that of the signed settings");

  return {
    keys: list(proof.keys, "proof.keys", (key, name) => hex(key, name, 32)),
    entries: [first, ...rest],
    id: hex(created.matchId, "The first entry's match id", 16),
    created,
    commitment: created.commitment,
    settings,
    shown: {
      commitment: readCommitment(proof.commitment, "proof.commitment"),
      serverSeed: hex(proof.server_seed, "proof.server_seed", 32),
      seatSeeds: list(proof.seat_seeds, "proof.seat_seeds", (seed, name) =>
        hex(seed, name, seed === "" ? 0 : 32),
      ),
    },
  };
}

function readEntry(value: unknown, name: string): ProofEntry {
  const entry = table(value, name, ["version", "body", "hash", "key_id", "signature", "annex"]);
  const bytes = base64(entry.body, `${name}.body`);
  return {
    version: integer(entry.version, `${name}.version`),
    bytes,
    body: decode(EntryBodySchema, bytes, `${name}.body`),
    hash: hex(entry.hash, `${name}.hash`, 32),
    signed: "key_id" in entry || "signature" in entry ? readSignature(entry, name) : undefined,
    annex: "annex" in entry ? base64(entry.annex, `${name}.annex`) : undefined,
  };
}

function readCommitment(value: unknown, name: string): Commitment {
  const commitment = table(value, name, ["seed_hash", "settings", "key_id", "signature"]);
  return create(CommitmentSchema, {
    seedHash: hex(commitment.seed_hash, `${name}.seed_hash`, 32),
    settings: base64(commitment.settings, `${name}.settings`),
    ...readSignature(commitment, name),
  });
}

function readSignature(owner: Table, name: string): Signature {
  return {
    keyId: text(owner.key_id, `${name}.key_id`),
    signature: hex(owner.signature, `${name}.signature`, 64),
  };
}
