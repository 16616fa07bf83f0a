import { bytesToHex } from "@noble/hashes/utils.js";
import type { Evidence } from "./evidence.js";
import type { Receipt } from "./gen/kozyr/v1/fairness_pb.js";
import { Cause } from "./gen/kozyr/v1/match_pb.js";
import type { History } from "./verify/history.js";
import { type Check, examine, type Verification } from "./verify/index.js";
import type { Players } from "./verify/players.js";

/** A record's verification, with the checks that only a player of the match can make. */
export interface Verdict extends Omit<Verification, "checks"> {
  checks: (Omit<Check, "name"> & { name: Check["name"] | "match" | "own key" | "own seed" })[];
  /** The record that was checked. */
  record: string;
}

/** What a device did in a match with signed play. The key and the seed are in hex. */
export interface OwnDevice {
  playerId: string;
  /** Whether the server said before the start that the seat had this key. */
  wasSeated: boolean;
  publicKey: string;
  seed: string;
  /** The receipt for which it revealed the seed, if it did. */
  lock?: Receipt;
}

type OwnCheck = Verdict["checks"][number];

const SEED_IS_MISSING = "Your own seed is not in the shuffle";
const SEED_IS_IN = "Your own seed is in the shuffle, and the server's was fixed before it";

export function judge(
  matchId: string,
  record: string,
  keys: Uint8Array[],
  { seed, seedHash, receipts }: Evidence,
  device: OwnDevice | undefined,
): Verdict {
  const kept = new Map([device?.lock ?? [], receipts].flat().map((r) => [String(r.signature), r]));
  const { report, history, players } = examine(record, { keys, receipts: [...kept.values()] });
  const checks: OwnCheck[] = [...report.checks];
  if (history && report.matchId !== matchId) {
    checks.push({ name: "match", ok: false, detail: "The record is that of another match" });
  } else if (history && device) {
    checks.push(ownKey(device, history, players));
    if (device.lock) checks.push(revealedSeed(device, history));
  } else if (history && seed) {
    let fault: string | undefined;
    if (!report.seatSeeds?.includes(seed)) fault = SEED_IS_MISSING;
    if (report.seedHash !== seedHash) fault = "The server changed its seed after you had joined";
    checks.push({ name: "own seed", ok: !fault, detail: fault ?? SEED_IS_IN });
  }
  return { ...report, verified: checks.every(({ ok }) => ok), checks, record };
}

/** What the seat's key signed is the player's own, so long as that key is. */
function ownKey(device: OwnDevice, { started }: History, players: Players | undefined): OwnCheck {
  const name = "own key";
  const failed = (detail: string, entry?: number): OwnCheck => ({ name, ok: false, detail, entry });
  const isOwn = ({ playerId }: { playerId: string }) => playerId === device.playerId;
  const keys = players?.keys.filter(isOwn) ?? [];
  // Only the log says since when, because a server could name a later version to hide moves.
  const first = keys.find((key) => bytesToHex(key.publicKey) === device.publicKey);
  if (!first) return failed("The record never gives your seat this device's key");
  if (device.wasSeated && started && started.version <= first.version) {
    const detail = "You sat down before the start, but your seat got this device's key after it";
    return failed(detail, first.version);
  }
  const other = keys
    .slice(keys.indexOf(first))
    .find((key) => bytesToHex(key.publicKey) !== device.publicKey);
  if (other) {
    const detail = "Your seat got a key that is not this device's, so somebody else could move";
    return failed(detail, other.version);
  }
  const unsigned = players?.unsignedPlays.find((p) => isOwn(p) && p.version >= first.version);
  if (unsigned) return failed("A move was made for you that you did not sign", unsigned.version);
  return { name, ok: true, detail: `This device held your seat from version ${first.version} on` };
}

/** The lock's receipt shows that the server's seed was fixed before this one was sent. */
function revealedSeed({ playerId, seed }: OwnDevice, { started, ended, seats }: History): OwnCheck {
  const name = "own seed";
  if (started) {
    const ok = seats.some((seat) => seat.playerId === playerId && bytesToHex(seat.seed) === seed);
    return { name, ok, detail: ok ? SEED_IS_IN : SEED_IS_MISSING };
  }
  const { cause, playerIds = [], absentPlayerIds = [] } = ended?.result ?? {};
  const blamed = [...absentPlayerIds, ...(cause === Cause.SEED_WITHHELD ? playerIds : [])];
  const ok = !blamed.includes(playerId);
  const detail = `The record ${ok ? "does not say" : "says"} that you withheld the seed which you sent`;
  return { name, ok, detail };
}
