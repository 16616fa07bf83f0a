import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Reason, type ReasonName } from "../../typescript/src/index";
import { DURAK } from "../../typescript/test/support/play";
import russian from "../src/language/texts/ru";
import { Site } from "./support/site";
import { cards, SIX_EACH, seatAt, shopOf } from "./support/tables";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

test("the page takes the browser's language, and keeps the one that is chosen", async (t) => {
  const stranger = await site.visit(t, { locale: "ja-JP" });
  await stranger.sees("Pull up a chair");

  const anna = await site.visit(t, { locale: "ru-KZ" });
  await anna.sees("Садитесь за стол");
  assert.equal(await anna.page.locator("html").getAttribute("lang"), "ru");
  const tab = await anna.newTab("console.html");
  await tab.sees("Sign in to the console");
  await anna.press("История");
  await anna.press("Настройки");
  await anna.choose("Язык", "English");
  await anna.sees("Your history");
  await (await anna.newTab("?lang=ru")).sees("Pull up a chair");
});

test("a bout in Russian has its verbs, cases, plurals and refusals right", async (t) => {
  const anna = await site.visit(t, { locale: "ru" });
  await shop.players.setDisplayName({ playerId: "p1", displayName: "Вера" });
  const { move } = await seatAt(shop, anna, { hands: ["6D QC KD", "JC QH 8D"], leader: 1 });
  const hears = (text: string) => anna.page.getByRole("log").getByText(text).waitFor();
  await move(1, "attack", { cards: cards("JC") });
  await anna.sees("Вера ходит В♣.");
  await hears("Вера ходит валетом треф.");
  await anna.turn();
  await anna.pick(anna.card("король бубен"));
  await anna.press("Побить В♣");
  await anna.sees("Нельзя побить В♣, положив К♦ (козырь — ♠).");
  await anna.pick(anna.card("дама треф"));
  await anna.press("Побить В♣");
  await hears("Вы кроете валета треф дамой треф.");
  await move(1, "attack", { cards: cards("QH") });
  await anna.press("Беру");
  await anna.sees("Вы берёте.");
  await move(1, "passTurn");
  await anna.sees("Вы забираете 3 карты.");
});

for (const { locale, verdict, note, replay, close, noEntry } of [
  {
    locale: "en-GB",
    verdict: "Scripted deal: verified, with moves by the platform",
    note: "The platform “shop” made 2 moves for Вера.",
    replay: "Replay",
    close: "Close",
    noEntry: "You need an entry from this site to play here.",
  },
  {
    locale: "ru",
    verdict: "Заданная раздача: проверена, есть ходы сайта",
    note: "Сайт «shop» сделал 2 хода за игрока Вера.",
    replay: russian.common.replay,
    close: russian.common.close,
    noEntry: "Чтобы играть здесь, нужен билет от сайта.",
  },
]) {
  test(`the result and the replay tell of the moves that a platform made (${locale})`, async (t) => {
    const ann = await site.visit(t, { locale });
    await shop.players.setDisplayName({ playerId: "p1", displayName: "Вера" });
    const { move, resign } = await seatAt(shop, ann, { hands: SIX_EACH, leader: 1 });
    await move(1, "attack", { cards: cards("6D") });
    await resign(1);
    await ann.press(verdict);
    await ann.sees(note);
    await ann.press(close);

    await ann.press(replay);
    await ann.page.getByRole("slider").waitFor();
    await ann.press(verdict);
    await ann.sees(note);
  });

  test(`a player without an entry is told why they cannot sit down (${locale})`, async (t) => {
    const ann = await site.visit(t, { locale });
    const { matchId } = await shop.create({ rules: DURAK, entryRequired: true });
    await ann.page.goto(`#/match/${matchId}`);
    await ann.page.locator("main .row .primary").click();
    await ann.sees(noEntry);
  });
}

test("Russian counts as Russians do", () => {
  assert.deepEqual([1, 2, 5, 11, 21, 24].map(russian.card.count), [
    "1 карта",
    "2 карты",
    "5 карт",
    "11 карт",
    "21 карта",
    "24 карты",
  ]);
  assert.equal(russian.history.totals(21, 3, 12), "21 партия, 3 победы, 12 поражений");
  assert.equal(russian.kozel.prompts.discard(1), "скиньте 1 карту");
  assert.equal(russian.turn.full(2), "Сейчас можно не больше 2 карт");
  assert.equal(russian.turn.waiting(["Аня", "Глеб"]), "Ходят Аня и Глеб");
});

test("Russian has a sentence for every refusal that a player can get", () => {
  const toldByField: ReasonName[] = ["MATCH_NOT_FOUND", "RECOVERY_CODE_INVALID"];
  const forPlatforms: ReasonName[] = [
    "INVALID_DEAL",
    "NOT_VOIDABLE",
    "CURSOR_NOT_FOUND",
    "CURSOR_EXPIRED",
    "WEBHOOK_NOT_FOUND",
    "WEBHOOK_HOST_NOT_ALLOWED",
    "REPORT_NOT_FOUND",
  ];
  const known = [
    "UNSPECIFIED",
    ...toldByField,
    ...forPlatforms,
    ...Object.keys(russian.errors.refusals),
  ];
  const reasons = Object.values(Reason).filter((name) => typeof name === "string");
  assert.deepEqual(reasons.toSorted(), known.toSorted());
});
