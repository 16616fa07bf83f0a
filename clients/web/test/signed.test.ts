import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Card, Client, Incident_Kind, type Match } from "../../typescript/src/index";
import { DURAK, NO_TIMEOUTS, untilDealt } from "../../typescript/test/support/play";
import { Site } from "./support/site";
import { cards, SIX_EACH, shopOf } from "./support/tables";

const site = await Site.open();
after(() => site.close());
const [shop, token] = await Promise.all([shopOf(site), site.server.token("player", "boris")]);
const boris = new Client({ server: site.server.address, token });

const keyAt = async (matchId: string, seat: number) =>
  String((await shop.matches.getMatch({ matchId })).match?.seats[seat]?.publicKey);

/** How each key in the browser's store answers a script that tries to export it. */
function tryToExportKeys(): Promise<string[]> {
  return new Promise((resolve) => {
    const opening = indexedDB.open("kozyr.device");
    opening.onsuccess = () => {
      const all = opening.result.transaction("values").objectStore("values").getAll();
      all.onsuccess = () => {
        const keys: CryptoKey[] = all.result.flatMap(({ value }) => value.privateKey ?? []);
        const tries = keys.map((key) => crypto.subtle.exportKey("jwk", key));
        resolve(Promise.all(tries.map((each) => each.then(String, ({ name }) => name))));
      };
    };
  });
}

test("a signed table outlasts a reload at each stage, and its key cannot be exported", async (t) => {
  const ann = await site.visit(t);
  await ann.host("Durak", { "Seat 2": "A person", "Signed play": "Yes" });
  const matchId = /match\/(\w+)/.exec(ann.page.url())?.[1] ?? "";
  await ann.page.reload();
  await ann.sees("The cards are dealt as soon as");
  assert.deepEqual(await ann.page.evaluate(tryToExportKeys), ["InvalidAccessError"]);

  // Boris's seed stays away for as long as his calls to reveal it are held up.
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const slow: typeof fetch = async (url, init) => {
    if (String(url).endsWith("/RevealSeed")) await released;
    return fetch(url, init);
  };
  const options = { server: site.server.address, token, fetch: slow, ...NO_TIMEOUTS };
  const joining = new Client(options).join(matchId);
  await ann.sees("waiting for a seed from boris.");
  await ann.page.reload();
  await ann.sees("waiting for a seed from boris.");
  release();
  await joining;

  await ann.hand.first().waitFor();
  await ann.page.reload();
  await ann.resign();
  await ann.page.reload();
  await ann.press("Fair deal: verified");
  await ann.sees("nobody else has moved in your name");
  await ann.sees(/: 1 move signed$/);
  await ann.sees("boris: no moves");
});

test("a seat follows its player between browsers, and the seed comes from any page", async (t) => {
  const created = await shop.matches.createMatch({
    settings: { rules: { game: { case: "durak", value: {} } }, signedPlay: true },
    script: [
      { leader: 1, hands: SIX_EACH.map((hand) => ({ cards: cards(hand) })), trump: Card.CARD_6S },
    ],
  });
  const { matchId } = created.match as Match;
  const first = await site.visit(t);
  await first.page.goto(`#/match/${matchId}`);
  await first.press("Take a seat");
  await first.sees("The cards are dealt as soon as");
  const firstKey = await keyAt(matchId, 0);

  // The same guest, in a browser that shares no IndexedDB with the first.
  const storageState = await first.page.context().storageState();
  await first.page.goto("about:blank");
  const second = await site.visit(t, { storageState });
  await second.page.goto(`#/match/${matchId}`);
  await second.sees("The cards are dealt as soon as");
  assert.notEqual(await keyAt(matchId, 0), firstKey);
  await second.page.goto("#/history");
  await second.sees("Your history");

  const his = await boris.join(matchId);
  const { version } = await untilDealt(his);
  const attack = { verb: { case: "attack", value: { cards: cards("6D") } } } as const;
  await his.play({ kind: { case: "durak", value: attack } }, version);

  await first.page.goto(`./#/match/${matchId}`);
  await first.turn();
  await first.page
    .getByRole("button", { name: "Take", exact: true })
    .evaluate((take: HTMLElement) => {
      take.click();
      take.click();
    });
  await first.sees("You chose to take.");
  await first.resign();
  await first.press("Scripted deal: FAILED");
  await first.sees("if you went on with the match on another device");
  await first.sees(/: 2 moves signed with a new key$/);
  await first.sees("got a new key 2 times");
  const { incidents } = await shop.audit.listIncidents({ matchId });
  assert.deepEqual(
    incidents.filter(({ kind }) => kind === Incident_Kind.MOVE_REFUSED),
    [],
  );
});

test("a page without WebCrypto says why it cannot sit at a signed table", async (t) => {
  const { matchId } = await shop.create({ rules: DURAK, signedPlay: true });
  const anna = await site.visit(t, { locale: "ru" });
  await anna.page.evaluate("delete Crypto.prototype.subtle");
  await anna.page.goto(`#/match/${matchId}`);
  await anna.press("Сесть за стол");
  await anna.sees("Откройте сайт по HTTPS");
});

test("the page and the console tell of a table that was called off after its lock", async (t) => {
  const { matchId } = await shop.create({ rules: DURAK, signedPlay: true });
  await shop.join(matchId, { playerId: "vera" });
  const vera = new Client({
    server: site.server.address,
    token: await site.server.token("player", "vera"),
  });
  await vera.join(matchId);
  await boris.join(matchId);
  await vera.matches.leaveMatch({ matchId });

  const auditor = await site.visit(t);
  await auditor.page.goto(`#/match/${matchId}`);
  await auditor.press("Fair deal: verified");
  await auditor.sees("with no seed from vera.");
  await auditor.page.goto(await site.server.kozyr("console", "--url", site.server.address));
  await auditor.page.getByRole("heading", { name: "Matches" }).waitFor();
  await auditor.page.goto(`console.html#/replay/${matchId}`);
  await auditor.sees("· signed play");
  await auditor.sees("The seat of vera got the key of another device.");
  await auditor.sees("The seats were locked.");
  await auditor.sees("boris revealed their seed.");
  await auditor.page.goto("console.html#/player/vera");
  const row = auditor.page.getByRole("table", { name: "Called off" }).getByRole("row").last();
  await row.waitFor();
  assert.deepEqual(await row.getByRole("cell").allTextContents(), ["vera", "1", "1", "0", "0"]);
});
