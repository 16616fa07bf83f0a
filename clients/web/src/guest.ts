/**
 * The guest that this browser is. The server keeps a copy of their token in a cookie, since Safari
 * deletes a script's storage after a week without a visit, and gives a Home Screen app only cookies.
 */
import { Client, Code, type Credentials, KozyrError } from "@kozyr/client";
import { t } from "./language";
import { links } from "./routes";
import { recall, remember } from "./storage";
import { tell } from "./ui/notices";

type Options = { server: string; retryForMs: number };

const COOKIE = location.protocol === "https:" ? "guest/token?secure" : "guest/token";

export async function guestTokens(options: Options) {
  const credentials = await credentialsFrom(new Client(options));
  const { accessToken: token, refreshToken } = credentials as Credentials;
  await keep(refreshToken);
  // A browser is one guest, so when another tab has used a recovery code, this one follows.
  addEventListener("storage", ({ key }) => {
    if (key === "kozyr.guest" && recall("guest") !== refreshToken) location.reload();
  });
  return { token, refreshToken };
}

/** Comes back as the guest that this browser was, or else makes a new one. */
async function credentialsFrom({ players }: Client): Promise<Credentials | undefined> {
  const refreshToken = recall<string>("guest") ?? (await fromCookie());
  try {
    if (refreshToken) return (await players.refreshToken({ refreshToken })).credentials;
  } catch (error) {
    if (!(error instanceof KozyrError && error.code === Code.Unauthenticated)) throw error;
  }
  const { credentials } = await players.signInAsGuest({});
  if (refreshToken) tell(t.alerts.newGuest);
  remember("recovery", false);
  return credentials;
}

/** No answer must not pass for no guest, whom a new one would then replace for good. */
async function fromCookie(): Promise<string> {
  const answer = await fetch(COOKIE).catch(() => undefined);
  if (answer?.ok) return answer.text();
  if (answer?.status === 404) return "";
  throw new KozyrError("The guest's cookie could not be read", Code.Unavailable);
}

async function keep(refreshToken: string): Promise<void> {
  remember("guest", refreshToken);
  const request = { method: "PUT", headers: { "kozyr-guest": refreshToken }, keepalive: true };
  await fetch(COOKIE, request).catch(console.warn); // the next visit tries again
}

/** Starts the page again, as the guest whose code this is. It may be the whole saved file. */
export async function recover(text: string, options: Options): Promise<void> {
  const recoveryCode = /(\w{4}-){5}\w{4}$/.exec(text.trim())?.[0] ?? text.trim();
  const { credentials } = await new Client(options).players.recoverGuest({ recoveryCode });
  remember("recovery", true);
  await keep((credentials as Credentials).refreshToken);
  history.replaceState(null, "", links.home);
  location.reload();
}
