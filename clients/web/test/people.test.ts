import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { Client, Emote, TenantPolicy_Signals as Signals } from "../../typescript/src/index";
import { DURAK } from "../../typescript/test/support/play";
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
  await ann.press("Send");
  await ann.sees("That text is too long");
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
  await field.fill(` ${code.toLowerCase()} `);
  await fresh.press("Use the code");
  for (const { page } of [fresh, otherTab]) {
    await page.waitForFunction(() => document.querySelector("input")?.value === "Ann");
  }
  assert.equal(await fresh.playerId(), await old.playerId());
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
