import type { Frame } from "./frames";
import { prefersStillness } from "./motion";

/** With more frames than this waiting, as after a lost connection, the table skips ahead. */
const MOST_WAITING = 16;

export function holdMs({ kind }: Frame): number {
  if (kind === "settled") return prefersStillness() ? 0 : 380;
  return kind === "played" ? 850 : 3200;
}

/** Shows frames no faster than the eye can follow, however fast they come. */
export class Pacer {
  #waiting: Frame[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly show: (frame: Frame) => void,
    private readonly leastHoldMs = 0,
  ) {}

  add(frames: Frame[]): void {
    this.#waiting.push(...frames);
    if (this.#waiting.length > MOST_WAITING || document.hidden) {
      this.#waiting = this.#waiting.slice(-1);
    }
    // A page in the background may get its timers a minute late, and the player's turn with them.
    if (document.hidden) this.stop();
    if (this.#timer === undefined) this.#next();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #next(): void {
    const frame = this.#waiting.shift();
    this.#timer =
      frame && setTimeout(() => this.#next(), Math.max(holdMs(frame), this.leastHoldMs));
    if (frame) this.show(frame);
  }
}
