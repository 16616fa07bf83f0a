import type { KozyrError } from "./errors.js";
import { onWake } from "./waking.js";

const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 3_000;

/** The pauses between the attempts of one call. */
export class Backoff {
  #failures = 0;
  #giveUpAt = 0;

  constructor(
    private readonly retryForMs: number,
    private readonly signal?: AbortSignal,
  ) {}

  /** A stream that has made progress gets the whole time again. */
  reset(): void {
    this.#failures = 0;
  }

  /** Waits until the next attempt is due, or throws the error if the time for retries is up. */
  async pauseAfter(error: KozyrError): Promise<void> {
    if (this.#failures === 0) this.#giveUpAt = performance.now() + this.retryForMs;
    const ceiling = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** this.#failures++);
    const pause = (error.retryDelayMs ?? 0) + Math.random() * ceiling;
    if (performance.now() + pause > this.#giveUpAt) throw error;
    await sleep(pause, this.signal);
  }
}

/** It ends early when the page wakes. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const end = () => {
      clearTimeout(timer);
      stopListening();
      signal?.removeEventListener("abort", end);
      if (signal?.aborted) reject(signal.reason);
      else resolve();
    };
    const timer = setTimeout(end, ms);
    const stopListening = onWake(end);
    signal?.addEventListener("abort", end);
  });
}
