/** What the table says is true, and it says what a player needs to know. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  Client,
  Clock_OnTimeout,
  legalMoves,
  TenantPolicy_Signals,
} from "../../typescript/src/index";
import { DURAK, RESIGN, until } from "../../typescript/test/support/play";
import { Site } from "./support/site";
import { cards, SIX_EACH, seatAt, shopOf } from "./support/tables";
import type { Visitor } from "./support/visitor";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);
await shop.lobby.setTenantPolicy({ policy: { signals: TenantPolicy_Signals.TEXT } });
const server = site.server.address;
const rival = new Client({ server, token: await site.server.token("player", "rival") });

async function sitWith(ann: Visitor, host: Client, settings: object = {}) {
  const { matchId } = await host.create({ rules: DURAK, ...settings });
  const table = await rival.join(matchId);
  await ann.page.goto(`#/match/${matchId}`);
  await ann.press("Take a seat");
  await ann.hand.first().waitFor();
  return table;
}

test("a win that a bot got for the player is the loss that it counts as", async (t) => {
  const ann = await site.visit(t);
  const clock = { moveTime: { seconds: 3n }, onTimeout: Clock_OnTimeout.BOT, timeoutsBeforeBot: 1 };
  const table = await sitWith(ann, shop, { clock });
  for await (const update of table.watch()) {
    const standsIn = (await shop.matches.getMatch({ matchId: table.matchId })).match?.seats[1]
      ?.standIn;
    if (!update.legal) continue;
    if (standsIn && Number(update.view?.stockSize) < 12) break;
    await table.play(legalMoves(update.legal)[0] ?? RESIGN, update.version).catch(() => {});
  }
  await table.resign();
  await ann.result.getByText("A loss, since you did not play it out").waitFor();
  await ann.sees("A bot or the clock made most of your moves");
  await ann.page.goto("#/history");
  await ann.sees("played 1, won 0, lost 1");
  await ann.sees(/A loss, since you did not play it out · .* · Rating 0.0 → -/);
  assert.equal(await ann.page.getByText("You win").count(), 0);
});

test("a win says why it earned nothing, and a voided one is no win", async (t) => {
  const ann = await site.visit(t);
  await (await sitWith(ann, rival)).resign();
  await ann.sees("The win earns no rating, since your opponent made fewer than five moves");
  await ann.page.goto("#/leaderboard/durak");
  await ann.sees("You are not on this leaderboard");

  const table = await sitWith(ann, shop);
  await table.resign();
  await ann.result.getByText(/Rating 0.0 → \d/).waitFor();
  await ann.page.goto("#/leaderboard/durak/near");
  await ann.sees(/Your rank is \d/);
  await ann.page.locator("tr.mine").waitFor();
  await shop.matches.voidMatch({ matchId: table.matchId, reason: "Arranged" });
  await ann.page.goto(`#/match/${table.matchId}`);
  await ann.result.getByText("The result has been voided").waitFor();
  assert.doesNotMatch(await ann.result.innerText(), /You win|Rating|fool/);

  await ann.page.goto(`console.html#token=${await site.server.token("auditor", "eva")}`);
  await ann.sees("Match id");
  await ann.page.goto(`console.html#/player/${await ann.playerId()}`);
  await ann.sees("No match that is listed below has moved a rating.");
  await ann.page.getByRole("cell", { name: "voided", exact: true }).waitFor();
});

test("one who was ejected is told so and why, whatever the bot made of their cards", async (t) => {
  const ann = await site.visit(t);
  const { matchId, move } = await seatAt(shop, ann, { hands: ["7C", "6D 7D"] });
  const playerId = await ann.playerId();
  await shop.matches.ejectPlayer({ matchId, playerId, reason: "Abuse", playOn: true });
  await until(async () => (await shop.matches.getMatch({ matchId })).update?.waitingOn[0] === 1);
  await move(1, "take");
  await ann.result.getByText("A loss, since you were ejected").waitFor();
  await ann.result.getByText("got ejected, and a bot played on").waitFor();
  await ann.press("Replay");
  await ann.press("Step forward");
  await ann.sees("The reason given was “Abuse”");
  await ann.page.goto("#/history");
  await ann.sees("A loss, since you were ejected");
});

test("a refusal goes with its table, and one who is out cannot resign", async (t) => {
  const ann = await site.visit(t);
  const { move } = await seatAt(shop, ann, { hands: ["7C 8D", "9C 7D 6H", "AH KH"], leader: 0 });
  await ann.pick(ann.card("7 of clubs"));
  await ann.press("Attack");
  await ann.sees("You attacked with 7♣");
  await move(1, "beat", { target: cards("7C")[0], card: cards("9C")[0] });
  await ann.turn();
  await ann.pick(ann.card("8 of diamonds"));
  await ann.press("Throw in");
  await ann.page.locator(".controls .problem").waitFor();
  await ann.press("Pass");
  await ann.page.locator(".controls .problem").waitFor({ state: "detached" });

  const other = await seatAt(shop, ann, { hands: ["7C", "6D 7D", "AH KH"] });
  await ann.page.getByRole("button", { name: "Resign" }).waitFor();
  await ann.move();
  await ann.sees("Waiting for p1");
  await other.move(1, "take");
  await other.move(2, "passTurn");
  await ann.sees("You went out");
  assert.equal(await ann.page.getByRole("button", { name: "Resign" }).count(), 0);
});

test("a shown trump lies on the table, and a phone on its side tells of it", async (t) => {
  const ann = await site.visit(t, { viewport: { width: 844, height: 390 } });
  const rules = { transfer: true, showTransfer: true };
  const { move } = await seatAt(shop, ann, { hands: ["7C 9C TC", "7S 8D 9D"], rules });
  await ann.pick(ann.card("7 of clubs"));
  await ann.press("Attack");
  await ann.sees("You attacked");
  await move(1, "show", { cards: cards("7S") });
  await ann.page.locator(".story").getByText("p1 transferred by showing 7♠").waitFor();
  const shown = ann.page.getByRole("listitem", { name: "7 of spades, shown" });
  await shown.waitFor();
  await ann.pick(ann.card("9 of clubs"));
  await ann.press("Beat 7♣");
  await ann.sees("You beat 7♣");
  assert(await shown.isVisible());
  await move(1, "passTurn");
  await shown.waitFor({ state: "detached" });
});

test("Kozel says what a trick is worth, and the next deal's clock is never hidden", async (t) => {
  const ann = await site.visit(t);
  await ann.page.goto("#/learn/kozel");
  await ann.sees(/^Trick points: 4$/);
  await ann.move();
  await ann.sees(/^Trick points: 14$/);
  await ann.page
    .locator(".near .role, .spent")
    .getByText(/^Won \d cards$/)
    .first()
    .waitFor();

  const settings = { clock: { moveTime: { seconds: 600n } } };
  const { move } = await seatAt(shop, ann, { hands: ["7C", "6D"], rules: { deals: 2 }, settings });
  await ann.move();
  await ann.page.evaluate(`new MutationObserver(() => {
    window.wasCovered ||= !!document.querySelector(".notice");
  }).observe(document.body, { subtree: true, childList: true })`);
  await move(1, "take");
  await ann.sees("Last deal. The fool: p1.");
  await ann.page.getByRole("timer").waitFor();
  assert.equal(await ann.page.evaluate("window.wasCovered"), false);
});

test("a host's new name is seen, and those who cannot sit are told why", async (t) => {
  const [ann, boris] = [await site.visit(t), await site.visit(t)];
  const { matchId } = await rival.create({
    rules: DURAK,
    maxSeats: 3,
    publicLabels: { stake: "777" },
  });
  await rival.join(matchId);
  const sit = async () => {
    await ann.page.goto(`#/match/${matchId}`);
    await ann.sees("Stake: 777, by the host’s word alone");
    await ann.press("Take a seat");
    await ann.sees("(you)");
  };
  await sit();
  await rival.players.setDisplayName({ displayName: "Renamed" });
  await ann.sees("Renamed");
  await rival.matches.removePlayer({ matchId, playerId: await ann.playerId() });
  await ann.sees("You have been removed from this table");
  assert.equal(await ann.page.getByRole("button", { name: "Take a seat" }).count(), 0);

  await boris.page.goto(`#/match/${matchId}`);
  await boris.press("Take a seat");
  await boris.sees("(you)");
  await boris.page.goto("#/history");
  await boris.page.getByRole("region", { name: "Your matches" }).getByText("Renamed").waitFor();
  await rival.matches.removePlayer({ matchId, playerId: await boris.playerId() });
  await boris.sees("You no longer have a seat at the table of Durak");

  const kept = await shop.create({ rules: DURAK, seats: [{ playerId: "a" }, { playerId: "b" }] });
  await boris.page.goto(`#/match/${kept.matchId}`);
  await boris.sees("This table is full");
  for (const playerId of ["a", "b"])
    await shop.matches.joinMatch({ matchId: kept.matchId, playerId });
  await boris.sees("Every seat is taken, so you are watching");
});

test("one who is removed from a private table is told", async (t) => {
  const ann = await site.visit(t);
  const { matchId, inviteCode } = await rival.create({
    rules: DURAK,
    maxSeats: 3,
    inviteOnly: true,
  });
  await ann.page.goto(`#/match/${matchId}/${inviteCode}`);
  await ann.press("Take a seat");
  await ann.sees("(you)");
  await rival.matches.removePlayer({ matchId, playerId: await ann.playerId() });
  await ann.sees("You have been removed from this table");
});

test("a new page begins at its top", async (t) => {
  const ann = await site.visit(t, { viewport: { width: 375, height: 400 } });
  await ann.press("Choose options", "Kozel");
  await ann.sees("A new table of Kozel");
  await ann.page.evaluate("scrollTo(0, 300)");
  await ann.page.evaluate("location.hash = '#/'");
  await ann.sees("Pull up a chair");
  await until(async () => (await ann.page.evaluate("scrollY")) === 0);
});

test("other people's text neither reorders nor covers its neighbours", async (t) => {
  await shop.players.setDisplayName({ playerId: "p1", displayName: "שרה" });
  await shop.players.setDisplayName({ playerId: "p2", displayName: "ليلى" });
  const ann = await site.visit(t);
  const { matchId, move } = await seatAt(shop, ann, { hands: SIX_EACH.toReversed(), leader: 1 });
  await move(1, "attack", { cards: cards("6C") });
  const content = { case: "text", value: `z${"\u0301".repeat(130)}` } as const;
  await shop.matches.sendSignal({ matchId, playerId: "p1", content });
  await ann.press("Chat 1 new");
  await ann.page
    .locator(".said")
    .getByText(/z\p{M}{3}$/u)
    .waitFor();
  const field = ann.page.getByLabel("Message");
  await field.fill("😀".repeat(72));
  await ann.sees("That is too long by 2 characters");
  assert(await ann.page.getByRole("button", { name: "Send" }).isDisabled());
  await field.fill("a".repeat(280));
  await ann.press("Send");
  await ann.page.locator(".said").getByText("a".repeat(280)).waitFor();

  const seats = [{ playerId: "p1" }, { playerId: "p2" }, { playerId: "p3" }, {}];
  await shop.create({ rules: DURAK, seats });
  await ann.page.goto("#/list/open");
  const row = ann.page.locator(".grow", { hasText: "ليلى" });
  const [first, second] = await row.evaluate((row) =>
    ["ש", "ل"].map((letter) => {
      const text = [...row.childNodes].find((node) => node.nodeValue?.includes(letter)) as Text;
      const range = new Range();
      range.setStart(text, text.data.indexOf(letter));
      range.setEnd(text, text.data.indexOf(letter) + 1);
      return range.getBoundingClientRect().left;
    }),
  );
  assert(Number(first) < Number(second));
});
