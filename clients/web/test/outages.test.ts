/** The page outlasts the server's absence, a change of network, and Safari's cleaning. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FaultyProxy } from "../../typescript/test/support/proxy";
import { Site } from "./support/site";
import { SIX_EACH, seatAt, shopOf } from "./support/tables";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

test("a page that was loaded during an outage recovers by itself, as the same guest", async (t) => {
  const ann = await site.visit(t);
  await ann.rename("Ann");
  await ann.page.evaluate(() => localStorage.clear());
  const away = /kozyr\.v1\.|guest\/token/;
  await ann.page.route(away, (route) => route.fulfill({ status: 502 }));
  await ann.page.reload();
  await ann.sees("The server cannot be reached");
  await ann.page.unroute(away);
  await ann.page.waitForFunction(() => document.querySelector("input")?.value === "Ann");
});

test("pages that few open load on demand, and come once they can", async (t) => {
  const ann = await site.visit(t);
  const scripts = () =>
    ann.page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name.replace(/.*\/|-\w{8}\.js/g, "")),
    );
  await ann.press("Play a bot", "Durak");
  await ann.turn();
  const loaded = await scripts();
  assert.deepEqual(
    ["en", "ru", "on-demand"].filter((name) => loaded.includes(name)),
    ["en"],
  );
  await ann.page.route(/on-demand/, (route) => route.fulfill({ status: 404 }));
  await ann.page.goto("#/history");
  await ann.sees("The server cannot be reached");
  await ann.page.unroute(/on-demand/);
  await ann.sees("You have not finished a match yet");
});

test("no clock runs down while the server is away, and a new network is tried at once", async (t) => {
  const proxy = await FaultyProxy.to(site.server.address);
  t.after(() => proxy.close());
  const ann = await site.visit(t, { via: proxy.address });
  const { page } = ann;
  await seatAt(shop, ann, {
    hands: SIX_EACH,
    settings: { clock: { moveTime: { seconds: 600n } } },
  });
  await page.getByRole("timer").waitFor();
  const sentAtOnce = await page.evaluate(async () => {
    const { send } = WebSocket.prototype;
    let sent = 0;
    WebSocket.prototype.send = function (data) {
      sent++;
      send.call(this, data);
    };
    // A probe that is still unanswered is not repeated.
    for (let tries = 0; tries < 20; tries++) {
      const before = sent;
      dispatchEvent(new Event("online"));
      if (sent > before) return true;
      await new Promise((wake) => setTimeout(wake, 300));
    }
    return false;
  });
  assert(sentAtOnce);

  proxy.state = "down";
  proxy.cut();
  await page.getByRole("timer").waitFor({ state: "detached" });
  proxy.state = "up";
  await page.getByRole("timer").waitFor();
});

test("a guest outlasts the loss of the script's storage, and is offered a code in time", async (t) => {
  const ann = await site.visit(t);
  const { page } = ann;
  const [playerId, offer] = [
    await ann.playerId(),
    page.getByRole("region", { name: "Recovery code" }),
  ];
  await ann.press("Play a bot", "Durak");
  await ann.resign();
  await page.evaluate(() => localStorage.clear());
  await page.goto("?again");
  await offer.waitFor();
  assert.equal(await ann.playerId(), playerId);
  assert.equal(await page.evaluate("document.cookie"), "");
  await ann.press("No, thanks");
  await page.reload();
  await ann.sees("Pull up a chair");
  assert.equal(await offer.count(), 0);
});
