/** Every screen, in both languages and at three sizes. SCREENSHOTS names a folder for pictures. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  Client,
  Clock_OnTimeout,
  TenantPolicy_Signals,
  timestampFromDate,
} from "../../typescript/src/index";
import { KOZEL } from "../../typescript/test/support/play";
import english from "../src/language/texts/en";
import russian from "../src/language/texts/ru";
import { inaccessible, latinWords, unreachable } from "./support/inspection";
import { installHighCard } from "./support/plug-in";
import { Site } from "./support/site";
import { blunderAt, cards, SIX_EACH, seatAt, shopOf } from "./support/tables";

const SIZES = [
  { width: 375, height: 667 },
  { width: 844, height: 390 },
  { width: 1280, height: 800 },
];
/** Names of things that stay as they are in Russian. The last is a guest's tag, in hex. */
const UNTRANSLATED = /^(kozyr|verify|English|Enter|Tab|High|card|shows?|lowest|rank|[a-f]{4})$/i;

installHighCard();
const site = await Site.open("--bot-pause-ms", "600000");
after(() => site.close());
const shop = await shopOf(site, "Лавка");
const staked = { rules: KOZEL, entryRequired: true, publicLabels: { stake: "500" } };
await shop.lobby.setTenantPolicy({
  policy: {
    signals: TenantPolicy_Signals.TEXT,
    allowPlayerTournaments: true,
    pools: { Золото: staked },
  },
});
const { tournament } = await shop.tournaments.createTournament({
  terms: {
    name: "Кубок выходного дня",
    rules: KOZEL,
    format: { case: "knockout", value: {} },
    schedule: { case: "startTime", value: timestampFromDate(new Date(Date.now() + 86_400_000)) },
  },
});
const tournamentId = tournament?.tournamentId;
for (const playerId of ["p1", "p2"])
  await shop.tournaments.joinTournament({ tournamentId, playerId });
for (const [seat, displayName] of [
  "Борис",
  "Вера Константиновна",
  "Глеб",
  "Даша",
  "Егор",
].entries()) {
  await shop.players.setDisplayName({ playerId: `p${seat + 1}`, displayName });
}
const rival = new Client({
  server: site.server.address,
  token: await site.server.token("player", "p1"),
});

for (const texts of [english, russian]) {
  test(`every control is within reach and accessible, in ${texts.name}`, async (t) => {
    const ann = await site.visit(t, { locale: texts.locale });
    const { page } = ann;
    const playerId = await ann.playerId();
    const faults: string[] = [];
    const inspect = async (screen: string) => {
      for (const size of SIZES) {
        await page.setViewportSize(size);
        await page.waitForFunction((width) => innerWidth === width, size.width);
        await ann.settled();
        const where = `${screen}-${texts.locale}-${size.width}`;
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/${where}.png` });
        const found = await unreachable(page);
        if (size === SIZES[0]) found.push(...(await inaccessible(page)));
        faults.push(...found.map((fault) => `${where}: ${fault}`));
      }
      const foreign = texts === russian ? await latinWords(page) : [];
      faults.push(
        ...foreign.filter((word) => !UNTRANSLATED.test(word)).map((word) => `${screen}: ${word}`),
      );
    };
    const visit = async (screen: string, link: string, ready: string) => {
      await page.goto(link);
      await ann.sees(ready);
      await inspect(screen);
    };
    const dialog = async (screen: string, opener: string, prepare?: () => Promise<unknown>) => {
      await page.getByRole("button", { name: opener }).first().click();
      await page.locator("dialog[open]").waitFor();
      await prepare?.();
      await inspect(screen);
      await page.locator("dialog[open] > .row:last-child > :last-child").click();
    };

    const invitation = await rival.create({ rules: KOZEL, maxSeats: 3, seats: [{}, { playerId }] });
    await rival.join(invitation.matchId);
    await rival.create({ rules: KOZEL });
    await ann.sees(texts.alerts.invitation(texts.kozel.title));
    await visit("home", "#/", texts.home.welcome);
    await dialog("settings", texts.settings.title);
    await dialog("help", texts.help.opener);
    await visit("list", "#/list/open", texts.lists.toFill(2));
    await visit("invitation", `#/match/${invitation.matchId}`, texts.room.sit);
    await ann.press(texts.common.decline);
    await ann.sees(texts.home.welcome);
    await visit("quick", "#/quick/durak", texts.quickMatch.looking);
    await visit("new-kozel", "#/new/kozel", texts.kozel.options.shokha.label);
    await page.goto("#/new/durak");
    await ann.choose(texts.durak.options.transfer, texts.common.yes);
    await ann.choose(texts.durak.options.deals, "3");
    await ann.choose(texts.newTable.seat(2), texts.newTable.person);
    await ann.choose(texts.newTable.teams, texts.common.yes);
    await ann.choose(texts.newTable.hints, texts.newTable.hintsOff);
    await inspect("new-durak");
    await ann.press(texts.newTable.open);
    await ann.sees(texts.room.waiting);
    await inspect("room");
    await ann.press(texts.room.callOff);
    await ann.sees(texts.home.welcome);
    await visit("pool", `#/pool/${encodeURIComponent("Золото")}`, texts.stakes.stake("500"));
    await visit("staked", `#/match/${(await shop.create(staked)).matchId}`, texts.room.sit);
    await visit("tournaments", "#/tournaments", texts.tournaments.formats.knockout);
    await visit("tournament", `#/tournament/${tournamentId}`, "Борис");
    await shop.friends.setFriends({ playerId, friendIds: ["p2"] });
    await shop.friends.addFriend({ playerId: "p3", friendId: playerId });
    await visit("friends", "#/friends", texts.friends.asks);
    await page.goto("#/new/high_card");
    await ann.press(texts.newTable.open);
    await ann.turn();
    await inspect("plain");
    await shop.matches.abortMatch({ matchId: page.url().slice(-32), reason: "Всё" });

    const nine = await shop.create({
      rules: KOZEL,
      maxSeats: 9,
      clock: { moveTime: { seconds: 600n } },
    });
    for (let seat = 1; seat < 9; seat++) {
      await shop.players.setDisplayName({
        playerId: `n${seat}`,
        displayName: `Александра ${seat}`,
      });
      await shop.matches.joinMatch({ matchId: nine.matchId, seat, playerId: `n${seat}` });
    }
    await page.goto(`#/match/${nine.matchId}`);
    await ann.press(texts.room.sit);
    await ann.hand.first().waitFor();
    await inspect("nine");
    await shop.matches.abortMatch({ matchId: nine.matchId, reason: "Всё" });
    const many = [..."89TJQKA"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
    const large = await seatAt(shop, ann, { hands: [many.join(" "), "7C 7D 7H"], leader: 1 });
    await large.move(1, "attack", { cards: cards("7C 7D") });
    await ann.turn();
    await inspect("large-hand");
    await large.resign(1);
    await visit("nowhere", "#/nowhere", texts.errors.noPage);
    await visit("lesson", "#/learn/kozel", texts.lesson.progress(1, texts.kozel.lesson.length));

    const rated = await shop.create({ rules: { game: { case: "kozel", value: {} } } });
    await rival.join(rated.matchId);
    await page.goto(`#/match/${rated.matchId}`);
    await ann.press(texts.room.sit);
    await ann.hand.first().waitFor();
    await rival.table(rated.matchId).sendSignal("Привет! Сыграем до двенадцати, а потом реванш?");
    await ann.sees("Привет!");
    await inspect("kozel");
    await dialog("chat", texts.chat.title);
    await dialog("players", texts.players.title, async () => {
      await ann.press(texts.players.block);
      await ann.sees(texts.players.unblock);
      await ann.press(texts.players.report);
    });
    await dialog("resign", texts.resigning.verb);
    await shop.matches.play({
      matchId: rated.matchId,
      playerId: "p1",
      move: { kind: { case: "resign", value: {} } },
    });
    await ann.sees(texts.fairness.verdicts.verified);
    await inspect("result");
    await dialog("fairness", texts.fairness.fair, () =>
      ann.sees(texts.fairness.platformMoves("Лавка", 1, "Борис")),
    );
    await visit("replay", `#/replay/${rated.matchId}`, texts.fairness.verdicts.verified);
    await visit("history", "#/history", texts.outcome.youWin);
    await visit("leaderboard", "#/leaderboard/kozel", "Борис");
    await page.goto("#/profile");
    await ann.press(texts.profile.make);
    await ann.sees(texts.profile.keepIt);
    await inspect("profile");
    await ann.press(texts.players.unblock);
    await ann.sees(texts.profile.nobodyBlocked);

    const hands = [
      "7S 8C 9C TC JC QC KC AC 8D 9D TD JD QD AS",
      "6C 8H 9H TH JH",
      "QH KH",
      "AH KD",
      "AD 8S",
      "7C 7D 7H 9S",
    ];
    const crowded = await seatAt(shop, ann, {
      hands,
      leader: 5,
      rules: { transfer: true },
      settings: { hints: true },
    });
    await crowded.move(5, "attack", { cards: cards("7C 7D 7H") });
    await ann.turn();
    await ann.pick(ann.hand.nth(12));
    await page.locator(".moves button").nth(5).waitFor();
    await inspect("crowded");
    await crowded.resign(1);
    await ann.sees(texts.fairness.verdicts.verified);
    await inspect("crowded-result");
    await ann.press(texts.review.title);
    await ann.sees(texts.review.about);
    await ann.press(texts.replay.forward);
    await inspect("crowded-review");

    await blunderAt(shop, ann);
    await ann.press(texts.review.title);
    await ann.press(`${texts.review.move(2)}: ${texts.review.marks.blunder}`);
    await inspect("review");

    const deals = await seatAt(shop, ann, { hands: ["7C", "6D"], rules: { deals: 2 } });
    await ann.turn();
    await ann.move();
    await deals.move(1, "take");
    await dialog("scores", texts.table.scores, () => page.locator("dialog[open] li").waitFor());
    await deals.resign(1);

    const clock = {
      moveTime: { seconds: 1n },
      onTimeout: Clock_OnTimeout.BOT,
      timeoutsBeforeBot: 1,
    };
    await seatAt(shop, ann, { hands: SIX_EACH, settings: { clock } });
    await ann.sees(texts.standing.botPlays);
    await inspect("stand-in");
    assert.deepEqual(faults, []);
  });
}

test("the inspection notices a control that is out of reach or has no name", async (t) => {
  const { page } = await site.visit(t);
  await page.evaluate(() => {
    const lost = document.body.appendChild(document.createElement("button"));
    Object.assign(lost.style, { position: "fixed", left: "-60px", top: "0" });
  });
  assert.deepEqual(await unreachable(page), ["“” is off the screen"]);
  assert.match(String(await inaccessible(page)), /^button-name/);
});
