import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site } from "./support/site";
import { shopOf } from "./support/tables";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

test("the form offers just the numbers of seats that the server takes", async (t) => {
  const vera = await site.visit(t);
  const mixes = {
    durak: [24, 36, 52].flatMap((deck) => [false, true].map((teams) => ({ deck, teams }))),
    kozel: [false, true].flatMap((shokha) => [false, true].map((teams) => ({ shokha, teams }))),
  };
  for (const game of ["durak", "kozel"] as const) {
    await vera.page.goto(`#/new/${game}`);
    for (const value of mixes[game]) {
      if ("deck" in value) await vera.choose("Deck", `${value.deck} cards`);
      else await vera.choose("Shokha", value.shokha ? "Yes" : "No");
      await vera.choose("Teams", value.teams ? "Yes" : "No");
      const taken = [];
      for (let maxSeats = 2; maxSeats <= 10; maxSeats++) {
        const made = shop.create({ rules: { game: { case: game, value } }, maxSeats });
        if (await made.catch(({ reason }) => assert.equal(reason, "INVALID_SETTINGS")))
          taken.push(`${maxSeats}`);
      }
      const offered = vera.page.getByLabel("Seats").getByRole("option");
      assert.deepEqual(await offered.allTextContents(), taken, JSON.stringify(value));
    }
  }
});

test("a choice takes with it what it rules out, and the form remembers the last table", async (t) => {
  const vera = await site.visit(t);
  const chosen = (label: string) => vera.page.getByLabel(label, { exact: true }).inputValue();
  await vera.host("Durak", {
    Seats: "6",
    Preset: "Wild",
    Deck: "24 cards",
    Transfers: "No",
    "Seat 2": "A hard bot",
  });
  await vera.turn();
  const { match } = await shop.matches.getMatch({ matchId: vera.page.url().slice(-32) });
  const rules = match?.settings?.rules?.game;
  assert(rules?.case === "durak");
  assert.deepEqual(
    [match?.seats.length, rules.value.showTransfer, rules.value.noDraws],
    [4, false, true],
  );

  await vera.page.goto("#/new/durak");
  await vera.page.reload();
  assert.deepEqual(await Promise.all(["Seats", "Seat 2", "Deck", "No draws"].map(chosen)), [
    "4",
    "A hard bot",
    "24 cards",
    "Yes",
  ]);
});

test("whether a match is rated is said before anybody sits down", async (t) => {
  const [vera, gleb] = [await site.visit(t), await site.visit(t)];
  await vera.rename("Vera");
  await vera.press("Choose options", "Kozel");
  await vera.sees("will be unrated");
  await vera.choose("Seat 2", "A person");
  await vera.choose("Hints", "Off");
  await vera.sees("will be rated");
  await vera.choose("Friendly (unrated)", "Yes");
  await vera.sees("will be unrated");
  await vera.press("Open the table");
  await vera.sees("Open seat");

  await gleb.page.goto("#/list/open");
  const row = gleb.page.getByRole("listitem").filter({ hasText: "Vera" });
  await row.getByText("1 seat to fill · Unrated").waitFor();
  await row.getByRole("link").click();
  await gleb.sees(/^Unrated/);
});
