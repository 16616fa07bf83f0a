/** The table in the frame of examples/platform, and in frames that are not allowed. */
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { promisify } from "node:util";
import { timestampFromDate } from "../../typescript/src/index";
import { DURAK, until } from "../../typescript/test/support/play";
import { bareSite } from "./support/bare-site";
import { Site } from "./support/site";
import { cards, SIX_EACH, shopOf } from "./support/tables";

const PYTHON = "../../.venv/bin/python";
const EXAMPLE = "../../examples/platform";

const [named, unnamed, club] = [await bareSite(), await bareSite(), await bareSite()];
club.close(); // it has only found a port for the example
const keys = await mkdtemp(join(tmpdir(), "kozyr-club-"));
await promisify(execFile)(PYTHON, [`${EXAMPLE}/identity.py`, keys]);
const site = await Site.open(
  "--identity-providers",
  `${keys}/providers.toml`,
  "--embed-origins",
  `${club.origin},${named.origin}`,
);
const table = `http://${site.server.address}/`;
const env = { ...process.env, KOZYR_WEB: table };
const example = spawn(PYTHON, [`${EXAMPLE}/club.py`, keys, `${club.port}`], {
  env,
  stdio: ["ignore", "pipe", "ignore"],
});
after(async () => {
  example.kill();
  named.close();
  unnamed.close();
  await Promise.all([site.close(), rm(keys, { recursive: true })]);
});
await once(example.stdout, "data");

async function visit(t: TestContext, platform: string, path = "/") {
  const { page, faults } = await site.visit(t, { platform });
  await page.goto(platform + path);
  return { page, faults, frame: page.frameLocator("iframe") };
}

test("the example's players play in its colours, and its invitations lead to its own page", async (t) => {
  const ann = await visit(t, club.origin);
  await ann.frame.getByRole("button", { name: "Invite a friend" }).first().click();
  const link = await ann.frame.getByLabel("Send this link").inputValue();
  assert.match(link, new RegExp(`^${club.origin}/#/match/\\w+/\\w+`));
  await ann.frame.getByText("ann (you)").waitFor();
  const background = await ann.frame
    .locator("body")
    .evaluate((body) => getComputedStyle(body).backgroundColor);
  assert.equal(background, "rgb(11, 18, 32)");

  const boris = await site.visit(t, { platform: club.origin });
  await boris.page.context().addCookies([{ name: "user", value: "boris", url: club.origin }]);
  await boris.page.goto(link);
  await boris.page.frameLocator("iframe").getByRole("button", { name: "Take a seat" }).click();
  await ann.frame.locator(".others").getByText("boris").waitFor();
  await until(async () =>
    `${await ann.page.title()}${await boris.page.title()}`.includes("Your turn"),
  );
  await boris.page.reload();
  await boris.page.frameLocator("iframe").locator("button.held").nth(5).waitFor();
  if (process.env.SCREENSHOTS)
    await ann.page.screenshot({ path: `${process.env.SCREENSHOTS}/club.png` });

  await ann.frame.getByRole("button", { name: "Resign" }).click();
  await ann.frame.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await ann.frame.getByRole("button", { name: "Fair deal: verified" }).click();
  await ann.frame.getByText("Your own seed").waitFor();
});

test("a framed table asks for a new token when one expires, and follows the policy", async (t) => {
  const shop = await shopOf(site);
  await shop.lobby.setTenantPolicy({ policy: { reserveCreate: true } });
  const { page, frame } = await visit(t, named.origin, `/?${encodeURIComponent(table)}`);
  let given = 0;
  await page.exposeFunction("mint", () =>
    site.server.token("player", "vera", ++given === 1 ? 4 : 600),
  );
  await page.evaluate(`{
    let minting;
    addEventListener("message", async ({ source, data }) => {
      if (data.type !== "kozyr:token-wanted" || minting) return;
      source.postMessage({ type: "kozyr:token", token: await (minting = mint()) }, "*");
      minting = undefined;
    });
  }`);
  await frame.getByText("Pull up a chair").waitFor();
  assert.equal(await frame.getByRole("button", { name: "Play a bot" }).count(), 0);
  await until(() => given === 2);

  const { match } = await shop.matches.createMatch({
    settings: {
      rules: { game: { case: "durak", value: {} } },
      seats: [{ playerId: "vera" }, { playerId: "p1" }],
    },
    script: [
      { leader: 0, hands: SIX_EACH.map((hand) => ({ cards: cards(hand) })), trump: cards("6S")[0] },
    ],
  });
  await shop.matches.joinMatch({ matchId: match?.matchId, playerId: "p1" });
  await frame.getByRole("link", { name: "Go to the table" }).click();
  await frame.getByRole("button", { name: "Take a seat" }).click();
  await frame.getByText("Your turn: attack").waitFor();
});

test("no other site can frame the table, and no site the console", async (t) => {
  const framed = async (origin: string, address: string) => {
    const { page } = await visit(t, origin, `/?${encodeURIComponent(address)}`);
    return page.frames()[1]?.locator("#app").count();
  };
  assert.deepEqual(
    [
      await framed(named.origin, table),
      await framed(unnamed.origin, table),
      await framed(named.origin, `${table}console.html`),
    ],
    [1, 0, 0],
  );
});

test("a stake is shown before anybody sits, and the page around the frame supplies the entry", async (t) => {
  const shop = await shopOf(site);
  const staked = { rules: DURAK, entryRequired: true, publicLabels: { stake: "777" } };
  await shop.lobby.setTenantPolicy({ policy: { pools: { gold: staked } } });
  const places: object[] = [];
  let unanswered: string | undefined;
  async function player(playerId: string, link: string, refusals = 0) {
    const { page, frame } = await visit(
      t,
      named.origin,
      `/?${encodeURIComponent(`${table}?entries${link}`)}`,
    );
    await page.exposeFunction("answer", async ({ type, id, ...place }: Record<string, string>) => {
      if (type === "kozyr:token-wanted") {
        return { type: "kozyr:token", token: await site.server.token("player", playerId) };
      }
      if (type === "kozyr:entry-unwanted") places.push({ withdrawn: id === unanswered });
      if (type !== "kozyr:entry-wanted") return {};
      if (playerId === "slow") {
        unanswered = id;
        return {};
      }
      if (refusals-- > 0) return { type: "kozyr:entry", id, message: "You have too few coins" };
      places.push(place);
      const [[kind, value]] = Object.entries(place) as [["pool", string]];
      const expireTime = timestampFromDate(new Date(Date.now() + 600_000));
      await shop.lobby.grantEntry({
        holdId: id,
        playerId,
        place: { case: kind, value },
        expireTime,
      });
      return { type: "kozyr:entry", id, granted: true };
    });
    await page.evaluate(
      `addEventListener("message", async ({ source, data }) => source.postMessage(await answer(data), "*"))`,
    );
    const press = (name: string) => frame.getByRole("button", { name }).last().click();
    return { frame, press };
  }

  const { matchId } = await shop.create(staked);
  const dasha = await player("dasha", "", 1);
  await dasha.frame
    .getByRole("region", { name: "Open tables" })
    .getByText("Stake: 777 · Rated")
    .waitFor();
  await dasha.frame.getByRole("link", { name: "Join" }).first().click();
  await dasha.frame.locator(".stake").getByText("Stake: 777").waitFor();
  await dasha.press("Take a seat");
  await dasha.frame.getByText("You have too few coins.").waitFor();
  await dasha.press("Take a seat");
  await dasha.frame.getByText("dasha (you)").waitFor();
  assert.deepEqual(places.splice(0), [{ matchId }]);

  const slow = await player("slow", "#/pool/gold");
  await slow.press("Play Durak");
  await slow.frame.getByText("Waiting for the site to confirm your entry").waitFor();
  assert.equal(await slow.frame.getByText("Looking for an opponent").count(), 0);
  await slow.frame.getByRole("link", { name: "Cancel" }).click();
  await until(() => places.length);
  assert.deepEqual(places.splice(0), [{ withdrawn: true }]);

  const [egor, gleb] = await Promise.all([player("egor", ""), player("gleb", "#/pool/gold")]);
  await egor.frame.getByRole("link", { name: "Choose", exact: true }).click();
  for (const { frame } of [egor, gleb])
    await frame.getByRole("button", { name: "Play Durak" }).waitFor();
  assert.deepEqual(places, []);
  for (const { press } of [egor, gleb]) await press("Play Durak");
  await egor.frame.getByRole("heading", { name: "Durak Stake: 777" }).waitFor();
  assert.deepEqual(places.splice(0), [{ pool: "gold" }, { pool: "gold" }]);
  await egor.press("Resign");
  await egor.frame.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await egor.press("Rematch · Stake: 777");
  await egor.frame.getByText("egor (you)").waitFor();
  assert.deepEqual(Object.keys(places[0] ?? {}), ["matchId"]);
});
