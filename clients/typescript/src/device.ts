// What a device keeps for each match with signed play, and the three places where it can.

import type { JsonValue } from "@bufbuild/protobuf";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";

const KEPT_MS = 90 * 24 * 3_600_000;
const MOST_IN_MEMORY = 10_000;

export interface Kept {
  /** The seed and the public key are in hex. */
  secrets: { privateKey: CryptoKey | JsonWebKey; publicKey: string; seed: string };
  /** The player whose seat the server gave to the key before the start. */
  seated: string;
  /** The player whose seat the key was found in, or was given, after the start. */
  tookOver: string;
  /** The receipt of the history for which the seed has been given away. */
  lock: JsonValue;
}

/** A value is written once and never changed, so that two tabs or processes agree on it. */
export interface DeviceStore {
  /** Whether it cannot keep a key that is not extractable. */
  readonly needsPlainKeys?: boolean;
  get<Name extends keyof Kept>(slot: string, name: Name): Promise<Kept[Name] | undefined>;
  /** Gives the value that stands, which may be an earlier one. */
  keepFirst<Name extends keyof Kept>(
    slot: string,
    name: Name,
    value: Kept[Name],
  ): Promise<Kept[Name]>;
}

export function openDeviceStore(folder: string | undefined): Promise<DeviceStore> {
  if (folder !== undefined) return inFolder(folder);
  // Node has no IndexedDB, and a browser may deny it to a frame from another site.
  return inIndexedDb().catch(inMemory);
}

function inMemory(): DeviceStore {
  const slots = new Map<string, Partial<Kept>>();
  return {
    get: async (slot, name) => slots.get(slot)?.[name],
    async keepFirst(slot, name, value) {
      const kept = slots.get(slot) ?? {};
      const [oldest = slot] = slots.keys();
      if (slots.set(slot, kept).size > MOST_IN_MEMORY) slots.delete(oldest);
      const first = kept[name] ?? value;
      kept[name] = first;
      return first;
    },
  };
}

async function inIndexedDb(): Promise<DeviceStore> {
  await transact("readwrite", async (values) => {
    const old = IDBKeyRange.upperBound(Date.now() - KEPT_MS);
    for (const key of await resultOf(values.index("time").getAllKeys(old))) values.delete(key);
  });
  return {
    get: (slot, name) =>
      transact("readonly", async (values) => (await resultOf(values.get([slot, name])))?.value),
    keepFirst: (slot, name, value) =>
      transact("readwrite", async (values) => {
        const first = await resultOf(values.get([slot, name]));
        if (!first) values.add({ value, time: Date.now() }, [slot, name]);
        return first ? first.value : value;
      }),
  };
}

/** Each has a connection of its own, since a browser may close that of a sleeping page. */
async function transact<T>(
  mode: IDBTransactionMode,
  work: (values: IDBObjectStore) => Promise<T>,
): Promise<T> {
  const opening = indexedDB.open("kozyr.device", 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("values").createIndex("time", "time");
  const database = await resultOf(opening);
  const transaction = database.transaction("values", mode, { durability: "strict" });
  database.close(); // once the transaction is over
  const committed = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([work(transaction.objectStore("values")), committed]);
  return result;
}

function resultOf<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function inFolder(folder: string): Promise<DeviceStore> {
  // An import would make every bundler for browsers look for the module.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs/promises");
  if (!fs) throw new TypeError("The option `device` names a folder, which needs Node");
  await fs.mkdir(folder, { recursive: true, mode: 0o700 });
  for (const name of await fs.readdir(folder)) {
    if (!name.endsWith(".kozyr")) continue;
    const file = `${folder}/${name}`;
    const found = await fs.stat(file).catch(ignoring("ENOENT"));
    if (found && found.mtimeMs < Date.now() - KEPT_MS) await fs.rm(file, { force: true });
  }
  const fileOf = (slot: string, name: string) => `${folder}/${slot}.${name}.kozyr`;
  const read = async (file: string) => JSON.parse(await fs.readFile(file, "utf8"));
  return {
    needsPlainKeys: true,
    get: (slot, name) => read(fileOf(slot, name)).catch(ignoring("ENOENT")),
    async keepFirst(slot, name, value) {
      // A link appears whole or not at all, and never takes the place of an earlier one.
      const draft = fileOf(bytesToHex(randomBytes(16)), "draft");
      await fs.writeFile(draft, JSON.stringify(value), { mode: 0o600, flush: true });
      await fs.link(draft, fileOf(slot, name)).catch(ignoring("EEXIST"));
      await fs.rm(draft);
      return read(fileOf(slot, name));
    },
  };
}

function ignoring(code: string): (error: { code?: string }) => undefined {
  return (error) => {
    if (error.code !== code) throw error;
  };
}
