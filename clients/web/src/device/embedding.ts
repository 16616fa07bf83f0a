/**
 * The table in a platform's frame. The server's policy lets only the origins of --embed-origins
 * frame it, so the parent is trusted, whichever of them it is.
 */
import { t } from "../language";

const COLOURS = ["room", "panel", "ink", "accent", "felt", "rail"];
const ASK_EVERY_MS = 2000;
const MOST_ASKS = 5;

const asked = new URLSearchParams(location.search);

export const isEmbedded = parent !== window;

/** The platform's page that holds the frame, if it has named one. */
export const platformPage =
  (isEmbedded && asked.get("page")?.match(/^https?:\/\/[^#]+/)?.[0]) || undefined;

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
