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
  const message = error instanceof Error ? error.message : String(error);
  const text = message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

export function ratingText(rating?: { value: number }): string {
  return RATING.format(rating?.value ?? 0);
}
