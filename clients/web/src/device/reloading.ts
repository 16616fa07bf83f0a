const PAUSE_MS = 2000;
const MOST_RELOADS = 10;

/**
 * For a part of the page that did not load, because the server was away or has another release by
 * now. A browser never asks again for a module that has failed.
 */
export async function reloadOnceServed(error: unknown, signal?: AbortSignal): Promise<void> {
  const reloads = Number(history.state?.reloads ?? 0);
  if (reloads >= MOST_RELOADS) throw error;
  const isServed = () =>
    fetch("table.js", { method: "HEAD", cache: "no-store" }).then(
      ({ ok }) => ok,
      () => false,
    );
  do await new Promise((wake) => setTimeout(wake, PAUSE_MS));
  while (!(await isServed()));
  if (signal?.aborted) return;
  history.replaceState({ reloads: reloads + 1 }, "");
  location.reload();
}
