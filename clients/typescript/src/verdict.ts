import type { Evidence } from "./evidence.js";
import { type Check, type Verification, verifyRecord } from "./verify/index.js";

/** A record's verification, with the checks that only a player of the match can make. */
export interface Verdict extends Omit<Verification, "checks"> {
  checks: (Omit<Check, "name"> & { name: Check["name"] | "match" | "own seed" })[];
  /** The record that was checked. */
  record: string;
}

export async function judge(
  matchId: string,
  record: string,
  keys: Uint8Array[],
  { seed, seedHash, receipts }: Evidence,
): Promise<Verdict> {
  const found = await verifyRecord(record, { keys, receipts });
  const checks: Verdict["checks"] = [...found.checks];
  if (found.verified && found.matchId !== matchId) {
    checks.push({ name: "match", ok: false, detail: "The record is that of another match" });
  } else if (found.verified && seed) {
    let fault: string | undefined;
    if (!found.seatSeeds?.includes(seed)) fault = "Your own seed is not in the shuffle";
    if (found.seedHash !== seedHash) fault = "The server changed its seed after you had joined";
    const detail = fault ?? "Your own seed is in the shuffle, and the server's was fixed before it";
    checks.push({ name: "own seed", ok: !fault, detail });
  }
  return { ...found, verified: checks.every(({ ok }) => ok), checks, record };
}
