import { telegram } from "../device/telegram";
import { recall, remember } from "../storage";
import type english from "./texts/en";

export type Texts = typeof english;

/** The build lists the files in `texts`, so a new language needs no line here. */
declare const LANGUAGE_CODES: string;

const CODES = LANGUAGE_CODES.split(" ");

/** It is in English only. */
export const isConsole = "console" in document.documentElement.dataset;

function chosen(): string {
  const wishes = [
    isConsole ? "en" : undefined,
    recall<string>("language"),
    new URLSearchParams(location.search).get("lang"),
    ...[telegram?.language, ...navigator.languages].flatMap((tag) => [tag, tag?.split("-")[0]]),
  ];
  return wishes.find((code) => CODES.includes(code ?? "")) ?? "en";
}

export const language = chosen();
document.documentElement.lang = language;

/** Every word of the page, in the player's language. */
export const t = (await import(`./texts/${language}.ts`)).default as Texts;

/** Each language's code, and its own name for itself. */
export const LANGUAGES = CODES.map((code): [string, string] => {
  const name = new Intl.DisplayNames(code, { type: "language" }).of(code) ?? code;
  return [code, name.charAt(0).toLocaleUpperCase(code) + name.slice(1)];
});

export function switchLanguage(code: string): void {
  const address = new URL(location.href);
  // Where nothing can be stored, the address has to carry it.
  if (!remember("language", code)) address.searchParams.set("lang", code);
  history.replaceState(null, "", address);
  location.reload();
}
