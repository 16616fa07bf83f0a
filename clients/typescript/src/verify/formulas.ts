// The formulas of docs/reference/proof.md, in its order.

import { ed25519 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

/** Gives a number from 0 to `bound - 1`. */
export type Below = (bound: number) => number;

const WORD_VALUES = 2 ** 32;

function tagged(purpose: string, ...parts: Uint8Array[]): Uint8Array {
  return concatBytes(utf8ToBytes(`kozyr/v1/${purpose}\0`), ...parts);
}

function u32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

export function matchIdOf(tenant: string, role: number, subject: string, request: string): string {
  const fields = utf8ToBytes([tenant, role, subject, request].join("\0"));
  return bytesToHex(sha256(tagged("match", fields)).subarray(0, 16));
}

export function keyIdOf(publicKey: Uint8Array): string {
  return bytesToHex(sha256(publicKey).subarray(0, 8));
}

export function seedHashOf(serverSeed: Uint8Array): Uint8Array {
  return sha256(tagged("seed", serverSeed));
}

export function commitmentStatement(
  id: Uint8Array,
  seedHash: Uint8Array,
  settings: Uint8Array,
): Uint8Array {
  return tagged("commitment", id, seedHash, sha256(settings));
}

export function firstLink(id: Uint8Array): Uint8Array {
  return sha256(tagged("chain", id));
}

export function nextLink(
  previous: Uint8Array,
  serverSeed: Uint8Array,
  version: number,
  body: Uint8Array,
): Uint8Array {
  const salt = hmac(sha256, serverSeed, tagged("salt", u32(version)));
  return sha256(concatBytes(previous, salt, body));
}

export function headStatement(id: Uint8Array, version: number, hash: Uint8Array): Uint8Array {
  return tagged("head", id, u32(version), hash);
}

export function isSigned(statement: Uint8Array, signature: Uint8Array, key: Uint8Array): boolean {
  // The library's default is ZIP 215, which accepts more than RFC 8032 does.
  return signature.length === 64 && ed25519.verify(signature, statement, key, { zip215: false });
}

export function shuffleKey(serverSeed: Uint8Array, seatSeeds: Uint8Array[]): Uint8Array {
  const parts = [serverSeed, ...seatSeeds].flatMap((seed) => [Uint8Array.of(seed.length), seed]);
  return sha256(tagged("shuffle", ...parts));
}

export function randomNumbers(key: Uint8Array, deal: number): Below {
  const stream = words(key, deal);
  return (bound) => {
    const limit = WORD_VALUES - (WORD_VALUES % bound);
    for (;;) {
      const word = stream.next().value;
      if (word < limit) return word % bound;
    }
  };
}

export function seatSeedHashOf(id: Uint8Array, seed: Uint8Array): Uint8Array {
  return sha256(concatBytes(utf8ToBytes("kozyr/v2/seed\0"), id, seed));
}

export function commandStatement(
  id: Uint8Array,
  seen: { version: number; hash: Uint8Array },
  seat: number,
  kind: "reveal" | "play" | "reclaim",
  content: Uint8Array = new Uint8Array(),
): Uint8Array {
  const place = concatBytes(id, u32(seen.version), seen.hash, u32(seat));
  return concatBytes(utf8ToBytes("kozyr/v2/command\0"), place, utf8ToBytes(`${kind}\0`), content);
}

export function isSignedByDevice(
  statement: Uint8Array,
  signature: Uint8Array,
  key: Uint8Array,
): boolean {
  // The library's default refuses a high `s`, which half of WebCrypto's signatures have.
  const fits = signature.length === 64 && key.length === 65;
  return fits && p256.verify(signature, statement, key, { lowS: false });
}

function* words(key: Uint8Array, deal: number): Generator<number, never> {
  for (let index = 0; ; index++) {
    const block = hmac(sha256, key, concatBytes(u32(deal), u32(index)));
    const view = new DataView(block.buffer, block.byteOffset, block.length);
    for (let offset = 0; offset < block.length; offset += 4) yield view.getUint32(offset);
  }
}
