import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after, type TestContext, test } from "node:test";
import { promisify } from "node:util";
import {
  Client,
  Clock_OnTimeout,
  Incident_Kind,
  Status,
  timestampFromDate,
} from "../../typescript/src/index";
import { DURAK, playOut, RESIGN, until } from "../../typescript/test/support/play";
import { KOZYR } from "../../typescript/test/support/server";
import { Site } from "./support/site";
import { MARKUP } from "./support/visitor";

const ACTING_ROLES = ["platform", "backend"];

const site = await Site.open("--webhook-hosts", "127.0.0.1");
after(() => site.close());
const { address, folder } = site.server;

const clientOf = async (role: "player" | "platform", subject: string) =>
  new Client({ server: address, token: await site.server.token(role, subject) });
const shop = await clientOf("platform", "shop");
const [ann, boris] = await Promise.all([clientOf("player", "ann"), clientOf("player", MARKUP)]);

async function seatBoth() {
  const { matchId } = await shop.create({ rules: DURAK });
  return { matchId, tables: [await ann.join(matchId), await boris.join(matchId)] as const };
}

async function signedIn(t: TestContext, role: string) {
  const flags = ["--data-dir", folder, "--url", address, "--role", role];
  const link = (await promisify(execFile)(KOZYR, ["console", ...flags])).stdout.trim();
  const visitor = await site.visit(t);
  const asked: string[] = [];
  visitor.page.on("request", (request) => asked.push(request.url()));
  await visitor.page.goto(link);
  await visitor.page.getByRole("heading", { name: "Matches" }).waitFor();
  const token = link.split("#token=")[1] ?? "";
  assert(![...asked, visitor.page.url()].some((url) => url.includes(token)));
  return visitor;
}

test("an auditor finds a match lost on time, with its incidents and its proof", async (t) => {
  const clock = { moveTime: { seconds: 1n }, onTimeout: Clock_OnTimeout.FORFEIT };
  const created = { settings: { rules: DURAK, clock }, labels: { order: "A-17" } };
  const matchId = (await shop.matches.createMatch(created)).match?.matchId ?? "";
  const table = await ann.join(matchId);
  for await (const { version } of table.watch()) if (version === 2) await boris.join(matchId);
  await assert.rejects(table.play(RESIGN, 3), { reason: "MATCH_OVER" });
  await seatBoth();

  const auditor = await signedIn(t, "auditor");
  const { page } = auditor;
  await page.getByLabel("Label, as key=value").fill("order");
  await auditor.press("Search");
  await auditor.sees("Write a label as key=value");
  await page.getByLabel("Label, as key=value").fill("order = A-17");
  await page.getByLabel("Player id").fill(MARKUP);
  await page.getByLabel("Status").selectOption("finished");
  await page.getByLabel("Last day").fill(new Date().toISOString().slice(0, 10));
  await auditor.press("Search");
  await auditor.sees("order=A-17");
  assert.equal(await page.getByRole("table").getByRole("row").count(), 2);

  await auditor.press(matchId.slice(0, 8));
  await auditor.sees("Fair deal: verified");
  const timeline = page.getByRole("table", { name: "Timeline" });
  await timeline.getByText("ran out of time").waitFor();
  assert.match(
    await timeline.innerText(),
    /ann connected.*ran out of time.*forfeited.*-\d+\.\d s\s+ann sent “resign”, refused after \d+ ms as MATCH_OVER/s,
  );
  await timeline.getByRole("button", { name: "4" }).click();
  await page.locator("[data-version='4']").waitFor();
  assert.equal(await page.getByRole("button", { name: "Void" }).count(), 0);
  assert.equal(await page.getByRole("link", { name: "Webhooks" }).count(), 0);

  await page.reload();
  await auditor.sees("Fair deal: verified");
  await auditor.press("Sign out");
  await page.getByLabel("Token").fill(await site.server.token("player", "ann"));
  await auditor.press("Sign in");
  await auditor.sees("Only a platform or an auditor");
});

test("a platform's look at a hand is in the timeline, and its move is by the verdict", async (t) => {
  const { matchId } = await seatBoth();
  await shop.matches.getMatch({ matchId, playerId: MARKUP });
  await shop.matches.play({ matchId, playerId: MARKUP, move: RESIGN });

  const auditor = await signedIn(t, "auditor");
  await auditor.press(matchId.slice(0, 8));
  await auditor.sees(`The platform shop looked at the hand of ${MARKUP}.`);
  await auditor.press("Fair deal: verified, with moves by the platform");
  await auditor.sees(`The platform “shop” made 1 move for ${MARKUP}.`);
});

for (const role of ACTING_ROLES) {
  test(`a ${role} sees no live hand, and ejects, voids and aborts with a reason`, async (t) => {
    const { matchId } = await seatBoth();
    const platform = await signedIn(t, role);
    const { page } = platform;
    const act = async (verb: string, reason: string) => {
      await page.getByRole("button", { name: verb }).first().click();
      await page.getByRole("dialog").getByLabel("Reason").fill(reason);
      await page.getByRole("dialog").getByRole("button", { name: verb }).click();
    };
    await page.getByLabel("Match id").fill(matchId);
    await platform.press("Search");
    await page.locator("[data-version='3']").waitFor();
    const faces = page.locator(".others, .near").getByRole("img", { name: / of / });
    assert.equal(await faces.count(), 0);
    // Had the page asked for a hand, a backend would be refused, and a platform be in the journal.
    assert.deepEqual((await page.locator(".problem").allInnerTexts()).filter(Boolean), []);
    const { incidents } = await shop.audit.listIncidents({ matchId });
    assert(!incidents.some(({ kind }) => kind === Incident_Kind.HAND_SEEN));

    await act("Eject", "Abuse");
    await platform.sees(
      /^ann got ejected\. The reason given was “.+”\. ann forfeited\. The match ended: ejected \(ann\)\./,
    );
    await faces.first().waitFor();
    await act("Void", MARKUP);
    await platform.sees(`The result has been voided. The reason given was “${MARKUP}”.`);
    assert((await shop.matches.getMatch({ matchId })).match?.voided);

    const other = await seatBoth();
    await page.goto(`console.html#/replay/${other.matchId}`);
    await act("Abort", "A drill");
    await platform.sees("The match ended: aborted. A drill");
    assert.equal(
      (await shop.matches.getMatch({ matchId: other.matchId })).match?.status,
      Status.ABORTED,
    );
  });
}

test("a player's page has plots and reports, and pairs and webhooks have theirs", async (t) => {
  await shop.feed.createWebhook({ url: `http://${address}/no-such-hook` });
  const matches = await Promise.all(Array.from({ length: 10 }, () => seatBoth()));
  await Promise.all(matches.flatMap(({ tables }) => tables.map((table) => playOut(table))));
  await ann.players.setDisplayName({ displayName: "<b>Ann</b>" });
  await boris.players.reportPlayer({ reportedPlayerId: "ann", text: MARKUP });
  await ann.players.setDisplayName({ displayName: "Ann" });

  for (const role of ACTING_ROLES) {
    const platform = await signedIn(t, role);
    const { page } = platform;
    await platform.press("Pairs");
    await platform.sees("Of 1 pair who met often, none stood out.");
    await platform.press("ann");
    await page.getByRole("img", { name: /^Rating at durak over \d+ rated games/ }).waitFor();
    await page
      .getByRole("img", { name: /is usual$/ })
      .nth(2)
      .waitFor();
    await page
      .getByRole("table", { name: "Reports" })
      .getByRole("cell", { name: MARKUP })
      .nth(1)
      .waitFor();
    await page.getByRole("cell", { name: "<b>Ann</b>" }).waitFor();

    await platform.press("Suspend");
    await page.getByLabel("Days").fill("3");
    await page.getByLabel("Reason").fill("Collusion");
    await page.keyboard.press("Enter");
    await platform.sees("Suspended");
    await platform.sees(/The suspension ends at [-\d]+ [:\d]+ UTC. Its reason is “Collusion”./);
    assert((await shop.players.getPlayer({ playerId: "ann" })).player?.suspended);
    await platform.press("Reinstate");
    await page.getByRole("button", { name: "Suspend" }).waitFor();

    await platform.press("Deals");
    await platform.sees("all hands");
    await platform.press("Webhooks");
    await platform.sees(/^failing: /);
    await platform.press("Deliver now");
  }
});

test("a report leads to its pair, and a name or a short id to its player or match", async (t) => {
  const [vera, gleb] = await Promise.all([clientOf("player", "vera"), clientOf("player", "gleb")]);
  await vera.players.setDisplayName({ displayName: "Вера Константиновна" });
  const clock = { moveTime: { seconds: 45n }, grace: { seconds: 1n, nanos: 500_000_000 } };
  const { matchId } = await shop.create({ rules: DURAK, clock });
  await vera.join(matchId);
  await (await gleb.join(matchId)).resign();
  await gleb.players.reportPlayer({ reportedPlayerId: "vera", matchId, text: "ы".repeat(500) });

  const staff = await signedIn(t, "backend");
  const { page } = staff;
  const look = async (screen: string) => {
    for (const size of [
      { width: 375, height: 667 },
      { width: 1280, height: 800 },
    ]) {
      await page.setViewportSize(size);
      await staff.settled();
      const path = `${process.env.SCREENSHOTS}/console-${screen}-${size.width}.png`;
      if (process.env.SCREENSHOTS) await page.screenshot({ path, fullPage: screen !== "reports" });
      assert(await page.evaluate("document.documentElement.scrollWidth <= innerWidth"), screen);
    }
  };
  const search = async (field: string, text: string) => {
    await staff.press("Kozyr: all matches");
    await page.getByLabel(field).fill(text);
    await staff.press("Search");
  };
  await staff.press("Reports");
  const report = page.getByRole("row", { name: "ыыы" });
  await report.getByText("“Вера Константиновна”").waitFor();
  await look("reports");
  const linesOf = (link: string) =>
    report.getByRole("link", { name: link }).evaluate((link) => link.getClientRects().length);
  assert.deepEqual([await linesOf("gleb"), await linesOf("Compare")], [1, 1]);
  await report.getByRole("link", { name: "Compare" }).click();
  await staff.sees("These two met 1 time");
  await look("pair");

  await search("Player’s name", "вера к");
  await page.getByRole("list", { name: "Players" }).getByRole("link", { name: "vera" }).waitFor();
  await look("players");
  await staff.press("vera");
  await staff.sees("won, in full");
  await look("player");
  await page.goto("console.html#/player/vrea");
  await staff.sees("Nothing is known of a player with the id “vrea”");

  await search("Match id", matchId.slice(0, 8).toUpperCase());
  await page.waitForURL(/search/);
  await until(async () => (await page.locator("tbody tr").count()) === 1);
  await look("search");
  await staff.press(matchId.slice(0, 8));
  await staff.sees("45 s a move, bank 0 s, grace 1.5 s");
  await staff.press("Fair deal: verified");
  const link = page.getByLabel("The replay's link");
  assert.equal(await link.inputValue(), `http://${address}/#/replay/${matchId}`);
  await page.getByLabel("Your players’ page").fill("https://club.example/play");
  await until(
    async () => (await link.inputValue()) === `https://club.example/play#/replay/${matchId}`,
  );
  await staff.press("Close");
  await staff.press("Keep from expiring");
  await staff.sees("Kept from expiring");
  await look("match");

  const expireTime = timestampFromDate(new Date(Date.now() + 600_000));
  const { tournament } = await shop.tournaments.createTournament({
    terms: {
      name: "Cup",
      rules: DURAK,
      entryRequired: true,
      format: { case: "knockout", value: {} },
      schedule: { case: "startTime", value: expireTime },
    },
  });
  const tournamentId = tournament?.tournamentId ?? "";
  for (const playerId of ["vera", "gleb"]) {
    const place = { case: "tournamentId", value: tournamentId } as const;
    await shop.lobby.grantEntry({ holdId: `hold-${playerId}`, playerId, place, expireTime });
  }
  await vera.tournaments.joinTournament({ tournamentId });
  await staff.press("Holds");
  await page
    .getByRole("region", { name: "Kept from expiring" })
    .getByText(matchId.slice(0, 8))
    .waitFor();
  await page.getByLabel("id of the hold").fill("hold-gleb");
  await staff.press("Find");
  await staff.press("Release");
  await page.getByRole("dialog").getByRole("button", { name: "Release" }).click();
  await staff.sees("released: cancelled");
  await look("holds");
  await staff.press("Tournaments");
  await staff.sees("Needs an entry");
  await look("tournaments");
  await staff.press("Cup");
  await staff.sees("“Вера Константиновна”");
  await look("tournament");
  await staff.press("Disqualify");
  await page.getByLabel("Player id").fill("vera");
  await page.getByRole("dialog").getByRole("button", { name: "Disqualify" }).click();
  await staff.sees("Disqualified");
  await staff.press("Call off");
  await page.getByRole("dialog").getByRole("button", { name: "Call off" }).click();
  await staff.sees("Called off");
});
