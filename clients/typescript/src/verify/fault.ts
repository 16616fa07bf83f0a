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

const ESCAPES: Record<string, string> = { "\t": "\\t", "\n": "\\n", "\r": "\\r" };

/** A record's own text, made short and safe to print, just as `kozyr verify` does it. */
export function quoted(text: string): string {
  const start = /^.{60}(?=.)/su.exec(text)?.[0];
  const short = start ? `${start}…` : text;
  return `"${short.replace(/(?! )[\p{C}\p{Z}]/gu, escaped)}"`;
}

function escaped(letter: string): string {
  const hex = (letter.codePointAt(0) as number).toString(16);
  const [mark, digits] = hex.length <= 2 ? ["x", 2] : hex.length <= 4 ? ["u", 4] : ["U", 8];
  return ESCAPES[letter] ?? `\\${mark}${hex.padStart(digits, "0")}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}
