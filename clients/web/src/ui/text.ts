import { KozyrError } from "@kozyr/client";

const LIST = new Intl.ListFormat("en-GB");
const RATING = new Intl.NumberFormat("en-GB", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Such as "Ann, Boris and Vera". */
export function listed(items: string[]): string {
  return LIST.format(items);
}

export function sentenceOf(error: unknown): string {
  if (error instanceof KozyrError && !error.reason) return "The server cannot be reached.";
  const message = plainWords(error) ?? (error instanceof Error ? error.message : String(error));
  const text = message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** The server's sentence about a field is for programmers. */
function plainWords(error: unknown): string | undefined {
  if (!(error instanceof KozyrError)) return undefined;
  const { reason, metadata } = error;
  if (metadata.field === "display_name") {
    return reason === "FIELD_TOO_LARGE" ? "That name is too long" : "That name cannot be used";
  }
  if (reason === "MATCH_NOT_FOUND" || ["match_id", "invite_code"].includes(metadata.field ?? "")) {
    return "There is no match at this address. Check that you have the whole link";
  }
  return (
    metadata.field && error.message.replace(metadata.field, metadata.field.replaceAll("_", " "))
  );
}

export function ratingText(rating?: { value: number }): string {
  return RATING.format(rating?.value ?? 0);
}
