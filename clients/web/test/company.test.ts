/** Friends and tournaments. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { timestampFromDate } from "../../typescript/src/index";
import { DURAK } from "../../typescript/test/support/play";
import { PHONE, Site } from "./support/site";
import { shopOf } from "./support/tables";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

test("two become friends by a link, play at an invitation, and part", async (t) => {
  const [ann, boris] = [await site.visit(t), await site.visit(t, PHONE)];
  await Promise.all([ann.rename("Ann"), boris.rename("Boris")]);
  await ann.press("Friends");
  await boris.page.goto(await ann.page.getByLabel("Whoever opens this link").inputValue());
  await boris.sees("This is the link of Ann");
  await boris.press("Add as a friend");
  await boris.sees("Request sent");
  await ann.press("Kozyr: all games");
  await ann.press("Friends 1 request");
  await ann.press("Accept");
  await ann.sees(/^Online$/);
  await ann.press("Invite to Durak");
  await boris.press("Go to the table");
  await boris.press("Take a seat");
  await ann.resign();

  await boris.page.goto("#/friends");
  await boris.choose("Friends see when I am online", "No");
  await ann.page.goto("#/friends");
  await ann.sees("Not online");
  await ann.press("Remove");
  await ann.sees("You have no friends here yet");
});

test("an arena takes its players to their tables, and counts their points", async (t) => {
  const [ann, boris] = [await site.visit(t), await site.visit(t, PHONE)];
  await Promise.all([ann.rename("Ann"), boris.rename("Boris")]);
  const { tournament } = await shop.tournaments.createTournament({
    terms: {
      name: "Friday <b>arena</b>",
      rules: DURAK,
      format: { case: "arena", value: { duration: { seconds: 3600n } } },
      schedule: { case: "startTime", value: timestampFromDate(new Date(0)) },
    },
  });
  for (const player of [ann, boris]) {
    await player.press("Tournaments");
    await player.sees("Friday <b>arena</b>");
    await player.press("Open", "Now and next");
    await player.press("Join the tournament");
  }
  await Promise.all([ann.hand.first().waitFor(), boris.hand.first().waitFor()]);
  await shop.tournaments.joinTournament({ tournamentId: tournament?.tournamentId, playerId: "p1" });
  await ann.resign();
  await boris.sees("Your next table of Durak in the tournament is ready");
  assert.equal(await boris.page.getByRole("button", { name: "Rematch" }).count(), 0);
  await boris.press("Decline");
  await boris.press("Back to the tournament");
  await boris.page.getByRole("row", { name: /Boris \d+ Left/ }).waitFor();
  await shop.tournaments.cancelTournament({ tournamentId: tournament?.tournamentId });
  await boris.sees("Called off");
});

test("a player opens a knockout where the platform allows it, checks in, and calls it off", async (t) => {
  await shop.lobby.setTenantPolicy({ policy: { allowPlayerTournaments: true } });
  const ann = await site.visit(t);
  await ann.press("Tournaments");
  await ann.page.getByLabel("Name").fill("Our cup");
  await ann.press("Create the tournament");
  await ann.sees("Check in until");
  await ann.press("Join the tournament");
  await ann.sees("You are in");
  await ann.press("Leave the tournament");
  await ann.page.getByRole("button", { name: "Join the tournament" }).waitFor();
  await ann.press("Call it off");
  await ann.sees("Called off");
});
