import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, test } from "node:test";
import { promisify } from "node:util";
import {
  BotLevel,
  Card,
  Client,
  DurakRules_Cap,
  DurakRules_FirstBout,
} from "../../typescript/src/index";
import { againstBot, DURAK, playOut, until } from "../../typescript/test/support/play";
import { KOZYR } from "../../typescript/test/support/server";
import { PHONE, Site } from "./support/site";
import { cards, shopOf } from "./support/tables";

const site = await Site.open();
after(() => site.close());

const client = await Client.guest({ server: site.server.address, displayName: "Gleb" });
const table = await againstBot(client);
await playOut(table);
const link = `#/replay/${table.matchId}`;

test("a link opens the replay, which steps and scrubs with open cards or from a seat", async (t) => {
  const vera = await site.visit(t);
  const { page } = vera;
  await page.goto(link);
  await vera.sees(/^0 \/ \d+$/);
  const faces = page.locator(".holding .card svg");
  const glebs = await vera.cards();
  assert.deepEqual([glebs.length, await faces.count()], [6, 6]);

  await page.getByLabel("Seen as").selectOption({ index: 2 });
  await page.getByRole("img", { name: "6 cards" }).waitFor();
  const bots = await vera.cards();
  assert.deepEqual([new Set([...glebs, ...bots]).size, await faces.count()], [12, 0]);

  await vera.press("Step forward");
  await vera.sees("attacked with");
  assert.equal(await page.getByRole("list", { name: "On the table" }).count(), 1);
  await page.keyboard.press("ArrowLeft");
  await vera.sees(/^0 \/ \d+$/);
  await vera.press("Play");
  await page.waitForFunction(
    () => Number(document.querySelector<HTMLInputElement>("[type=range]")?.value) >= 2,
  );
  await page.getByRole("slider").press("End");
  assert.match(await vera.result.innerText(), /is the fool|A draw/);
});

test("the card that ends a trick is shown, and so is the score of a deal", async (t) => {
  const { matchId } = await client.create({
    rules: { game: { case: "kozel", value: {} } },
    seats: [{}, ...Array(5).fill({ bot: BotLevel.EASY })],
  });
  await playOut(await client.join(matchId));
  const vera = await site.visit(t);
  const { page } = vera;
  await page.goto(`#/replay/${matchId}`);
  await page.getByRole("slider").fill("6");
  await page.getByRole("list", { name: "The trick" }).getByRole("listitem").nth(5).waitFor();
  while (!(await page.locator(".notice").count())) await page.keyboard.press("ArrowRight");
  const points = (await page.locator(".notice").innerText()).match(/\d+(?= point)/g) ?? [];
  assert.equal(
    points.reduce((sum, text) => sum + Number(text), 0),
    120,
  );
});

test("the record is verified in the browser, and its download passes kozyr verify", async (t) => {
  const vera = await site.visit(t);
  await vera.page.goto(link);
  await vera.press("Fair deal: verified");
  assert((await vera.page.getByRole("dialog").getByRole("listitem").count()) >= 4);
  await vera.press("Close");
  const path = await site.download(vera, "Download the record", `${table.matchId}.toml`);
  await promisify(execFile)(KOZYR, ["verify", path]);
});

test("a record that was changed on its way is not verified", async (t) => {
  const vera = await site.visit(t);
  // Firefox does not show a request's body, so it is made again: an envelope, and the match's id.
  const request = Buffer.from(`\0\0\0\0\x22\n\x20${table.matchId}`, "latin1");
  await vera.page.route("**/ExportMatch", async (route) => {
    const response = await fetch(route.request().url(), {
      method: "POST",
      headers: { ...route.request().headers(), "content-length": `${request.length}` },
      body: request,
    });
    const body = Buffer.from(await response.arrayBuffer());
    const digit = body.indexOf(' hash = "') + 9;
    body.write(body.toString("latin1", digit, digit + 1) === "0" ? "1" : "0", digit);
    await route.fulfill({ body, contentType: response.headers.get("content-type") ?? "" });
  });
  await vera.page.goto(link);
  await vera.press("Fair deal: FAILED");
  await vera.page.getByRole("dialog").getByRole("img", { name: "Failed" }).first().waitFor();
});

test("a match whose cards were chosen is not called fair", async (t) => {
  const token = await site.server.token("platform", "shop");
  const platform = new Client({ server: site.server.address, token });
  const hands = [{ cards: [Card.CARD_9C] }, { cards: [Card.CARD_9D] }];
  const { match } = await platform.matches.createMatch({
    settings: { rules: DURAK, seats: [{}, { bot: BotLevel.EASY }] },
    script: [{ leader: 0, hands, trump: Card.CARD_AS }],
  });
  await playOut(await client.join(match?.matchId ?? ""));
  const vera = await site.visit(t);
  await vera.page.goto(`#/replay/${match?.matchId}`);
  await vera.sees("Scripted deal: verified");
});

test("a bout with no cap fits on a phone", async (t) => {
  const { matches } = await shopOf(site);
  const led = cards("6C 6D 6H 6S 7D 7H 8C 8H 9D TC TH JD");
  const beats = cards("7C 8D 9H 7S TD JH 9C QH QD JC KH KD");
  const value = { cap: DurakRules_Cap.NONE, firstBout: DurakRules_FirstBout.SIX };
  const hands = [{ cards: [...led, Card.CARD_AC] }, { cards: [...beats, Card.CARD_AD] }];
  const { match } = await matches.createMatch({
    settings: { rules: { game: { case: "durak", value } }, maxSeats: 2 },
    script: [{ leader: 0, hands, trump: Card.CARD_AS }],
  });
  const matchId = match?.matchId;
  for (const playerId of "ab") await matches.joinMatch({ matchId, playerId });
  const play = (playerId: string, verb: object) =>
    matches.play({
      matchId,
      playerId,
      move: { kind: { case: "durak", value: { verb: verb as never } } },
    });
  for (const [index, target] of led.entries()) {
    await play("a", { case: "attack", value: { cards: [target] } });
    await play("b", { case: "beat", value: { target, card: beats[index] } });
  }

  const { page } = await site.visit(t, PHONE);
  await page.goto(`#/match/${matchId}`);
  const shown = page.getByRole("list", { name: "On the table" }).locator(".card");
  await shown.nth(23).waitFor();
  for (const card of await shown.all()) {
    const { x = -1, y = -1, width = 0, height = 0 } = (await card.boundingBox()) ?? {};
    assert(x >= 0 && x + width <= PHONE.viewport.width && width >= 24, `${x}, ${width}`);
    assert(y >= 0 && y + height <= PHONE.viewport.height);
  }
});

test("a link that leads nowhere says so", async (t) => {
  const vera = await site.visit(t);
  const running = await againstBot(client);
  const pages = {
    [`#/replay/${running.matchId}`]: "This match is not over yet",
    [`#/replay/${"0".repeat(32)}`]: /no match/i,
    "#/match/%E0<b>": /match/i,
    "#/new/poker": "There is no such page",
  };
  for (const [link, text] of Object.entries(pages)) {
    await vera.page.goto(link);
    await vera.page.locator(".problem, h1").filter({ hasText: text }).waitFor();
  }
});

test("these tests notice a page that breaks its policy", async (t) => {
  const { page, faults } = await site.visit(t);
  await page.evaluate(() => document.body.setAttribute("style", "color: red"));
  await until(() => faults.length > 0);
  assert.deepEqual(faults.splice(0), ["policy: style-src-attr"]);
});
