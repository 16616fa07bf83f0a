/** Why a check fails, and at which entry if one is to blame. */
export class Fault extends Error {
  constructor(
    message: string,
    readonly entry?: number,
  ) {
    super(entry === undefined ? message : `Entry ${entry}: ${message}`);
  }
}

export function must(condition: unknown, complaint: string, entry?: number): asserts condition {
  if (!condition) throw new Fault(complaint, entry);
}

/** A record's own text, made short and safe to print. */
export function quoted(text: string): string {
  const short = text.length > 60 ? `${text.slice(0, 60)}…` : text;
  return `"${short.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, "\uFFFD")}"`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
