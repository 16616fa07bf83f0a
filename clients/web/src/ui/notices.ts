/** Things that the player is told once, on whichever page they are. */
import { useEffect, useState } from "preact/hooks";

let notices: string[] = [];
const readers = new Set<(notices: string[]) => void>();

function show(changed: string[]): void {
  notices = changed;
  for (const reader of readers) reader(notices);
}

export function tell(notice: string): void {
  if (!notices.includes(notice)) show([...notices, notice]);
}

export function dismiss(notice: string): void {
  show(notices.filter((other) => other !== notice));
}

export function useNotices(): string[] {
  const [shown, read] = useState(notices);
  useEffect(() => {
    readers.add(read);
    read(notices);
    return () => readers.delete(read);
  }, []);
  return shown;
}
