import { useState } from "preact/hooks";
import { t } from "../language";
import { useTask } from "./hooks";
import { Problem } from "./page";

type Load<T> = (pageToken: string, signal: AbortSignal) => Promise<[items: T[], next: string]>;

/** A list that grows by a page at a time, and what goes under it. */
export function usePaged<T>(load: Load<T>, whenEmpty: string) {
  const [token, setToken] = useState("");
  const [loaded, setLoaded] = useState<{ items: T[]; next: string }>();
  const error = useTask(
    async (signal) => {
      let [page, next] = await load(token, signal);
      // The server looks at only so many rows for a page, so an empty one need not be the last.
      while (page.length === 0 && next) [page, next] = await load(next, signal);
      setLoaded((last) => ({ items: [...(last?.items ?? []), ...page], next }));
    },
    [token],
  );
  const footer = (
    <>
      <Problem text={error} />
      {!loaded && !error && <p class="loading">{t.common.loading}</p>}
      {loaded?.items.length === 0 && <p>{whenEmpty}</p>}
      {loaded?.next && (
        <button type="button" onClick={() => setToken(loaded.next)}>
          {t.common.showMore}
        </button>
      )}
    </>
  );
  return { items: loaded?.items ?? [], footer };
}
