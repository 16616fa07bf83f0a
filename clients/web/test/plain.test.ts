/** A game that is installed beside Kozyr. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { installHighCard } from "./support/plug-in";
import { Site } from "./support/site";

installHighCard();
const site = await Site.open();
after(() => site.close());

test("it is played from its listed moves, replayed, and shown in the console", async (t) => {
  const ann = await site.visit(t);
  const { page } = ann;
  await page.goto("#/new/high_card");
  await ann.sees("A new table of High card");
  await ann.press("Open the table");
  await ann.sees("Your turn: show");
  await ann.pick(ann.hand.first());
  await ann.press("Show");
  await ann.result.getByText(/^You (win|lose)$|^A draw$/).waitFor();
  assert.equal(await page.locator(".plays .card").count(), 2);
  assert.match((await page.getByRole("log").textContent()) ?? "", /: shows .* of /);
  await ann.press("Fair deal: not checked");
  await ann.sees("cannot check a match of this game");
  const matchId = page.url().slice(-32);
  await site.download(ann, "Download the record", `${matchId}.toml`);

  await page.goto("#/history");
  await ann.press("Replay");
  await ann.sees("Replay of High card");
  await page.goto(`console.html#token=${await site.server.token("auditor", "eva")}`);
  await ann.press(matchId.slice(0, 8));
  await page
    .getByRole("table", { name: "Timeline" })
    .getByText(/: loses/)
    .waitFor();
});
