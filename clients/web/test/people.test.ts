import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import {
  Client,
  create,
  Emote,
  ListHistoryResponseSchema,
  TenantPolicy_Signals as Signals,
  timestampFromDate,
  toBinary,
} from "../../typescript/src/index";
import { DURAK, RESIGN } from "../../typescript/test/support/play";
import { FaultyProxy } from "../../typescript/test/support/proxy";
import { PHONE, Site } from "./support/site";
import { SIX_EACH, seatAt, shopOf } from "./support/tables";
import { MARKUP } from "./support/visitor";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);
const pest = new Client({
  server: site.server.address,
  token: await site.server.token("player", "p1"),
});

test("players emote and chat, as far as the platform allows, and words stay text", async (t) => {
  const ann = await site.visit(t, PHONE);
  const { matchId } = await seatAt(shop, ann, { hands: SIX_EACH });
  const watcher = await site.visit(t, { locale: "ru" });
  await watcher.page.goto(`#/match/${matchId}`);
  await watcher.press("Чат");
  await watcher.sees("Пока все молчат");
  assert.equal(await watcher.page.locator(".emotes").count(), 0);

  await ann.press("Chat");
  await ann.sees("Nothing has been said");
  assert.equal(await ann.page.getByLabel("Message").count(), 0);
  await ann.press("Good luck!");
  await watcher.page.locator(".said").getByText("Удачи!").waitFor();

  await shop.lobby.setTenantPolicy({ policy: { signals: Signals.TEXT } });
  await ann.page.reload();
  await ann.turn();
  await pest.table(matchId).sendSignal(MARKUP);
  await ann.page.locator(".others .bubble").getByText(MARKUP).waitFor();
  await ann.press("Chat 1 new");
  await ann.page.getByLabel("Message").fill("語".repeat(100));
  await ann.sees("That is too long by 7 characters");
  await ann.page.getByLabel("Message").fill("take that");
  await ann.press("Send");
  await watcher.page.locator(".said").getByText("take that").waitFor();
  assert.equal(await ann.page.locator("img:not([src='icon.svg'])").count(), 0);

  await shop.lobby.setTenantPolicy({ policy: { signals: Signals.NONE } });
  await ann.page.reload();
  await ann.turn();
  assert.equal(await ann.page.getByRole("button", { name: "Chat" }).count(), 0);
  await shop.lobby.setTenantPolicy({ policy: {} });
});

test("chat outlasts the match, a cut and a reload, and only what is new pops up", async (t) => {
  const proxy = await FaultyProxy.to(site.server.address);
  t.after(() => proxy.close());
  const ann = await site.visit(t, { via: proxy.address });
  const { matchId, resign } = await seatAt(shop, ann, { hands: SIX_EACH });
  const [rival, bubbles] = [pest.table(matchId), ann.page.locator(".bubble")];
  const said = () => ann.page.locator(".said bdi:last-child").allInnerTexts();
  await rival.sendSignal(Emote.HELLO);
  await resign(1);
  await ann.result.waitFor();
  await ann.press("Chat 1 new");
  await ann.press("Well played.");
  await bubbles.getByText("Well played.").waitFor();
  proxy.cut();
  await rival.sendSignal(Emote.THANKS);
  await ann.press("Chat 1 new");
  assert.deepEqual(await said(), ["Hello!", "Well played.", "Thanks."]);

  await ann.page.addInitScript(`window.popped = new Set();
    new MutationObserver(() => {
      for (const each of document.querySelectorAll(".bubble")) popped.add(each.textContent);
    }).observe(document, { childList: true, subtree: true });`);
  await ann.page.reload();
  await ann.result.waitFor();
  await rival.sendSignal(Emote.OOPS);
  await bubbles.getByText("Oops.").waitFor();
  await ann.press("Chat 1 new");
  assert.deepEqual(await said(), ["Hello!", "Well played.", "Thanks.", "Oops."]);
  assert.deepEqual(await ann.page.evaluate("[...popped]"), ["Oops."]);
});

test("a suspended player is told why, and until when", async (t) => {
  const [ann, anna] = [
    await site.visit(t, { timezoneId: "UTC" }),
    await site.visit(t, { locale: "ru" }),
  ];
  const end = new Date(Date.UTC(new Date().getUTCFullYear() + 2, 0, 15, 12));
  const endTime = timestampFromDate(end);
  await shop.players.suspendPlayer({ playerId: await ann.playerId(), reason: MARKUP, endTime });
  await ann.press("Play a bot");
  await ann.sees("You are suspended from play.");
  await ann.sees(`until 15 Jan ${end.getUTCFullYear()}, 12:00. The reason given was “${MARKUP}”.`);

  await anna.press("Быстрая игра");
  await anna.sees("Ищем соперника");
  await shop.players.suspendPlayer({ playerId: await anna.playerId(), reason: "Сговор" });
  await anna.sees(/на неопределённый срок.*Сговор/);
});

test("the history says why a match does not count, and looks past empty pages", async (t) => {
  const ann = await site.visit(t);
  const playerId = await ann.playerId();
  await (await seatAt(shop, ann, { hands: SIX_EACH })).resign(1);
  const start = async () => {
    const { matchId } = await shop.create({ rules: DURAK, maxSeats: 2 });
    await shop.join(matchId, { playerId });
    return pest.join(matchId);
  };
  const voided = await start();
  await voided.play(RESIGN, 3);
  await shop.matches.voidMatch({ matchId: voided.matchId, reason: "A drill" });
  await shop.matches.abortMatch({ matchId: (await start()).matchId, reason: "A drill" });

  // It takes a long past to make an empty page, so two are put in the way of the real one.
  const answers = ["first", "second"].map((nextPageToken) =>
    toBinary(ListHistoryResponseSchema, create(ListHistoryResponseSchema, { nextPageToken })),
  );
  answers.push(toBinary(ListHistoryResponseSchema, await shop.players.listHistory({ playerId })));
  await ann.page.route("**/ListHistory", (route) =>
    route.fulfill({ body: Buffer.from(answers.shift() ?? []), contentType: "application/proto" }),
  );
  await ann.page.goto("#/history");
  await ann.sees("Voided, so it does not count");
  await ann.sees("Does not count, since it was not a random deal");
  await ann.sees("Does not count for you");
});

test("a table says when its clock is too short for a rating", async (t) => {
  const clock = { moveTime: { seconds: 2n } };
  const { matchId } = await pest.create({ rules: DURAK, clock });
  const ann = await site.visit(t);
  await ann.page.goto(`#/match/${matchId}`);
  await ann.sees("Unrated, since its time limits are too short");
});

test("a player reports and blocks another, and unblocks them later", async (t) => {
  const ann = await site.visit(t);
  const playerId = await ann.playerId();
  const { matchId } = await seatAt(shop, ann, { hands: SIX_EACH });
  await pest.table(matchId).sendSignal(Emote.HURRY);
  await ann.press("Players");
  await ann.press("Report");
  await ann.page.getByLabel("What happened?").fill("They hurry me");
  await ann.press("Send the report");
  await ann.sees("Your report has been sent");
  const [report] = (await shop.players.listReports({ reportedPlayerId: "p1" })).reports;
  assert.deepEqual(
    [report?.playerId, report?.matchId, report?.text],
    [playerId, matchId, "They hurry me"],
  );

  await ann.press("Block");
  await ann.sees("Unblock");
  const invite = () => pest.create({ rules: DURAK, seats: [{ playerId: "p1" }, { playerId }] });
  await assert.rejects(invite(), { reason: "PLAYER_BLOCKED" });
  const theirs = await pest.create({ rules: DURAK });
  await pest.join(theirs.matchId);
  await ann.page.goto(`#/match/${theirs.matchId}`);
  await ann.press("Take a seat");
  await ann.sees("You have blocked a player at this table");
  await ann.page.goto("#/profile");
  await ann.press("Unblock", "Blocked players");
  await ann.sees("You have blocked nobody");

  const invitation = await invite();
  await ann.sees("A seat at Durak is kept for you. Rated.");
  await ann.press("Decline");
  await ann.page.getByText("is kept for you").waitFor({ state: "detached" });
  await assert.rejects(shop.matches.joinMatch({ matchId: invitation.matchId, playerId }), {
    reason: "PLAYER_REMOVED",
  });
});

test("a recovery code moves a guest to another browser, with all its tabs", async (t) => {
  const [old, fresh] = [await site.visit(t), await site.visit(t, PHONE)];
  await old.rename("Ann");
  await old.press("Profile");
  await old.press("Make a recovery code");
  const code = await old.page.getByLabel("Your recovery code").inputValue();
  const saved = await site.download(old, "Save as a file", "kozyr-recovery-code.txt");
  assert((await readFile(saved, "utf8")).includes(code));

  const otherTab = await fresh.newTab("");
  await otherTab.sees("Pull up a chair");
  await fresh.press("Profile");
  const field = fresh.page.getByLabel("A code from another device");
  await field.fill(`${code}7`);
  await fresh.press("Use the code");
  await fresh.sees("No guest has that recovery code");
  await field.clear();
  await field.focus();
  await fresh.page.keyboard.insertText((await readFile(saved, "utf8")).toLowerCase());
  await fresh.press("Use the code");
  for (const { page } of [fresh, otherTab]) {
    await page.waitForFunction(() => document.querySelector("input")?.value === "Ann");
  }
  assert.equal(await fresh.playerId(), await old.playerId());
  await old.sees("Your guest has moved to another device");
  await old.press("Try again");
  await old.sees("so you are a new guest here");
  assert.notEqual(await fresh.playerId(), await old.playerId());
});

test("whoever is left at a table that its host has left becomes the host", async (t) => {
  const { matchId } = await pest.create({ rules: DURAK, maxSeats: 3 });
  await pest.join(matchId);
  const ann = await site.visit(t);
  await ann.page.goto(`#/match/${matchId}`);
  await ann.press("Take a seat");
  await ann.sees("(you)");
  await pest.matches.leaveMatch({ matchId });
  await ann.press("Add a bot");
  await ann.sees("Normal bot");
});
