import { toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import { parse, stringify } from "smol-toml";
import { type EntryBody, EntryBodySchema } from "../../src/gen/kozyr/v1/log_pb.js";
import * as formulas from "../../src/verify/formulas.js";
import { readProof } from "../../src/verify/proof.js";
import { parseToml } from "../../src/verify/toml.js";

const FORGER = new Uint8Array(32).fill(7);
export const FORGER_KEY = ed25519.getPublicKey(FORGER);

export const proofOf = (text: string) => readProof(parseToml(text));

/**
 * What a dishonest server would export: edited entries, chained and signed afresh. With the true
 * commitment kept, the chain is the true one up to the first edit.
 */
export function forged(
  text: string,
  edit: (bodies: EntryBody[]) => unknown,
  { keepCommitment = false } = {},
): string {
  const { id, created, commitment, entries, keys } = proofOf(text);
  const bodies = entries.map(({ body }) => body);
  const checkpoints = entries.filter(({ signed }) => signed).map(({ body }) => body);
  edit(bodies);
  const key_id = formulas.keyIdOf(FORGER_KEY);
  const promise = formulas.commitmentStatement(id, commitment.seedHash, commitment.settings);
  if (!keepCommitment)
    Object.assign(commitment, { keyId: key_id, signature: ed25519.sign(promise, FORGER) });

  const record = parse(text);
  const proof = record.proof as { commitment: object };
  Object.assign(proof.commitment, {
    key_id: commitment.keyId,
    signature: bytesToHex(commitment.signature),
  });
  let hash = formulas.firstLink(id);
  const chained = bodies.map((body, index) => {
    const [version, bytes] = [index + 1, toBinary(EntryBodySchema, body)];
    hash = formulas.nextLink(hash, created.serverSeed, version, bytes);
    const entry = { version, body: base64Encode(bytes), hash: bytesToHex(hash) };
    if (!checkpoints.includes(body)) return entry;
    const signature = bytesToHex(ed25519.sign(formulas.headStatement(id, version, hash), FORGER));
    return { ...entry, key_id, signature };
  });
  const signers = [FORGER_KEY, ...(keepCommitment ? keys : [])];
  Object.assign(proof, { keys: signers.map(bytesToHex), entries: chained });
  return stringify(record);
}
