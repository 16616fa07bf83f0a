// Strict readers of TOML values. `name` is what a complaint calls the value.

import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { hexToBytes } from "@noble/hashes/utils.js";
import { parse, TomlError } from "smol-toml";
import { Fault, must, quoted } from "./fault.js";

export type Table = Record<string, unknown>;

const MAX_CHARACTERS = 64 * 1024 * 1024;

export function parseToml(source: unknown): Table {
  must(typeof source === "string", "The record is not text");
  must(source.length <= MAX_CHARACTERS, `The record has over ${MAX_CHARACTERS} characters`);
  try {
    return parse(source.replace(/^\uFEFF/, ""), { integersAsBigInt: true });
  } catch (error) {
    const place = error instanceof TomlError ? `: see line ${error.line}` : "";
    throw new Fault(`The record is not TOML${place}`);
  }
}

export function isTable(value: unknown): value is Table {
  return typeof value === "object" && !!value && !Array.isArray(value) && !(value instanceof Date);
}

function expect(condition: unknown, value: unknown, name: string, kind: string): asserts condition {
  must(condition, value === undefined ? `${name} is missing` : `${name} is not ${kind}`);
}

export function table(value: unknown, name: string, keys: readonly string[]): Table {
  expect(isTable(value), value, name, "a table");
  const stranger = Object.keys(value).find((key) => !keys.includes(key));
  if (stranger !== undefined) throw new Fault(`${name} has the unknown key ${quoted(stranger)}`);
  return value;
}

export function list<T>(value: unknown, name: string, read: (item: unknown, name: string) => T) {
  expect(Array.isArray(value), value, name, "a list");
  return value.map((item, index) => read(item, `${name}[${index}]`));
}

export function text(value: unknown, name: string): string {
  expect(typeof value === "string", value, name, "text");
  return value;
}

export function integer(value: unknown, name: string): number {
  const fits = typeof value === "bigint" && value >= 0n && value < 2n ** 32n;
  expect(fits, value, name, "a whole number from 0 to 4294967295");
  return Number(value);
}

export function hex(value: unknown, name: string, bytes: number): Uint8Array {
  const digits = text(value, name);
  const fits = digits.length === 2 * bytes && /^[0-9a-f]*$/.test(digits);
  must(fits, `${name} is not ${bytes} bytes in lower-case hex`);
  return hexToBytes(digits);
}

export function base64(value: unknown, name: string): Uint8Array {
  const digits = text(value, name);
  try {
    // The decoder forgives other spellings, so only a round trip shows that this is the one.
    const bytes = base64Decode(digits);
    if (base64Encode(bytes) === digits) return bytes;
  } catch {}
  throw new Fault(`${name} is not standard, padded base64`);
}
