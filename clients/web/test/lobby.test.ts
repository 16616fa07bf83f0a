import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PHONE, Site } from "./support/site";
import { MARKUP } from "./support/visitor";

const site = await Site.open();
after(() => site.close());

test("a quick match leads to a rematch, the history and the leaderboard", async (t) => {
  const [ann, boris] = [await site.visit(t), await site.visit(t, PHONE)];
  await ann.rename(MARKUP);
  await boris.rename("Boris");
  await Promise.all([ann, boris].map((visitor) => visitor.press("Quick match", "Kozel")));
  await ann.sees("Boris");
  await boris.resign();
  await ann.sees("You win");

  const first = ann.page.url();
  await ann.press("Rematch");
  await ann.sees("Boris: not here yet");
  await boris.sees("A rematch is waiting for you");
  await boris.press("Rematch");
  await boris.resign();
  assert.equal(ann.page.url(), boris.page.url());
  assert.notEqual(ann.page.url(), first);

  await boris.press("Leave");
  await boris.press("History");
  await boris.sees("played 2, won 0, lost 2");
  const rows = boris.page.getByRole("listitem").filter({ hasText: MARKUP });
  await rows
    .nth(1)
    .getByText(/You are the goat .* Rating 0\.0 → /)
    .waitFor();
  await boris.press("Leaderboard");
  await boris.sees("Nobody has a rating yet");
  await boris.press("Kozel");
  await boris.sees(MARKUP);
  assert.deepEqual(await boris.page.locator("td:nth-child(2)").allInnerTexts(), [MARKUP, "Boris"]);
});

test("a host fills an open table with a stranger and a bot", async (t) => {
  const [vera, gleb] = [await site.visit(t), await site.visit(t)];
  await vera.rename("Vera");
  await vera.host("Durak", { "Seat 2": "A person", Seats: "3" });
  await gleb.rename("Gleb");
  await gleb.press("Join", "Open tables");
  await gleb.press("Take a seat");
  await vera.sees("Gleb");
  await vera.press("Add a bot");
  await gleb.hand.nth(5).waitFor();
  await gleb.sees("Normal bot");
});

test("an invitation can be called off, and a private table is shut without one", async (t) => {
  const [vera, gleb] = [await site.visit(t), await site.visit(t)];
  await vera.press("Invite a friend", "Kozel");
  const invitation = await vera.page.getByLabel("Send this link").inputValue();
  await vera.page.waitForURL(invitation);
  await gleb.page.goto(invitation.replace(/\/[^/]+$/, ""));
  assert.match(await gleb.page.getByRole("alert").innerText(), /by invitation only/);
  await gleb.page.goto(invitation);
  await gleb.press("Take a seat");
  await gleb.hand.nth(3).waitFor();
  await vera.hand.nth(3).waitFor();

  await vera.press("Kozyr: all games");
  await vera.press("Invite a friend", "Durak");
  await vera.sees("Open seat");
  const room = vera.page.url();
  await vera.press("Call it off");
  await vera.sees("Pull up a chair");
  await vera.page.goto(room);
  await vera.sees("The match was called off");
});

test("a browser whose guest the server does not know becomes a new guest", async (t) => {
  const vera = await site.visit(t);
  await vera.page.evaluate(() => localStorage.setItem("kozyr.guest", '"from another server"'));
  await vera.page.reload();
  await vera.press("Play a bot", "Kozel");
  assert(await vera.turn());
});
