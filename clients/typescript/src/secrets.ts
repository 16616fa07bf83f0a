import { fromJson, toJson } from "@bufbuild/protobuf";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, randomBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import type { DeviceStore, Kept } from "./device.js";
import { CannotSignError } from "./errors.js";
import { type Receipt, ReceiptSchema } from "./gen/kozyr/v1/fairness_pb.js";

const ECDSA = { name: "ECDSA", namedCurve: "P-256", hash: "SHA-256" };

export type Secrets = Kept["secrets"];

/** Whether signed play is possible here. A browser has WebCrypto only on a secure page. */
export function canSign(): boolean {
  return !!globalThis.crypto?.subtle;
}

export async function sign({ privateKey }: Secrets, statement: Uint8Array): Promise<Uint8Array> {
  const key =
    privateKey instanceof CryptoKey
      ? privateKey
      : await crypto.subtle.importKey("jwk", privateKey, ECDSA, false, ["sign"]);
  return new Uint8Array(await crypto.subtle.sign(ECDSA, key, new Uint8Array(statement)));
}

/** What this device keeps of one seat. Each match has its own key, so that none links two. */
export class SeatStore {
  readonly #slot: string;

  constructor(
    private readonly store: () => Promise<DeviceStore>,
    matchId: string,
    actingFor = "",
  ) {
    this.#slot = bytesToHex(sha256(utf8ToBytes(`${matchId}\0${actingFor}`)));
  }

  async get<Name extends keyof Kept>(name: Name): Promise<Kept[Name] | undefined> {
    return (await this.store()).get(this.#slot, name);
  }

  async keepFirst<Name extends keyof Kept>(name: Name, value: Kept[Name]): Promise<Kept[Name]> {
    return (await this.store()).keepFirst(this.#slot, name, value);
  }

  /** Makes them if there are none yet. */
  async secrets(): Promise<Secrets> {
    if (!canSign()) throw new CannotSignError();
    const { subtle } = crypto;
    const { needsPlainKeys = false } = await this.store();
    const pair = await subtle.generateKey(ECDSA, needsPlainKeys, ["sign"]);
    return this.keepFirst("secrets", {
      privateKey: needsPlainKeys ? await subtle.exportKey("jwk", pair.privateKey) : pair.privateKey,
      publicKey: bytesToHex(new Uint8Array(await subtle.exportKey("raw", pair.publicKey))),
      seed: bytesToHex(randomBytes(32)),
    });
  }

  async lock(): Promise<Receipt | undefined> {
    const kept = await this.get("lock");
    return kept ? fromJson(ReceiptSchema, kept) : undefined;
  }

  async lockTo(receipt: Receipt): Promise<Receipt> {
    return fromJson(ReceiptSchema, await this.keepFirst("lock", toJson(ReceiptSchema, receipt)));
  }
}
