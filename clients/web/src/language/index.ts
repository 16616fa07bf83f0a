import { recall, remember } from "../storage";
import type english from "./texts/en";

export type Texts = typeof english;

/** The build lists the files in `texts`, so a new language needs no line here. */
declare const LANGUAGE_CODES: string;

const CODES = LANGUAGE_CODES.split(" ");

function chosen(): string {
  const wishes = [
    document.documentElement.dataset.onlyLanguage,
    recall<string>("language"),
    new URLSearchParams(location.search).get("lang"),
    ...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]),
  ];
  return wishes.find((code) => CODES.includes(code ?? "")) ?? "en";
}

const textsOf = async (code: string): Promise<Texts> =>
  (await import(`./texts/${code}.ts`)).default;

export const language = chosen();
document.documentElement.lang = language;

/** Every word of the page, in the player's language. */
export const t = await textsOf(language);

/** Each language's code, and its own name for itself. */
export const LANGUAGES = await Promise.all(
  CODES.map(async (code): Promise<[string, string]> => [code, (await textsOf(code)).name]),
);

export function switchLanguage(code: string): void {
  const address = new URL(location.href);
  // Where nothing can be stored, the address has to carry it.
  if (!remember("language", code)) address.searchParams.set("lang", code);
  history.replaceState(null, "", address);
  location.reload();
}
