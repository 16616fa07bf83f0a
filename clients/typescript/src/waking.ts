/**
 * Calls the listener when a page comes back into view or its network changes, since its
 * connections may have died meanwhile, or be possible again. Gives the way to stop listening.
 */
export function onWake(listener: () => void): () => void {
  if (typeof document === "undefined") return () => {};
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const { connection } = navigator as { connection?: EventTarget };
  connection?.addEventListener("change", listener, options);
  addEventListener("online", listener, options);
  document.addEventListener("visibilitychange", () => document.hidden || listener(), options);
  return () => listening.abort();
}
