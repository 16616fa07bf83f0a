/** localStorage throws where it is switched off or full. The page then forgets, but works. */
export function recall<T>(key: string): T | undefined {
  try {
    return JSON.parse(localStorage.getItem(`kozyr.${key}`) ?? "") as T;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`kozyr.${key}`, JSON.stringify(value));
  } catch {}
}
