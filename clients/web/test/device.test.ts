import assert from "node:assert/strict";
import { after, test } from "node:test";
import { until } from "../../typescript/test/support/play";
import { FaultyProxy } from "../../typescript/test/support/proxy";
import { FIREFOX, Site } from "./support/site";
import { cards, SIX_EACH, seatAt, shopOf } from "./support/tables";
import type { Visitor } from "./support/visitor";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

/** The first note of the chime that tells of a turn. */
const CHIME = 660;

/** Writes down each note that the page plays. */
async function listenTo({ page }: Visitor): Promise<() => Promise<number[]>> {
  await page.evaluate(`{
    window.heard = [];
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      heard.push(this.frequency.value);
      start.call(this, when);
    };
  }`);
  return () => page.evaluate("heard.splice(0)");
}

/** A headless page is never hidden, so it is told that it is, and gets no more paints. */
function hide({ page }: Visitor): Promise<void> {
  return page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    window.requestAnimationFrame = () => 0;
  });
}

const titled = ({ page }: Visitor, title: string) =>
  until(async () => (await page.title()) === title);
const chimed = ({ page }: Visitor) => until(() => page.evaluate(`heard.includes(${CHIME})`));

test("a page in the background signals the turn by its title and a sound", async (t) => {
  const ann = await site.visit(t);
  const { move } = await seatAt(shop, ann, { hands: SIX_EACH, leader: 1 });
  await titled(ann, "Durak · Kozyr");
  await listenTo(ann);
  await hide(ann);
  await move(1, "attack", { cards: cards("6D") });
  await titled(ann, "● Your turn · Kozyr");
  await chimed(ann);
});

test("so does any other page, and with the sounds off only the title does", async (t) => {
  const ann = await site.visit(t);
  const first = await seatAt(shop, ann, { hands: SIX_EACH, leader: 1 });
  const second = await seatAt(shop, ann, { hands: SIX_EACH, leader: 1 });
  await ann.page.goto("#/history");
  await titled(ann, "Your history · Kozyr");
  await listenTo(ann);
  await first.move(1, "attack", { cards: cards("6D") });
  await titled(ann, "● Your turn · Kozyr");
  await chimed(ann);
  await first.resign(1);
  await titled(ann, "Your history · Kozyr");

  await ann.press("Settings");
  await ann.choose("Sounds", "No");
  await ann.page.reload();
  await ann.press("Leaderboard");
  const heard = await listenTo(ann);
  await second.move(1, "attack", { cards: cards("6D") });
  await titled(ann, "● Your turn · Kozyr");
  await ann.press("Go to the table");
  await ann.move();
  await ann.resign();
  assert.deepEqual(await heard(), []);
});

test("the browser finds the page fit to install", {
  skip: FIREFOX && "only Chromium says so",
}, async (t) => {
  const { page } = await site.visit(t, { serviceWorkers: "allow" });
  const devtools = await page.context().newCDPSession(page);
  const { errors, manifest } = await devtools.send("Page.getAppManifest");
  assert.deepEqual([errors, manifest.display], [[], "kStandalone"]);
  const { installabilityErrors } = await devtools.send("Page.getInstallabilityErrors");
  // Each visitor has a private window, and nothing can be installed from one.
  assert.deepEqual(
    installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito"),
    [],
  );
  for (const { url, sizes } of manifest.icons ?? []) {
    const size = await page.evaluate(async (src) => {
      const icon = Object.assign(new Image(), { src });
      await icon.decode();
      return `${icon.naturalWidth}x${icon.naturalHeight}`;
    }, url);
    assert.equal(size, sizes);
  }
  assert.equal(manifest.icons?.length, 2);
});

test("the app opens without its server, says so, and still teaches", async (t) => {
  const proxy = await FaultyProxy.to(site.server.address);
  t.after(() => proxy.close());
  const ann = await site.visit(t, { via: proxy.address, serviceWorkers: "allow" });
  await ann.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
  proxy.state = "down";
  proxy.cut();
  await ann.page.reload();
  await ann.sees("The server cannot be reached");
  await ann.press("Learning Durak");
  await ann.sees("Step 1 of 7");
  await ann.move();
  proxy.state = "up";
  await ann.press("Kozyr: all games");
  await ann.sees("Pull up a chair");
});
