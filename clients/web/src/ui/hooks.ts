import { Code, KozyrError } from "@kozyr/client";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { sentenceOf } from "./text";

const AGAIN_AFTER_MS = 2000;

/**
 * Runs a task for as long as the component is shown with these inputs, and gives its error. While
 * the server is away, it keeps trying.
 */
export function useTask(
  task: (signal: AbortSignal) => Promise<void>,
  inputs: unknown[],
): string | undefined {
  const [error, setError] = useState<string>();
  useEffect(() => {
    const control = new AbortController();
    const attempt = async () => {
      if (control.signal.aborted) return;
      try {
        await task(control.signal);
        if (!control.signal.aborted) setError(undefined);
      } catch (error) {
        if (control.signal.aborted) return;
        setError(sentenceOf(error));
        if (isOutage(error)) setTimeout(attempt, AGAIN_AFTER_MS);
      }
    };
    setError(undefined);
    void attempt();
    return () => control.abort();
  }, inputs);
  return error;
}

function isOutage(error: unknown): boolean {
  const codes = [Code.Unavailable, Code.DeadlineExceeded];
  return error instanceof KozyrError && codes.includes(error.code);
}

/** Loads a value. While it is loaded anew, the last one stays. */
export function useLoaded<T>(
  load: (signal: AbortSignal) => Promise<T>,
  inputs: unknown[],
): { value?: T; error?: string } {
  const [value, setValue] = useState<T>();
  const error = useTask(async (signal) => {
    const loaded = await load(signal);
    if (!signal.aborted) setValue(() => loaded);
  }, inputs);
  return { value, error };
}

/** A number that rises every so often while the page is in view. */
export function useTicks(everyMs: number): number {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || setTicks((ticks) => ticks + 1), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return ticks;
}

export interface Action {
  /** Does nothing while an earlier action is under way. The signal ends with the component. */
  run(action: (signal: AbortSignal) => Promise<unknown>): void;
  busy: boolean;
  error?: string;
  dismiss(): void;
}

export function useAction(): Action {
  const running = useRef(false);
  const [shown] = useState(() => new AbortController());
  useEffect(() => () => shown.abort(), []);
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  return {
    ...state,
    dismiss: () => setState({ busy: running.current }),
    async run(action) {
      if (running.current) return;
      running.current = true;
      setState({ busy: true });
      const error = await action(shown.signal).then(() => undefined, sentenceOf);
      running.current = false;
      setState({ busy: false, error });
    },
  };
}

/**
 * Handles plain keys anywhere on the page but in a field or a dialog. True means "handled".
 * A letter of another alphabet comes as the Latin one in its place, and only arrows repeat.
 */
export function useKeys(handle: (key: string, target: Element) => boolean): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const target = event.target as Element;
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (target.closest("input, select, textarea, dialog")) return;
      const latin = /^\P{ASCII}$/u.test(event.key) && event.code.match(/^Key(.)$/)?.[1];
      const isHeld = event.repeat && !/^(Arrow|Tab)/.test(event.key);
      if (isHeld || handle(latin || event.key, target)) event.preventDefault();
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  });
}
