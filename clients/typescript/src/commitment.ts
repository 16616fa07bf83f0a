import { equals, fromBinary } from "@bufbuild/protobuf";
import { ed25519 } from "@noble/curves/ed25519.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";
import { CommitmentError } from "./errors.js";
import type { Commitment, Receipt } from "./gen/kozyr/v1/fairness_pb.js";
import type { Match } from "./gen/kozyr/v1/match_pb.js";
import { SettingsSchema } from "./gen/kozyr/v1/settings_pb.js";
import * as formulas from "./verify/formulas.js";

/** Gives the match's commitment, if one of these keys signed it over the settings that are shown. */
export function checkCommitment(match: Match, keys: readonly Uint8Array[]): Commitment {
  const { commitment, settings } = match;
  if (!commitment || !settings) throw new CommitmentError("The match has no commitment");
  const key = keys.find((key) => bytesToHex(sha256(key)).slice(0, 16) === commitment.keyId);
  if (!key) throw new CommitmentError("The commitment is signed by a key that is not trusted");
  if (!isSigned(match.matchId, commitment, key)) {
    throw new CommitmentError("The commitment's signature is wrong");
  }
  if (!equals(SettingsSchema, fromBinary(SettingsSchema, commitment.settings), settings)) {
    throw new CommitmentError("The match's settings are not those that were signed");
  }
  return commitment;
}

/** Throws unless one of these keys signed the receipt for this match. */
export function checkReceipt(matchId: string, receipt: Receipt, keys: readonly Uint8Array[]): void {
  const key = keys.find((key) => formulas.keyIdOf(key) === receipt.keyId);
  if (!key) throw new CommitmentError("The receipt is signed by a key that is not trusted");
  const statement = formulas.headStatement(hexToBytes(matchId), receipt.version, receipt.hash);
  if (receipt.matchId !== matchId || !formulas.isSigned(statement, receipt.signature, key)) {
    throw new CommitmentError("The receipt's signature is wrong");
  }
}

function isSigned(matchId: string, commitment: Commitment, key: Uint8Array): boolean {
  try {
    const statement = concatBytes(
      utf8ToBytes("kozyr/v1/commitment\0"),
      hexToBytes(matchId),
      commitment.seedHash,
      sha256(commitment.settings),
    );
    return ed25519.verify(commitment.signature, statement, key, { zip215: false });
  } catch {
    return false;
  }
}
