/**
 * The table as a Mini App. It speaks to Telegram's apps as Telegram's own script does, which the
 * page's security policy would not let it load.
 */

declare global {
  interface Window {
    TelegramWebviewProxy?: { postEvent(type: string, json: string): void };
  }
}

type Theme = Record<string, string | undefined>;

const KEY = "kozyr.telegram";

/** Telegram appends its parameters to the address. They leave it, as they sign the player in. */
function takeLaunch(): URLSearchParams {
  const at = location.hash.search(/[#?&]tgWebApp/);
  const given = at < 0 ? undefined : location.hash.slice(at + 1);
  if (given) {
    const data = new URLSearchParams(new URLSearchParams(given).get("tgWebAppData") ?? "");
    const start = data.get("start_param")?.replaceAll("_", "/");
    history.replaceState(null, "", start ? `#/${start}` : location.hash.slice(0, at) || "#/");
  }
  return new URLSearchParams(kept(given));
}

/** For a reload. A frame may have no storage. */
function kept(launch?: string): string | undefined {
  try {
    if (launch) sessionStorage.setItem(KEY, launch);
    return sessionStorage.getItem(KEY) ?? undefined;
  } catch {
    return launch;
  }
}

function parsed<T>(json: unknown): T | undefined {
  try {
    return JSON.parse(`${json}`) ?? undefined;
  } catch {
    return undefined;
  }
}

const launch = takeLaunch();
const initData = launch.get("tgWebAppData");
const user = parsed<{ language_code?: string }>(new URLSearchParams(initData ?? "").get("user"));

/** Absent outside Telegram, so that a link that was passed on signs nobody in as its sender. */
export const telegram =
  initData && (window.TelegramWebviewProxy || parent !== window)
    ? { initData, language: user?.language_code }
    : undefined;

/** The screen of this link, as the letters that a start parameter may have. */
export function startParameter(link: string): string {
  return link.slice(2).replaceAll("/", "_");
}

export function joinTelegram(): void {
  if (!telegram) return;
  const WebView = { receiveEvent };
  Object.assign(window, { Telegram: { WebView }, TelegramGameProxy: WebView });
  addEventListener("message", ({ source, data }) => {
    const event = source === parent && parsed<{ eventType: string; eventData?: object }>(data);
    if (event) receiveEvent(event.eventType, event.eventData);
  });
  const offerBack = () =>
    postEvent("web_app_setup_back_button", { is_visible: location.hash.length > 2 });
  addEventListener("hashchange", offerBack);
  wear(parsed(launch.get("tgWebAppThemeParams")) ?? {});
  if (parent !== window) postEvent("iframe_ready");
  postEvent("web_app_expand");
  // Dragging a card would close the app.
  postEvent("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  offerBack();
  postEvent("web_app_ready");
}

function postEvent(eventType: string, eventData = {}): void {
  const app = window.TelegramWebviewProxy;
  if (app) app.postEvent(eventType, JSON.stringify(eventData));
  else parent.postMessage(JSON.stringify({ eventType, eventData }), "*");
}

function receiveEvent(type: string, data?: { theme_params?: Theme }): void {
  if (type === "theme_changed" && data?.theme_params) {
    launch.set("tgWebAppThemeParams", JSON.stringify(data.theme_params));
    kept(`${launch}`);
    wear(data.theme_params);
  }
  if (type === "back_button_pressed") {
    const dialog = document.querySelector<HTMLDialogElement>("dialog[open]");
    if (dialog) dialog.close();
    else location.assign("#/");
  }
}

function wear(theme: Theme): void {
  if (!theme.bg_color || !theme.text_color) return;
  const { style, classList } = document.documentElement;
  const colours = {
    room: theme.secondary_bg_color ?? theme.bg_color,
    panel: theme.bg_color,
    ink: theme.text_color,
    accent: theme.button_color,
    "on-accent": theme.button_text_color,
  };
  for (const [name, colour = ""] of Object.entries(colours)) {
    style.setProperty(`--${name}`, CSS.supports("color", colour) ? colour : null);
  }
  const green = Number.parseInt(theme.bg_color.slice(3, 5), 16);
  style.colorScheme = green > 127 ? "light" : "dark";
  classList.add("telegram");
}
