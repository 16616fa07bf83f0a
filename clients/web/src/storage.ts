/**
 * localStorage throws where it is full or switched off, as it often is in another site's frame.
 * The page then remembers for as long as it is open.
 */
const unstored = new Map<string, unknown>();

export function recall<T>(key: string): T | undefined {
  if (unstored.has(key)) return unstored.get(key) as T;
  try {
    return JSON.parse(localStorage.getItem(`kozyr.${key}`) ?? "") as T;
  } catch {
    return undefined;
  }
}

/** False means that the value will not outlast the page. */
export function remember(key: string, value: unknown): boolean {
  try {
    localStorage.setItem(`kozyr.${key}`, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}
