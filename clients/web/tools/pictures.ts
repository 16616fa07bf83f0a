/** Renews the app's icons and the manual's screenshots. */

import { readFile } from "node:fs/promises";
import { setTimeout as pause } from "node:timers/promises";
import { Client, Clock_OnTimeout, Emote, type Update } from "../../typescript/src/index";
import { DURAK, playOut } from "../../typescript/test/support/play";
import { Site } from "../test/support/site";
import { cards, shopOf } from "../test/support/tables";

const DOCS = "../../docs";

const site = await Site.open();
const shop = await shopOf(site);
const closing: (() => Promise<void>)[] = [];
const scope = { after: (hook: () => Promise<void>) => void closing.push(hook) };

async function playerCalled(displayName: string): Promise<Client> {
  const token = await site.server.token("player", displayName.toLowerCase());
  const client = new Client({ server: site.server.address, token });
  await client.players.setDisplayName({ displayName });
  return client;
}

async function drawIcons(): Promise<void> {
  const { page } = await site.visit(scope, { bypassCSP: true });
  // A phone cuts its own shape out of the icon, so the suit keeps away from the edges.
  const icon = (await readFile("public/icon.svg", "utf8")).replace(
    "-16 -16 32 32",
    "-18 -18 36 36",
  );
  await page.goto("about:blank");
  await page.setContent(`<body style="margin: 0; background: #17603f; display: grid">${icon}`);
  for (const size of [192, 512]) {
    await page.setViewportSize({ width: size, height: size });
    await page.screenshot({ path: `public/icon-${size}.png` });
  }
}

async function shootTable(): Promise<void> {
  const ann = await site.visit(scope, { viewport: { width: 1280, height: 760 } });
  await ann.rename("Ann");
  const hands = [
    "7C QC 8D KD KS TS JH AH",
    "6C 8C JD 6S 7S",
    "KC AC 6D 7D 8S JS",
    "9D 9S TC 9C 6H QS",
  ];
  const { match } = await shop.matches.createMatch({
    settings: {
      rules: { game: { case: "durak", value: {} } },
      maxSeats: 4,
      clock: { moveTime: { seconds: 45n } },
    },
    script: [
      {
        leader: 3,
        hands: hands.map((hand) => ({ cards: cards(hand) })),
        stock: cards("AS 7H 8H 9H TH KH AD QH"),
        trump: cards("QH")[0],
      },
    ],
  });
  const matchId = match?.matchId ?? "";
  await ann.page.goto(`#/match/${matchId}`);
  await ann.press("Take a seat");
  await ann.sees("(you)");
  const tables = [];
  for (const name of ["Boris", "Vera", "Gleb"])
    tables.push(await (await playerCalled(name)).join(matchId));
  const leaving = new AbortController();
  const present = tables.map(async (table) => {
    for await (const _ of table.watch({ signal: leaving.signal }));
  });
  const move = (playerId: string, verb: string, value: object) =>
    shop.matches.play({
      matchId,
      playerId,
      move: { kind: { case: "durak", value: { verb: { case: verb, value } as never } } },
    });
  await move("gleb", "attack", { cards: cards("9D 9S") });
  for (const [target, card] of [cards("9D KD"), cards("9S TS")])
    await move(await ann.playerId(), "beat", { target, card });
  await move("gleb", "attack", { cards: cards("TC") });
  await ann.sees("Gleb threw in 10♣");
  await ann.pick(ann.card("queen of clubs"));
  await tables[0]?.sendSignal(Emote.GOOD_LUCK);
  await ann.page.locator(".bubble").waitFor();
  await ann.page.screenshot({ path: `${DOCS}/table.png` });
  leaving.abort();
  await Promise.allSettled(present);
}

async function shootReview(): Promise<void> {
  const { matchId } = await shop.create({ rules: DURAK });
  const players = [await playerCalled("Boris"), await playerCalled("Vera")];
  await Promise.all(players.map(async (player) => playOut(await player.join(matchId))));
  const reader = await site.visit(scope, { viewport: { width: 1280, height: 760 } });
  await reader.page.goto(`#/replay/${matchId}/review`);
  await reader.page.locator(".review .row button").first().click();
  await reader.settled();
  await reader.page.screenshot({ path: `${DOCS}/review.png` });
}

/** A match that was lost on time, with the move that came too late. */
async function shootConsole(): Promise<void> {
  const clock = { moveTime: { seconds: 3n }, onTimeout: Clock_OnTimeout.FORFEIT };
  const { match } = await shop.matches.createMatch({
    settings: { rules: DURAK, clock },
    labels: { order: "A-17" },
  });
  const matchId = match?.matchId ?? "";
  const tables = [
    await (await playerCalled("Boris")).join(matchId),
    await (await playerCalled("Vera")).join(matchId),
  ];
  const dawdle = ({ version, legal }: Update) => pause(legal && version > 8 ? 3400 : 600);
  await Promise.allSettled(tables.map((table) => playOut(table, { each: dawdle })));
  const maria = await site.visit(scope, { viewport: { width: 1440, height: 860 } });
  await maria.page.goto(`console.html#token=${await site.server.token("platform", "maria")}`);
  await maria.press(matchId.slice(0, 8));
  await maria.sees("Fair deal: verified");
  await maria.press("9");
  await maria.page.screenshot({ path: `${DOCS}/console.png` });
}

await drawIcons();
await shootTable();
await shootReview();
await shootConsole();
for (const close of closing) await close();
await site.close();
