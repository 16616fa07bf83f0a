/** Time passes: replies are slow, tokens expire, and people take a while to notice things. */
import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import {
  Client,
  Clock_OnTimeout,
  create,
  RefreshTokenResponseSchema,
  toBinary,
} from "../../typescript/src/index";
import { until } from "../../typescript/test/support/play";
import { FaultyProxy } from "../../typescript/test/support/proxy";
import { Site } from "./support/site";
import { cards, SIX_EACH, seatAt, shopOf } from "./support/tables";
import type { Visitor } from "./support/visitor";

/** How long a person takes to read a notice, or to choose a card. */
const HUMAN_MS = 1500;

const site = await Site.open("--bot-pause-ms", "700");
after(() => site.close());
const shop = await shopOf(site);

/** Loads the page again, and has it given a real token that expires within seconds. */
async function withBriefToken(visitor: Visitor): Promise<void> {
  const playerId = await visitor.playerId();
  const accessToken = await site.server.token("player", playerId, 6);
  const refreshToken = await visitor.refreshToken();
  const answer = create(RefreshTokenResponseSchema, {
    credentials: { playerId, accessToken, refreshToken },
  });
  const body = Buffer.from(toBinary(RefreshTokenResponseSchema, answer));
  await visitor.page.route(
    "**/RefreshToken",
    (route) => route.fulfill({ body, contentType: "application/proto" }),
    { times: 1 },
  );
  const swapped = visitor.page.waitForResponse("**/RefreshToken");
  await visitor.page.reload();
  await swapped;
}

describe("while time passes", { concurrency: 2 }, () => {
  test("one who comes back from a timeout gets the seat and a whole turn at a human pace", async (t) => {
    const ann = await site.visit(t);
    const clock = {
      moveTime: { seconds: 8n },
      onTimeout: Clock_OnTimeout.BOT,
      timeoutsBeforeBot: 1,
    };
    const hands = ["6C 7H 8C 9H TC JH", "6D 7D 8D 9D TD JD QD"];
    const { move } = await seatAt(shop, ann, { hands, settings: { clock } });
    await ann.sees("a bot is playing for you");
    await ann.sees("Your clock attacked");
    await move(1, "take");
    await ann.sees(/Your bot (passed|attacked)/);
    await pause(HUMAN_MS);
    await ann.press("Take my seat back");
    await ann.turn();
    await ann.page.getByText("a bot is playing for you").waitFor({ state: "detached" });
    await pause(HUMAN_MS);
    await ann.move();
    await ann.sees(/You (attacked|passed)/);
  });

  test("a token that expires during a match is renewed, and play goes on", async (t) => {
    const ann = await site.visit(t);
    const { move } = await seatAt(shop, ann, { hands: SIX_EACH, leader: 1 });
    await withBriefToken(ann);
    await ann.page.waitForResponse("**/RefreshToken");
    await move(1, "attack", { cards: cards("6D") });
    await ann.press("Take");
    await ann.sees("You chose to take");
    assert.equal(await ann.page.getByRole("alert").count(), 0);
  });

  test("a guest who has moved to another device is told so once the token expires", async (t) => {
    const ann = await site.visit(t);
    const server = site.server.address;
    const same = new Client({ server, refreshToken: await ann.refreshToken() });
    await Client.recover({ server, ...(await same.players.createRecoveryCode({})) });
    await withBriefToken(ann);
    await ann.sees("Your guest has moved to another device");
    await ann.press("Try again");
    await ann.page.getByText("so you are signed out here").waitFor({ state: "detached" });
    await ann.sees("Pull up a chair");
  });

  test("while a reply is slow the page says so, and an impatient player moves only once", async (t) => {
    const proxy = await FaultyProxy.to(site.server.address);
    t.after(() => proxy.close());
    const ann = await site.visit(t, { via: proxy.address });
    const { matchId } = await seatAt(shop, ann, { hands: SIX_EACH });
    await ann.turn();
    await ann.glance();
    proxy.freeze();
    await ann.card("6 of clubs").press("Enter");
    await ann.sees("Sending your move");
    await until(async () => (await shop.matches.getMatch({ matchId })).match?.version === 4);
    await ann.card("7 of clubs").press("Enter");
    proxy.thaw();
    await ann.sees("You attacked with 6♣");
    await ann.sees("Waiting for p1");
    assert.equal(await ann.page.getByRole("alert").count(), 0);
    assert.equal((await shop.matches.getMatch({ matchId })).match?.version, 4);
  });

  test("a slow table is opened once, and does not pull in a player who has gone elsewhere", async (t) => {
    const ann = await site.visit(t);
    const held: (() => Promise<void>)[] = [];
    await ann.page.route("**/CreateMatch", (route) => void held.push(() => route.continue()));
    await ann.press("Play a bot", "Durak");
    await ann.sees("Opening a table");
    await ann.press("Play a bot", "Durak");
    await ann.press("History");
    await ann.sees("You have not finished");
    assert.equal(held.length, 1);
    await held[0]?.().catch(() => {}); // the page has hung up by now
    await ann.press("Leaderboard");
    await ann.sees("Only rated matches");
    assert.equal(new URL(ann.page.url()).hash, "#/leaderboard/durak");
  });
});
