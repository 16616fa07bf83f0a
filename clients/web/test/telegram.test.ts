/** The table as a Mini App, in mocks of Telegram's phone app and of its web app. */
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { until } from "../../typescript/test/support/play";
import { bareSite } from "./support/bare-site";
import { inaccessible } from "./support/inspection";
import { PHONE, Site } from "./support/site";

const TOKEN = "4242:a-bot_of-the-tests";
const LIGHT = {
  bg_color: "#ffffff",
  secondary_bg_color: "#efeff4",
  text_color: "#000000",
  button_color: "#1565b0",
  button_text_color: "#ffffff",
};
const DARK = { bg_color: "#17212b", text_color: "#f5f5f5" };

const folder = await mkdtemp(join(tmpdir(), "kozyr-telegram-"));
await writeFile(join(folder, "token"), TOKEN);
const webApp = await bareSite();
const site = await Site.open(
  "--telegram-token-file",
  join(folder, "token"),
  "--embed-origins",
  webApp.origin,
);
after(async () => {
  webApp.close();
  await Promise.all([site.close(), rm(folder, { recursive: true })]);
});
const table = `http://${site.server.address}/`;
const address = `${table}?page=${encodeURIComponent("https://t.me/cards_bot")}`;

function launch(user: object, more: Record<string, string> = {}): string {
  const fields = {
    user: JSON.stringify(user),
    auth_date: `${Math.floor(Date.now() / 1000)}`,
    ...more,
  };
  const signed = Object.entries(fields)
    .map((field) => field.join("="))
    .sort()
    .join("\n");
  const key = createHmac("sha256", "WebAppData").update(TOKEN).digest();
  const hash = createHmac("sha256", key).update(signed).digest("hex");
  return `${new URLSearchParams({
    tgWebAppData: `${new URLSearchParams({ ...fields, hash })}`,
    tgWebAppVersion: "9.0",
    tgWebAppThemeParams: JSON.stringify(LIGHT),
  })}`;
}

async function inPhoneApp(t: TestContext, hash: string) {
  const visitor = await site.visit(t, { ...PHONE, platform: table });
  const { page } = visitor;
  await page.addInitScript(
    "window.told = {}; window.TelegramWebviewProxy = { postEvent: (type, json) => (told[type] = json) }",
  );
  await page.goto(address + hash);
  const send = (type: string, data = {}) =>
    page.evaluate(`Telegram.WebView.receiveEvent("${type}", ${JSON.stringify(data)})`);
  return { visitor, page, send, told: (type: string) => page.evaluate(`told.${type}`) };
}

test("two users meet by a start parameter, and the theme and the back button work", async (t) => {
  const {
    visitor: ann,
    page,
    send,
    told,
  } = await inPhoneApp(t, `#${launch({ id: 1, first_name: "Ann" })}`);
  const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
  await page.waitForFunction(() => document.querySelector("input")?.value === "Ann");
  assert.equal(new URL(page.url()).hash, "#/");
  assert.equal(await told("web_app_ready"), "{}");
  assert.equal(await told("web_app_setup_back_button"), '{"is_visible":false}');
  assert.equal(await background(), "rgb(239, 239, 244)");
  const look = async (screen: string) => {
    await ann.settled();
    if (process.env.SCREENSHOTS)
      await page.screenshot({ path: `${process.env.SCREENSHOTS}/telegram-${screen}.png` });
    assert.deepEqual(await inaccessible(page), []);
  };
  await look("home");

  await ann.press("Invite a friend", "Durak");
  const link = new URL(await page.getByLabel("Send this link").inputValue());
  assert.match(link.href, /^https:\/\/t\.me\/cards_bot\?startapp=[\w-]{40,64}$/);
  assert.equal(await told("web_app_setup_back_button"), '{"is_visible":true}');
  await look("room");

  const start = { start_param: link.searchParams.get("startapp") ?? "" };
  const inFrame = `${address}#${launch({ id: 2, first_name: "Борис", language_code: "ru" }, start)}`;
  const boris = (await site.visit(t, { platform: webApp.origin })).page;
  await boris.addInitScript(
    'if (top === window) addEventListener("message", ({ data }) => (window.last = data))',
  );
  await boris.goto(`${webApp.origin}/?${encodeURIComponent(inFrame)}`);
  const frame = boris.frameLocator("iframe");
  await frame.getByRole("button", { name: "Сесть за стол" }).click();
  await page.locator(".others").getByText("Борис").waitFor();
  await look("table");
  await boris.evaluate(`frames[0].postMessage('{"eventType":"back_button_pressed"}', "*")`);
  await frame.getByText("Садитесь за стол").waitFor();
  await until(async () => /setup_back_button.*false/.test(await boris.evaluate("last")));

  await send("theme_changed", { theme_params: DARK });
  await page.reload();
  await ann.hand.first().waitFor();
  assert.equal(await background(), "rgb(23, 33, 43)");
  await ann.press("How to play");
  await send("back_button_pressed");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await send("back_button_pressed");
  await ann.press("Profile");
  await ann.sees("Blocked players");
  assert.equal(await page.getByText("Recovery code").count(), 0);
});

test("a launch that is old or forged says so, and outside Telegram signs nobody in", async (t) => {
  const user = { id: 3, first_name: "Vera" };
  const old = await inPhoneApp(t, `#${launch(user, { auth_date: "1000" })}`);
  await old.visitor.sees("Close it, and open it again");
  const forged = await inPhoneApp(t, `#${launch(user).replace("Vera", "Eva")}`);
  await forged.visitor.sees("another Telegram bot");

  const stranger = await site.visit(t, { platform: table });
  await stranger.page.goto(`${table}#/history?${launch(user)}`);
  await stranger.sees("Your history");
  assert.match(await stranger.playerId(), /^guest-/);
});
