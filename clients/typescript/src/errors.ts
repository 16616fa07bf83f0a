import { durationMs } from "@bufbuild/protobuf/wkt";
import { Code, type ConnectError } from "@connectrpc/connect";
import { ErrorInfoSchema, RetryInfoSchema } from "./gen/google/rpc/error_details_pb.js";
import type { Reason, Refusal } from "./gen/kozyr/v1/errors_pb.js";

/** A reason of errors.proto, such as "NOT_YOUR_TURN". A newer server may add others. */
export type ReasonName = Exclude<keyof typeof Reason, "UNSPECIFIED">;

/** A call that was refused, or got no answer. Its message is a sentence for a person. */
export class KozyrError extends Error {
  override readonly name = "KozyrError";

  constructor(
    message: string,
    /** The gRPC status. */
    readonly code: Code,
    /** Why the server refused. Undefined if it never answered. */
    readonly reason?: ReasonName,
    /** The sentence's values, so that an app can translate it. */
    readonly metadata: Readonly<Record<string, string>> = {},
    /** How long the server asks the caller to wait before trying again. */
    readonly retryDelayMs?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The server's commitment to its shuffle does not hold, so the client does not go on. */
export class CommitmentError extends Error {
  override readonly name = "CommitmentError";
}

/** The table has signed play, and there is no WebCrypto here. */
export class CannotSignError extends Error {
  override readonly name = "CannotSignError";

  constructor() {
    super("Signed play needs WebCrypto, which a browser offers only over HTTPS or on localhost");
  }
}

const RACES: ReasonName[] = [
  "STALE_MOVE",
  "MATCH_OVER",
  "NOT_YOUR_TURN",
  "MOVE_NOT_ALLOWED",
  "CARD_NOT_HELD",
  "NO_SUCH_TARGET",
  "TOO_MANY_CARDS",
];

/** Whether a move that had been legal may have been refused because another seat moved first. */
export function lostRace(error: unknown): error is KozyrError {
  return isRefusal(error, ...RACES);
}

/** Whether the server refused for one of these reasons. */
export function isRefusal(error: unknown, ...reasons: ReasonName[]): boolean {
  return error instanceof KozyrError && reasons.some((reason) => reason === error.reason);
}

/** Every message field is optional in protobuf, even those that the server always fills in. */
export function given<T>(field: T | undefined): T {
  if (field === undefined) throw new TypeError("The server's answer lacks a field");
  return field;
}

export function fromConnect(cause: ConnectError, address: string): KozyrError {
  const info = cause.findDetails(ErrorInfoSchema).find(({ domain }) => domain === "kozyr");
  const delay = cause.findDetails(RetryInfoSchema)[0]?.retryDelay;
  const delayMs = delay && durationMs(delay);
  if (info) {
    const reason = info.reason as ReasonName;
    return new KozyrError(cause.rawMessage, cause.code, reason, info.metadata, delayMs, { cause });
  }
  const code = isCut(cause) ? Code.Unavailable : cause.code;
  const message = `The call to ${address} failed: ${rootCause(cause)}`;
  return new KozyrError(message, code, undefined, {}, delayMs, { cause });
}

export function fromRefusal({ message, code, reason, metadata, retryDelay }: Refusal): KozyrError {
  const delayMs = retryDelay && durationMs(retryDelay);
  return new KozyrError(message, code, reason as ReasonName, metadata, delayMs);
}

export function isTransient(error: KozyrError): boolean {
  return (
    error.code === Code.Unavailable ||
    error.code === Code.DeadlineExceeded ||
    error.retryDelayMs !== undefined
  );
}

/** Connect has no one code for a broken connection: it depends on the byte at which it broke. */
function isCut(error: ConnectError): boolean {
  return (
    error.code === Code.Unknown ||
    error.code === Code.Canceled ||
    /premature end|incomplete envelope|promised \d+ bytes/.test(error.rawMessage)
  );
}

function rootCause(error: ConnectError): string {
  let message = error.rawMessage;
  for (let cause = error.cause; cause instanceof Error; cause = cause.cause) {
    message = cause.message || message;
  }
  return message;
}
