const QUIET_MS = 2_500; // a little longer than between two heartbeats
const ANSWER_STEPS = 2;
/** After a connection was given up, so that a network that is only slow gets through. */
const LONG_ANSWER_STEPS = 8;
/** Counting steps does not blame the node for this program's own stalls. */
const STEP_MS = 1_000;

export interface Monitor {
  /** Takes note of a sign of life. */
  heard(): void;
  /** Asks for a sign of life now, unless it has asked already. */
  check(): void;
  stop(): void;
}

/** Tells which of the connections to one node have died in silence. */
export class Liveness {
  #steps = ANSWER_STEPS;

  /** After a silence, `probe` asks for a sign of life. If none comes, `giveUp` is called. */
  monitor(probe: () => void, giveUp: () => void): Monitor {
    let timer: ReturnType<typeof setTimeout>;
    let [stopped, asked] = [false, false];
    const wait = (steps: number) => {
      if (steps) {
        timer = setTimeout(() => wait(steps - 1), STEP_MS);
      } else {
        this.#steps = LONG_ANSWER_STEPS;
        giveUp();
      }
    };
    const ask = (steps: number) => {
      asked = true;
      wait(steps);
      probe();
    };
    const begin = (steps: number) => {
      asked = false;
      timer = setTimeout(() => ask(steps), QUIET_MS);
    };
    begin(this.#steps);
    return {
      heard: () => {
        this.#steps = ANSWER_STEPS;
        clearTimeout(timer);
        if (!stopped) begin(this.#steps);
      },
      check: () => {
        if (stopped || asked) return;
        clearTimeout(timer);
        ask(this.#steps);
      },
      stop: () => {
        stopped = true;
        clearTimeout(timer);
      },
    };
  }
}
