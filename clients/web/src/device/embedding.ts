/**
 * The table in a platform's frame. The server's policy lets only the origins of --embed-origins
 * frame it, so the parent is trusted, whichever of them it is.
 */
import { isRefusal } from "@kozyr/client";
import { t } from "../language";
import { dismiss, tell } from "../ui/notices";
import { telegram } from "./telegram";

const COLOURS = ["room", "panel", "ink", "accent", "felt", "rail"];
const ASK_EVERY_MS = 2000;
const MOST_ASKS = 5;
const LONGEST_MESSAGE = 200;

const asked = new URLSearchParams(location.search);

export const isEmbedded = parent !== window && !telegram;

export const isGuest = !isEmbedded && !telegram;

/** The platform's page that holds the frame, or the Mini App's link, if one is named. */
export const platformPage =
  (!isGuest && asked.get("page")?.match(/^https?:\/\/[^#]+/)?.[0]) || undefined;

export function tellPlatform(message: { type: string; [field: string]: unknown }): void {
  if (isEmbedded) parent.postMessage(message, "*");
}

export function wearPlatformColours(): void {
  if (!isEmbedded) return;
  for (const name of COLOURS) {
    const colour = asked.get(name) ?? "";
    if (CSS.supports("color", colour))
      document.documentElement.style.setProperty(`--${name}`, colour);
  }
}

/** Asks the parent for a token of its player, and again in case it was not listening yet. */
export function platformToken(): Promise<string> {
  const done = new AbortController();
  let timer: ReturnType<typeof setTimeout>;
  return new Promise<string>((resolve, reject) => {
    const hear = ({ source, data }: MessageEvent) => {
      const isAnswer = source === parent && data?.type === "kozyr:token";
      if (isAnswer && typeof data.token === "string") resolve(data.token);
    };
    const ask = (left: number) => {
      if (left === 0) return reject(new Error(t.errors.noToken));
      tellPlatform({ type: "kozyr:token-wanted" });
      timer = setTimeout(ask, ASK_EVERY_MS, left - 1);
    };
    addEventListener("message", hear, { signal: done.signal });
    ask(MOST_ASKS);
  }).finally(() => {
    done.abort();
    clearTimeout(timer);
  });
}

/** Where an entry is for. */
export type Place = { pool: string } | { matchId: string } | { tournamentId: string };

/** Sits down. If that takes an entry and the page around the frame offers them, it asks for one. */
export async function withEntry<T>(
  place: Place,
  signal: AbortSignal,
  sit: () => Promise<T>,
): Promise<T> {
  try {
    return await sit();
  } catch (error) {
    if (!(isEmbedded && asked.has("entries") && isRefusal(error, "ENTRY_REQUIRED"))) throw error;
  }
  tell(t.stakes.awaited);
  await platformEntry(place, signal).finally(() => dismiss(t.stakes.awaited));
  return sit();
}

/** It may take long, since the platform can ask its player first. */
function platformEntry(place: Place, signal: AbortSignal): Promise<void> {
  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const done = new AbortController();
  return new Promise<void>((resolve, reject) => {
    const hear = ({ source, data }: MessageEvent) => {
      if (source !== parent || data?.type !== "kozyr:entry" || data.id !== id) return;
      if (data.granted) resolve();
      else reject(new Error(`${data.message || t.errors.noEntry}`.slice(0, LONGEST_MESSAGE)));
    };
    signal.throwIfAborted();
    const withdraw = () => {
      tellPlatform({ type: "kozyr:entry-unwanted", id });
      reject(signal.reason);
    };
    signal.addEventListener("abort", withdraw, { signal: done.signal });
    addEventListener("message", hear, { signal: done.signal });
    tellPlatform({ type: "kozyr:entry-wanted", id, ...place });
  }).finally(() => done.abort());
}
