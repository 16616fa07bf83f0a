import { CannotSignError, CommitmentError, KozyrError, timestampDate } from "@kozyr/client";
import { t } from "../language";

const RATING = new Intl.NumberFormat(t.locale, {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});
const PERCENT = new Intl.NumberFormat(t.locale, { style: "percent" });
const TIME = new Intl.DateTimeFormat(t.locale, { dateStyle: "medium", timeStyle: "short" });

export function timeText(time: Parameters<typeof timestampDate>[0]): string {
  return TIME.format(timestampDate(time));
}

export function percentText(share: number): string {
  return PERCENT.format(share);
}

export function ratingText(rating?: { value: number }): string {
  return RATING.format(rating?.value ?? 0);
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
  const own = t.errors.refusals[reason];
  if (own) return typeof own === "string" ? own : own(metadata);
  const { field = "" } = metadata;
  return t.errors.otherRefusal(message.replace(field, field.replaceAll("_", " ")), reason);
}
