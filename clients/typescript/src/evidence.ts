import { fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { type Receipt, ReceiptSchema } from "./gen/kozyr/v1/fairness_pb.js";

/** What a player has seen of a match, to which the server is held at its end. */
export class Evidence {
  /** In hex: the hash of the server's seed, as it was shown before the player joined. */
  seedHash?: string;
  /** In hex: the seed that the player added. One who leaves before the start takes it along. */
  seed?: string;
  readonly receipts: Receipt[] = [];

  /** Reads what `JSON.stringify(evidence)` wrote. */
  static parse(json: string): Evidence {
    const saved: { seedHash?: string; seed?: string; receipts: JsonValue[] } = JSON.parse(json);
    const evidence = Object.assign(new Evidence(), { seedHash: saved.seedHash, seed: saved.seed });
    for (const receipt of saved.receipts) evidence.keep(fromJson(ReceiptSchema, receipt));
    return evidence;
  }

  /** Two receipts that disagree about one version are both kept: they prove a fork. */
  keep(receipt: Receipt): void {
    const same = ({ version, hash }: Receipt) =>
      version === receipt.version && String(hash) === String(receipt.hash);
    if (!this.receipts.some(same)) this.receipts.push(receipt);
  }

  toJSON(): object {
    const receipts = this.receipts.map((receipt) => toJson(ReceiptSchema, receipt));
    return { seedHash: this.seedHash, seed: this.seed, receipts };
  }
}
