import { CannotSignError, CommitmentError, KozyrError, timestampDate } from "@kozyr/client";
import { isGuest } from "../device/embedding";
import { isConsole, t } from "../language";

const RATING = new Intl.NumberFormat(t.locale, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});
const PERCENT = new Intl.NumberFormat(t.locale, { style: "percent" });
const TIME = new Intl.DateTimeFormat(t.locale, {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: isConsole ? "UTC" : undefined,
});

export function timeText(time: Parameters<typeof timestampDate>[0]): string {
  return TIME.format(timestampDate(time)) + (isConsole ? " UTC" : "");
}

export function percentText(share: number): string {
  return PERCENT.format(share);
}

export function ratingText(rating?: { value: number }): string {
  return RATING.format(rating?.value ?? 0);
}

const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Somebody else's words, in a form that can neither reorder nor cover what stands beside them. */
export function contained(text: string): string {
  const calm = text
    .replace(/[\u202a-\u202e\u2066-\u2069]/g, "")
    .replace(/((?:\p{M}\p{Cf}*){3})[\p{M}\p{Cf}]+/gu, "$1");
  return RIGHT_TO_LEFT.test(calm) ? `\u2068${calm}\u2069` : calm;
}

/** The server counts bytes, which mean nothing to a player. This says how much has to go. */
export function excessOf(text: string, bytes: number): string | undefined {
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(bytes));
  return read < text.length ? t.errors.excess([...text.slice(read)].length) : undefined;
}

/** What went wrong, in the player's language. */
export function sentenceOf(error: unknown): string {
  let message = error instanceof Error ? error.message : String(error);
  if (error instanceof CommitmentError) message = t.errors.commitment;
  if (error instanceof CannotSignError) message = t.errors.cannotSign;
  if (error instanceof KozyrError) message = aboutField(error) ?? aboutReason(error);
  const text = message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** The server's sentence about a field is for programmers. */
function aboutField({ reason, metadata: { field = "" } }: KozyrError): string | undefined {
  const isLong = reason === "FIELD_TOO_LARGE";
  if (field === "display_name") return isLong ? t.errors.longName : t.errors.badName;
  if (field === "text") return isLong ? t.errors.longText : t.errors.badText;
  if (field === "recovery_code" || reason === "RECOVERY_CODE_INVALID") {
    return t.errors.badRecoveryCode;
  }
  const isAddress = reason === "MATCH_NOT_FOUND" || ["match_id", "invite_code"].includes(field);
  return isAddress ? t.errors.noMatch : undefined;
}

function aboutReason({ reason, metadata, message }: KozyrError): string {
  if (!reason) return t.errors.noServer;
  if (reason === "TOKEN_INVALID" && isGuest && !isConsole) return t.errors.guestMoved;
  const own = t.errors.refusals[reason];
  if (own) return typeof own === "string" ? own : own(metadata);
  const { field = "" } = metadata;
  return t.errors.otherRefusal(message.replace(field, field.replaceAll("_", " ")), reason);
}
