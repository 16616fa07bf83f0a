/** What players and the console see of restores, upgrades and failing nodes. */
import assert from "node:assert/strict";
import { copyFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { ErrorInfoSchema } from "../../typescript/src/gen/google/rpc/error_details_pb";
import {
  create,
  Incident_Kind,
  ListIncidentsResponseSchema,
  toBinary,
} from "../../typescript/src/index";
import { FaultyProxy } from "../../typescript/test/support/proxy";
import { Site } from "./support/site";
import { SIX_EACH, seatAt, shopOf } from "./support/tables";

const CLOCK = { clock: { moveTime: { seconds: 3000n } } };
const PAUSED = "The match is paused, because the server was restored from a backup";

const site = await Site.open();
after(() => site.close());
const { server } = site;
const shop = await shopOf(site);

async function consoleAt(t: TestContext, matchId: string) {
  const auditor = await site.visit(t);
  await auditor.page.goto(
    await server.kozyr("console", "--url", server.address, "--role", "auditor"),
  );
  await auditor.press(matchId.slice(0, 8));
  return auditor;
}

test("a held match is paused without a clock, and goes on once it is released", async (t) => {
  const [ann, anna] = [await site.visit(t), await site.visit(t, { locale: "ru" })];
  const { matchId } = await seatAt(shop, ann, { hands: SIX_EACH, settings: CLOCK });
  const unclocked = await seatAt(shop, anna, { hands: SIX_EACH });
  await ann.page.getByRole("timer").waitFor();

  await server.whileStopped(() => server.kozyr("restore", "--external"));

  await ann.sees(PAUSED);
  await anna.sees("Партия приостановлена, потому что сервер восстановлен");
  assert.equal(await ann.page.locator("[role=timer], .prompt.mine, .playable").count(), 0);
  await (await ann.newTab("")).sees(/^Paused/);
  const auditor = await consoleAt(t, matchId);
  await auditor.sees("playing, held");
  await auditor.sees("The operator aborts or releases it");

  await server.kozyr("held", "release", "--yes");

  await ann.page.getByRole("timer").waitFor();
  assert.equal(await ann.page.getByText(PAUSED).count(), 0);
  await ann.play(1);
  await anna.turn();
  await unclocked.resign(1);
  assert((await shop.table(unclocked.matchId).verify()).verified);
});

test("a table whose last move was lost is paused, and then called off", async (t) => {
  const [ann, anna] = [await site.visit(t), await site.visit(t, { locale: "ru" })];
  const { matchId } = await seatAt(shop, ann, { hands: SIX_EACH, settings: CLOCK });
  await seatAt(shop, anna, { hands: SIX_EACH });
  const [database, copy] = [join(server.folder, "kozyr.db"), join(server.folder, "copy")];
  await server.whileStopped(() => copyFile(database, copy));
  await ann.play(1);

  await server.whileStopped(() => copyFile(copy, database).then(() => rm(copy)));

  await ann.sees(PAUSED);
  assert.equal((await ann.cards()).length, 6);

  await server.kozyr("held", "abort", "--yes");

  await ann.sees("The match was called off");
  await ann.sees("The server was restored from a backup while it was under way.");
  await anna.sees("Пока она шла, сервер восстановили из резервной копии.");
  assert.doesNotMatch(await anna.result.innerText(), /restored/);
  const auditor = await consoleAt(t, matchId);
  await auditor.sees("The match ended: aborted after a restore");
  await auditor.sees(/: verified/);
});

test("what has to wait for an upgrade is explained, asked for once, and not forgotten", async (t) => {
  const metadata = { feature: "Settings.unrated" };
  const info = create(ErrorInfoSchema, {
    domain: "kozyr",
    reason: "UPGRADE_IN_PROGRESS",
    metadata,
  });
  const value = Buffer.from(toBinary(ErrorInfoSchema, info)).toString("base64");
  const json = { code: "failed_precondition", details: [{ type: "google.rpc.ErrorInfo", value }] };
  const ann = await site.visit(t);
  let asked = 0;
  // Nothing that the table offers needs this release's level, so the refusal is put in its way.
  await ann.page.route("**/CreateMatch", (route) =>
    asked++ ? route.continue() : route.fulfill({ status: 400, json }),
  );
  await ann.press("Choose options", "Durak");
  await ann.choose("Seats", "3");
  await ann.press("Open the table");
  await ann.sees("The server is being upgraded");
  assert.equal(asked, 1);
  await ann.press("Open the table");
  await ann.hand.first().waitFor();
  assert.equal(await ann.page.locator(".plate").count(), 3);
});

test("the timeline says that a player's node failed, and what the journal dropped", async (t) => {
  const auditor = await site.visit(t);
  const { matchId } = await seatAt(shop, auditor, { hands: SIX_EACH });
  const seconds = BigInt(Math.floor(Date.now() / 1000));
  const times = { time: { seconds }, endTime: { seconds: seconds + 4n } };
  const incidents = [
    { kind: Incident_Kind.NODE_FAILED, playerId: "p1", node: "east", ...times },
    { kind: Incident_Kind.DROPPED, playerId: "p1", dropped: 1, ...times },
    { kind: Incident_Kind.DROPPED, dropped: 3, ...times },
  ];
  const answer = create(ListIncidentsResponseSchema, { incidents });
  const body = Buffer.from(toBinary(ListIncidentsResponseSchema, answer));
  const { page } = await consoleAt(t, matchId);
  // It takes two nodes on Postgres to make one.
  await page.route("**/ListIncidents", (route) =>
    route.fulfill({ body, contentType: "application/proto" }),
  );
  await page.getByRole("button", { name: "Refresh" }).click();
  await page
    .getByText("The node east stalled or died, which may have kept p1 from playing for 4.0 s.")
    .waitFor();
  await page.getByText("The journal dropped 1 incident of p1.").waitFor();
  await page.getByText("The journal dropped 3 incidents without a player.").waitFor();
});

test("a table whose socket dies in silence reconnects, and shows what it missed", async (t) => {
  const proxy = await FaultyProxy.to(server.address);
  t.after(() => proxy.close());
  const ann = await site.visit(t, { via: proxy.address });
  const { resign } = await seatAt(shop, ann, { hands: SIX_EACH });
  await ann.turn();
  proxy.freeze();
  const began = Date.now();
  await resign(1);
  // With no probe, the page would wait for 45 seconds before it even asked.
  await ann.result.waitFor({ timeout: 40_000 });
  t.diagnostic(`It went on after ${Date.now() - began} ms`);
});
