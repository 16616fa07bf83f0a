/** No control acts on a press that was meant for what stood there before. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, PHONE, Site } from "./support/site";
import { cards, seatAt, shopOf } from "./support/tables";
import type { Visitor } from "./support/visitor";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

const versionOf = async (matchId: string) =>
  (await shop.matches.getMatch({ matchId })).match?.version;

/** A busy machine may take longer over a move than a double click does, so the page's time stands. */
const stopTime = (ann: Visitor) =>
  ann.page.evaluate("{ const now = performance.now(); performance.now = () => now }");

/** Presses a control, and says whether a second press would hit the one of this name as it appears. */
async function isHitNext(
  ann: Visitor,
  first: string,
  next: string,
  meanwhile?: () => Promise<unknown>,
) {
  const control = ann.page.getByRole("button", { name: first });
  await ann.settled();
  await stopTime(ann);
  await control.evaluate((control, next) => {
    const was = control.getBoundingClientRect();
    new MutationObserver(() => {
      const button = [...document.querySelectorAll("button")].find(({ textContent }) =>
        textContent.startsWith(next),
      );
      const box = button?.getBoundingClientRect();
      if (control.isConnected || !box || box.right <= was.left || box.left >= was.right) return;
      const x = (Math.max(box.left, was.left) + Math.min(box.right, was.right)) / 2;
      const hit = document.elementFromPoint(x, was.top + was.height / 2);
      document.body.dataset.hit ??= `${button?.contains(hit)}`;
    }).observe(document.body, { subtree: true, childList: true });
  }, next);
  await control.click();
  await meanwhile?.();
  return ann.page.locator("body[data-hit]").getAttribute("data-hit");
}

async function defending(ann: Visitor, hand = "9C 9D AS") {
  const table = await seatAt(shop, ann, { hands: [hand, "7C 7D 9H KH"], leader: 1 });
  await table.move(1, "attack", { cards: cards("7C 7D") });
  await ann.turn();
  return table;
}

for (const [device, options] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a double click on Beat does not take, on a ${device}`, async (t) => {
    const ann = await site.visit(t, options);
    await defending(ann);
    await ann.pick(ann.card("9 of clubs"));
    assert.equal(await isHitNext(ann, "Beat 7♣", "Take"), "false");
    await ann.press("Take");
    await ann.sees("You chose to take");
  });
}

test("a double tap on Throw in does not pass", async (t) => {
  const ann = await site.visit(t, PHONE);
  const { move } = await seatAt(shop, ann, { hands: ["7C 7D 6H", "8C 8D 9D TD"] });
  const beat = async (target: string, card: string, told: string) => {
    await ann.sees(told);
    await move(1, "beat", { target: cards(target)[0], card: cards(card)[0] });
  };
  await ann.pick(ann.card("7 of clubs"));
  await ann.press("Attack");
  await beat("7C", "8C", "You attacked with 7♣");
  await ann.turn();
  await ann.pick(ann.card("7 of diamonds"));
  const answer = () => beat("7D", "8D", "You threw in 7♦");
  assert.equal(await isHitNext(ann, "Throw in", "Pass", answer), "false");
});

test("Enter twice spends one card, and a later Enter works again", async (t) => {
  const ann = await site.visit(t);
  const { matchId } = await defending(ann, "9C AS 6H");
  const version = await versionOf(matchId);
  await ann.glance();
  await ann.card("9 of clubs").focus();
  await stopTime(ann);
  const second = ann.page.evaluate(
    () =>
      new Promise<string>((resolve) => {
        const pressAgain = ({ target }: Event) => {
          const enter = { key: "Enter", code: "Enter", bubbles: true };
          target?.dispatchEvent(new KeyboardEvent("keydown", enter));
          resolve((target as Element).querySelector("svg")?.ariaLabel ?? "");
        };
        addEventListener("focusin", (event) => setTimeout(pressAgain, 0, event), { once: true });
      }),
  );
  await ann.page.keyboard.press("Enter");
  const focused = await second;
  await ann.glance();
  assert.equal(await versionOf(matchId), Number(version) + 1);
  assert.equal(focused, "ace of spades");
  await ann.page.evaluate("delete performance.now");
  await ann.page.keyboard.press("Enter");
  await ann.sees("You beat 7♦ with A♠");
});

test("any control that replaces another is guarded, and no other", async (t) => {
  const ann = await site.visit(t);
  await ann.settled();
  const guarded = await ann.page.evaluate(async () => {
    const old = document.querySelector(".ways .primary") as HTMLElement;
    const newcomer = old.cloneNode(true) as HTMLElement;
    old.replaceWith(newcomer);
    await Promise.resolve();
    return [newcomer, document.querySelector(".logo") as Element].map(
      (control) => getComputedStyle(control).pointerEvents,
    );
  });
  assert.deepEqual(guarded, ["none", "auto"]);
});
