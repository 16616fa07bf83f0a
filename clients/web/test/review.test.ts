import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client } from "../../typescript/src/index";
import { againstBot, playOut } from "../../typescript/test/support/play";
import { inaccessible, unreachable } from "./support/inspection";
import { Site } from "./support/site";
import { blunderAt, shopOf } from "./support/tables";
import type { Visitor } from "./support/visitor";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

async function seesTheBlunder(visitor: Visitor): Promise<void> {
  const { page } = visitor;
  await visitor.press("Move 2: blunder");
  await visitor.sees(/Take \(blunder\)\. .* \d+% → \d+%/);
  await visitor.sees(/Accuracy \d+% · 0 inaccuracies, 0 mistakes, \d blunders?/);
  await page.locator(".better").getByRole("img", { name: "9 of clubs" }).waitFor();
  await page.locator(".hand .marked").getByRole("img", { name: "9 of clubs" }).waitFor();
  const graph = page.getByRole("img", { name: "The chance of not losing" });
  assert.equal(await graph.locator("polyline").count(), 2);
  await graph.locator("circle.blunder").first().waitFor();

  await graph.click({ position: { x: 50, y: 20 } });
  await visitor.sees(/^Move 1\. p1: Attack · 7♣/);
  await page
    .locator(".better")
    .getByRole("img", { name: "9 of clubs" })
    .waitFor({ state: "detached" });
}

test("the review finds a blunder, and draws the better move on the table", async (t) => {
  const ann = await site.visit(t);
  await blunderAt(shop, ann);
  await ann.press("Review");
  await seesTheBlunder(ann);
});

test("the console shows the same review", async (t) => {
  const auditor = await site.visit(t);
  const matchId = await blunderAt(shop, auditor);
  await auditor.page.goto(`console.html#token=${await site.server.token("auditor", "vera")}`);
  await auditor.press(matchId.slice(0, 8));
  await auditor.press("Review");
  await seesTheBlunder(auditor);
  assert.deepEqual([await unreachable(auditor.page), await inaccessible(auditor.page)], [[], []]);
  if (process.env.SCREENSHOTS)
    await auditor.page.screenshot({ path: `${process.env.SCREENSHOTS}/console.png` });
});

test("a review shows its progress, and an expert can be seated", async (t) => {
  const client = await Client.guest({ server: site.server.address });
  const table = await againstBot(client);
  await playOut(table);
  const ann = await site.visit(t);
  await ann.page.goto(`#/replay/${table.matchId}`);
  await ann.sees("Fair deal: verified");
  await ann.page.evaluate(`{
    window.shown = new Set();
    const look = () => shown.add(document.querySelector("label:has(progress)")?.textContent);
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
  }`);
  await ann.press("Review");
  await ann.sees(/Accuracy \d+%/);
  assert.match(await ann.page.evaluate("[...shown].join()"), /Judging the moves: \d+ of \d+/);

  await ann.press("Kozyr: all games");
  await ann.host("Kozel", { "Seat 2": "An expert bot" });
  await ann.sees("Expert bot");
  await ann.play(2);
});

test("a server that cannot review says so, and the replay stays", async (t) => {
  const bare = await Site.open("--bot-workers", "0");
  const anna = await bare.visit(t, { locale: "ru" });
  t.after(() => bare.close());
  await blunderAt(await shopOf(bare), anna);
  await anna.press("Разбор");
  await anna.sees("Сервер не может разобрать эту партию");
  await anna.press("Шаг вперёд");
  await anna.sees("ходит 7♣");
});
