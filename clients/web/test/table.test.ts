import assert from "node:assert/strict";
import { after, describe, test } from "node:test";
import { FaultyProxy } from "../../typescript/test/support/proxy";
import { FIREFOX, PHONE, Site } from "./support/site";
import { MARKUP, type Visitor } from "./support/visitor";

const site = await Site.open();
after(() => site.close());

// In Firefox only one window has the focus.
describe("the table", { concurrency: FIREFOX ? 1 : 3 }, () => {
  test("two browsers play each other through a reload, and a name with markup is text", async (t) => {
    const [ann, boris] = [await site.visit(t), await site.visit(t, PHONE)];
    await ann.rename(MARKUP);
    await ann.host("Durak", {
      "Seat 2": "A person",
      Deck: "24 cards",
      "Open to": "Invited players",
    });
    await boris.page.goto(await ann.page.getByLabel("Send this link").inputValue());
    await boris.sees(MARKUP);
    await boris.rename("Boris");
    await boris.press("Take a seat");
    await ann.sees("Boris");

    const reloading = async () => {
      await boris.play(2);
      await boris.turn();
      const hand = await boris.cards();
      await boris.page.reload();
      assert(await boris.turn());
      assert.deepEqual(await boris.cards(), hand);
      await boris.sees(MARKUP);
      await boris.play();
    };
    await Promise.all([ann.play(), reloading()]);

    const verdicts = await Promise.all(
      [ann, boris].map(({ result }) => result.getByRole("heading").innerText()),
    );
    assert.match(verdicts.sort().join(), /^(You are the fool,You win|A draw,A draw)$/);
    await boris.result.getByText(MARKUP).waitFor();
    await boris.press("Fair deal: verified");
    await boris.sees(/your own seed/i);
    for (const { page } of [ann, boris]) assert.equal(await page.locator("main img").count(), 0);
  });

  test("one click starts Durak against a bot, and the keyboard alone plays it out", async (t) => {
    const ann = await site.visit(t);
    const { page } = ann;
    await ann.press("Play a bot", "Durak");
    await ann.turn();
    await page.getByRole("timer", { name: "Time left" }).waitFor();
    const focused = (selector: string) => page.locator(`${selector}:focus`).count();
    while (await ann.turn()) {
      await ann.glance();
      const version = await ann.version();
      if (await page.locator(".playable").count()) {
        while (!(await focused(".playable"))) await page.keyboard.press("ArrowRight");
        await page.keyboard.press("Space");
        await page.getByRole("button", { pressed: true }).waitFor();
        const ways = await page.locator(".moves .primary").count();
        await page.keyboard.press("Enter");
        if (ways > 1) {
          await ann.glance();
          await page.locator(".moves button:focus").press("Enter");
        }
      } else {
        await page.keyboard.press(
          (await page.locator(".prompt").innerText()).endsWith("take") ? "t" : "p",
        );
      }
      await ann.movedPast(version);
    }
    assert.match(await ann.result.innerText(), /You win|You are the fool|A draw/);
    assert.match((await page.getByRole("log").textContent()) ?? "", /went out/);
  });

  test("a preset sets house rules, the help explains them, and the match verifies", async (t) => {
    const ann = await site.visit(t, PHONE);
    await ann.host("Durak", { Preset: "Wild", Deck: "24 cards" });
    await ann.turn();
    await ann.press("How to play");
    await ann.sees("it is enough to show the trump");
    await ann.page.keyboard.press("Escape");
    await ann.play();
    await ann.press("Fair deal: verified");
    await ann.sees(/your own seed/i);
  });

  test("team Kozel is played to the end on a phone, while somebody watches", async (t) => {
    const [ann, vera] = [await site.visit(t, PHONE), await site.visit(t)];
    await ann.rename("Kozel Ann");
    await ann.host("Kozel", { Seats: "4", Teams: "Yes", "Penalty limit": "2" });
    await ann.turn();
    const row = vera.page.getByRole("listitem").filter({ hasText: "Kozel Ann" });
    await row.getByRole("link", { name: "Watch" }).click();
    await vera.sees("Waiting for Kozel Ann");
    assert.equal(await vera.page.locator(".hand .back").count(), 4);
    assert.deepEqual(await vera.cards(), []);

    await ann.play();
    assert.match(await ann.result.innerText(), /Team A: \d+ points?, .*Team B: \d+ points?, /);
    assert.match(await vera.result.innerText(), /are the goats/);
  });

  test("playable cards are raised, and a refused move gets the server's sentence", async (t) => {
    const ann = await site.visit(t);
    await ann.host("Durak", { Deck: "52 cards", Seats: "3" });
    const useless = ann.page.locator(".held:not(.playable)");
    const playable = ann.page.locator(".playable");
    while ((await ann.turn()) && !((await useless.count()) && (await playable.count())))
      await ann.move();
    await ann.settled();
    const top = async (cards: typeof useless) =>
      (await cards.first().boundingBox())?.y ?? Number.NaN;
    assert((await top(playable)) < (await top(useless)));

    const [version, hand] = [await ann.version(), await ann.cards()];
    await ann.pick(useless.first());
    await ann.page.locator(".doubtful").click();
    assert.match(await ann.page.getByRole("alert").innerText(), /does not beat|on the table/);
    assert.deepEqual([await ann.version(), await ann.cards()], [version, hand]);
  });

  test("a hint picks the cards, a drag plays them, and they move", async (t) => {
    const ann = await site.visit(t, { reducedMotion: "no-preference" });
    const { page } = ann;
    await ann.press("Play a bot", "Kozel");
    await ann.turn(); // the page that is being left has its own "How to play"
    await ann.press("How to play");
    await ann.sees("An ace is worth 11");
    await ann.press("Close");
    const moves = page.locator(".moves .primary");
    for (;;) {
      await ann.press("Hint");
      await ann.sees("A bot would");
      if ((await moves.count()) === 1) break;
      await ann.move();
    }
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (...args) {
        if (this.closest(".plays")) document.body.dataset.slid = "yes";
        return animate.apply(this, args);
      };
    });
    await ann.settled();
    const [version, box] = [
      await ann.version(),
      await page.getByRole("button", { pressed: true }).first().boundingBox(),
    ];
    assert(box);
    await page.mouse.move(box.x + box.width / 3, box.y + box.height / 3);
    await page.mouse.down();
    await page.mouse.move(640, 350, { steps: 4 });
    await page.mouse.up();
    await ann.movedPast(version);
    await page.locator("body[data-slid]").waitFor();
  });

  test("a lost connection is shown and outlasted, and a table that is left is let go", async (t) => {
    const proxy = await FaultyProxy.to(site.server.address);
    t.after(() => proxy.close());
    const ann = await site.visit(t, { via: proxy.address });
    await ann.press("Play a bot", "Durak");
    await ann.turn();
    proxy.state = "down";
    proxy.cut();
    const warning = ann.page.getByText("The connection is lost");
    await warning.waitFor();
    const moving = ann.move();
    await ann.page.locator(".moves:empty").waitFor({ state: "attached" });
    proxy.state = "up";
    await moving;
    await warning.waitFor({ state: "detached" });

    const boris = await site.visit(t);
    await boris.page.goto(new URL(ann.page.url()).hash);
    await boris.sees("Watching Durak");
    await ann.press("Kozyr: all games");
    await boris.sees("Away");
    await ann.press("Return", "Your matches");
    await ann.play(2);
  });

  for (const [game, seats] of [
    ["Durak", "6"],
    ["Kozel", "6"],
  ] as const) {
    test(`${game} with ${seats} seats fits a small phone, either way up`, async (t) => {
      const ann = await site.visit(t, PHONE);
      await ann.host(game, { Seats: seats });
      await ann.play(1);
      await ann.turn();
      assert.deepEqual(await offScreen(ann), []);
      await ann.page.setViewportSize({ width: 667, height: 375 });
      assert.deepEqual(await offScreen(ann), []);
    });
  }
});

async function offScreen(visitor: Visitor): Promise<string[]> {
  await visitor.settled();
  return visitor.page
    .locator(".plate, .centre .card, .hand text:first-of-type, .moves > *")
    .evaluateAll((parts) =>
      parts
        .filter((part) => !part.closest("g"))
        .filter((part) => {
          const { left, right, top, bottom } = part.getBoundingClientRect();
          return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        })
        .map((part) => part.outerHTML),
    );
}
