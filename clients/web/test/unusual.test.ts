/** Whatever happens, the page says what is going on and offers a way on. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Locator } from "playwright-core";
import { Clock_OnTimeout } from "../../typescript/src/index";
import { until } from "../../typescript/test/support/play";
import { FaultyProxy } from "../../typescript/test/support/proxy";
import { PHONE, Site } from "./support/site";
import { cards, SIX_EACH, seatAt, shopOf } from "./support/tables";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

async function isInView(control: Locator): Promise<boolean> {
  await control.waitFor();
  return control.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
  });
}

test("a player whose time ran out is told that the clock moved", async (t) => {
  const ann = await site.visit(t);
  const clock = { moveTime: { seconds: 2n }, onTimeout: Clock_OnTimeout.MOVE };
  await seatAt(shop, ann, { hands: SIX_EACH, settings: { clock } });
  await ann.sees("so the clock moved for you");
  await ann.sees(/Your clock (attacked|threw in|passed)/);
});

test("the result tells an ejection from a timeout, and an abort from a decline", async (t) => {
  const ann = await site.visit(t);
  const result = ann.page.getByRole("region", { name: "Result" });
  const { matchId } = await seatAt(shop, ann, { hands: SIX_EACH });
  await shop.matches.ejectPlayer({ matchId, playerId: "p1", reason: "Abuse" });
  await result.getByText("p1 got ejected, and forfeited.").waitFor();
  assert.doesNotMatch(await result.innerText(), /out of time/);

  const other = await seatAt(shop, ann, { hands: SIX_EACH });
  await shop.matches.abortMatch({ matchId: other.matchId, reason: "Declined by p1" });
  await result.getByText("The reason given was “Declined by p1”.").waitFor();
});

test("a player for whom a bot stands in is told, and takes the seat back", async (t) => {
  const slowBots = await Site.open("--bot-pause-ms", "600000");
  const [ann, shop] = [await slowBots.visit(t), await shopOf(slowBots)];
  t.after(() => slowBots.close());
  const clock = { moveTime: { seconds: 1n }, onTimeout: Clock_OnTimeout.BOT };
  const { matchId } = await seatAt(shop, ann, { hands: SIX_EACH, settings: { clock } });
  await ann.sees("a bot is playing for you");
  assert.equal(await ann.page.locator(".prompt.mine").count(), 0);
  await ann.press("Take my seat back");
  const signal = AbortSignal.timeout(60_000);
  for await (const { events } of shop.table(matchId).watch({ afterVersion: 0, signal })) {
    if (events.some(({ kind }) => kind.case === "playerReturned")) return;
  }
  assert.fail("The seat was never taken back");
});

test("one who resigns is a spectator, and the last to resign is told the truth", async (t) => {
  const [ann, boris] = [await site.visit(t), await site.visit(t)];
  const terms = { hands: ["6C 7C", "6D 7D", "6H 7H"], leader: 1, settings: { playOn: true } };
  await seatAt(shop, ann, terms);
  await ann.press("Resign");
  await ann.page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await ann.sees("You have resigned");
  await ann.page.reload();
  await ann.sees("Watching Durak");
  await ann.press("Leave the table");

  const { resign } = await seatAt(shop, boris, { ...terms, leader: 0 });
  await resign(1);
  await resign(2);
  await boris.page.getByText("Bot plays").nth(1).waitFor();
  await boris.press("Resign");
  await boris.sees("will be placed behind you");
});

test("with the server away, every page says so and nothing is dropped or done late", async (t) => {
  const proxy = await FaultyProxy.to(site.server.address);
  t.after(() => proxy.close());
  const ann = await site.visit(t, { via: proxy.address });
  const cut = () => {
    proxy.state = "down";
    proxy.cut();
  };
  await seatAt(shop, ann, { hands: ["6C 7C", "6D 7D"] });
  cut();
  await ann.pick(ann.hand.first());
  await ann.press("Attack");
  await ann.sees("Sending your move");
  const resigning = ann.resign();
  await ann.sees("Resigning…");
  proxy.state = "up";
  await resigning;

  await ann.press("Leave");
  cut();
  await ann.sees("The connection is lost");
  await ann.press("Play a bot", "Kozel");
  await ann.sees("Opening a table");
  await ann.press("Quick match", "Durak");
  await ann.sees("once the server is back");
  proxy.state = "up";
  await ann.sees("Looking for an opponent");
  const kozel = await shop.matches.listMatches({ game: "kozel" });
  assert.deepEqual([kozel.matches, new URL(ann.page.url()).hash], [[], "#/quick/durak"]);
});

test("an invitation follows its table, and says why it no longer opens it", async (t) => {
  const [vera, gleb, late] = [await site.visit(t), await site.visit(t), await site.visit(t)];
  await vera.press("Invite a friend", "Durak");
  const link = await vera.page.getByLabel("Send this link").inputValue();
  await vera.press("Kozyr: all games");
  await late.page.goto(`${link}X`);
  await late.sees("code is wrong");
  await late.page.goto(link);
  await late.sees("Open seat");
  await gleb.page.goto(link);
  await gleb.sees(/^Rated/);
  await gleb.page.getByLabel("Your name").fill("語".repeat(30));
  await gleb.press("Take a seat");
  await gleb.sees("That is too long by 9 characters");
  await gleb.page.getByLabel("Your name").fill("Gleb");
  await gleb.press("Take a seat");
  await late.sees("The table is full");
  await vera.press("Go to the table");
  await vera.sees("Gleb");

  await vera.resign();
  await gleb.press("Fair deal: verified");
  await gleb.sees("works only for its players");
  assert(await isInView(gleb.page.getByRole("button", { name: "Download the record" })));
  await gleb.press("Close");
  await vera.press("Rematch");
  await gleb.press("Decline");
  await vera.sees("The match was called off");
  await gleb.page.getByText("A rematch is waiting").waitFor({ state: "detached" });
  await late.page.goto("#/match/");
  await late.sees("There is no match at this address");
});

test("a cancel at the moment of pairing frees both players", async (t) => {
  const [ann, boris] = [await site.visit(t), await site.visit(t)];
  // The page asks for the keys just before it takes its seat.
  await ann.page.route("**/ListSigningKeys", (route) => route.abort());
  const joining = ann.page.waitForRequest("**/ListSigningKeys");
  await ann.press("Quick match", "Kozel");
  await boris.press("Quick match", "Kozel");
  await joining;
  await boris.sees("not here yet");
  await ann.press("Cancel");
  await boris.sees(/declined/i);
});

test("eight tabs play at once, and none wipes out the seed that another has kept", async (t) => {
  const ann = await site.visit(t);
  const { matchId } = await shop.create({ rules: { game: { case: "durak", value: {} } } });
  await shop.matches.joinMatch({ matchId, playerId: "p1" });
  const tabs = [];
  for (let count = 0; count < 8; count++) {
    const tab = await ann.newTab(`#/match/${matchId}`);
    await tab.sees("Open seat");
    tabs.push(tab);
  }
  await tabs[0]?.press("Take a seat");
  await tabs[7]?.resign();
  for (const tab of tabs) await tab.sees("Fair deal: verified");
  await tabs[7]?.page.reload();
  await tabs[7]?.press("Fair deal: verified");
  await tabs[7]?.sees(/your own seed/i);
});

test("a check that failed says so, and can be made again", async (t) => {
  const ann = await site.visit(t);
  await ann.page.route("**/ExportMatch", (route) => route.abort());
  await seatAt(shop, ann, { hands: ["6C 7C", "6D 7D"] });
  await ann.resign();
  await ann.press("Scripted deal: not checked");
  await ann.sees("could not check");
  await ann.page.unrouteAll();
  await ann.press("Try again");
  await ann.sees("has checked");
});

test("keys never choose for the player, and work in any layout", async (t) => {
  const ann = await site.visit(t);
  const hands = ["7S 9D 9H", "7C 8D 8H JD"];
  const { move, matchId } = await seatAt(shop, ann, {
    hands,
    leader: 1,
    rules: { transfer: true },
  });
  await move(1, "attack", { cards: cards("7C") });
  await ann.turn();
  await ann.glance();
  await ann.card("7 of spades").focus();
  await ann.page.keyboard.down("Enter");
  await ann.page.locator(".moves button:focus").waitFor();
  await ann.page.keyboard.down("Enter");
  await ann.page.keyboard.up("Enter");
  await ann.page.dispatchEvent("body", "keydown", { key: "е", code: "KeyT", bubbles: true });
  await ann.sees("You chose to take");
  assert.equal((await shop.matches.getMatch({ matchId })).match?.version, 5);
});

test("a bout's limit is shown, and picking past it drops no card", async (t) => {
  const ann = await site.visit(t);
  await seatAt(shop, ann, { hands: ["7C 7D 7H", "8C 8D"] });
  await ann.sees("Bout 0/2");
  for (const index of [0, 1, 2]) await ann.pick(ann.hand.nth(index));
  await ann.sees("No more than 2 cards");
  assert.equal(await ann.page.locator(".held[aria-pressed=true]").count(), 2);
});

test("every button of a crowded turn and of the result is in view on a phone", async (t) => {
  const ann = await site.visit(t, { ...PHONE, viewport: { width: 390, height: 844 } });
  const many = ["8", "9", "T", "J", "Q", "K", "A"].flatMap((rank) =>
    [..."CDHS"].map((s) => rank + s),
  );
  const { move } = await seatAt(shop, ann, {
    hands: [many.join(" "), "7C 7D 7H 7S 6C"],
    leader: 1,
  });
  await move(1, "attack", { cards: cards("7C 7D 7H 7S") });
  await ann.turn();
  await ann.pick(ann.card("ace of spades"));
  await until(async () => (await ann.page.locator(".moves button").count()) === 5);
  for (const button of await ann.page.locator(".moves button").all())
    assert(await isInView(button));

  await ann.page.setViewportSize({ width: 844, height: 390 });
  await ann.settled();
  for (const place of await ann.page.locator(".hand li").all()) {
    assert(((await place.boundingBox())?.width ?? 0) >= 30 && (await isInView(place)));
  }
  await ann.resign();
  await ann.result.getByRole("link", { name: "Leave" }).click({ trial: true, timeout: 5000 });
  assert(await isInView(ann.result.getByRole("link", { name: "Leave" })));
});

test("Kozel names its limit and keeps a score sheet, and long lists go on", async (t) => {
  const ann = await site.visit(t);
  await ann.host("Kozel", { "Penalty limit": "24" });
  await ann.sees("Penalties 0/24");
  while ((await ann.page.getByRole("button", { name: "Scores" }).count()) === 0) await ann.play(1);
  await ann.page.reload();
  await ann.press("Scores");
  await ann.page
    .getByRole("dialog")
    .getByText(/^You: \d+ points?, /)
    .waitFor();
  await ann.press("Close");
  await ann.press("How to play");
  await ann.sees("Reach 24");
  await ann.press("Close");

  const rules = { game: { case: "kozel", value: {} } } as const;
  await Promise.all(Array.from({ length: 12 }, () => shop.create({ rules })));
  await ann.press("Kozyr: all games");
  await ann.press("Show all", "Open tables");
  await ann.page.getByRole("link", { name: "Join" }).nth(11).waitFor();
});
