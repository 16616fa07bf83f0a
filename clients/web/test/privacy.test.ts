import assert from "node:assert/strict";
import { readFile, rm } from "node:fs/promises";
import { after, test } from "node:test";
import { ErrorInfoSchema } from "../../typescript/src/gen/google/rpc/error_details_pb";
import { create, toBinary } from "../../typescript/src/index";
import { Site } from "./support/site";
import { SIX_EACH, seatAt, shopOf } from "./support/tables";
import type { Visitor } from "./support/visitor";

const site = await Site.open();
after(() => site.close());
const shop = await shopOf(site);

/** Has the visitor win against a player who is then erased, and gives the pseudonym. */
async function winAgainstErased(visitor: Visitor) {
  const { matchId, resign } = await seatAt(shop, visitor, { hands: SIX_EACH });
  await resign(1);
  await visitor.result.waitFor();
  await shop.players.erasePlayer({ playerId: "p1" });
  const { matches } = await shop.players.listHistory({ playerId: await visitor.playerId() });
  const pseudonym = matches[0]?.match?.seats[1]?.playerId ?? "";
  assert.match(pseudonym, /^kozyr:erased-/);
  return { matchId, pseudonym };
}

/** The page itself tells of each body, since Playwright is shown none in Firefox. */
async function requestsOf({ page }: Visitor): Promise<string[]> {
  const bodies: string[] = [];
  await page.exposeFunction("sent", (body: string) => bodies.push(body));
  await page.addInitScript(`{
    const send = fetch;
    window.fetch = async (url, init) => {
      await sent(await new Response(init?.body).text());
      return send(url, init);
    };
  }`);
  await page.reload();
  return bodies;
}

for (const { locale, erased, replay, closed, expired, profile, download } of [
  {
    locale: "en-GB",
    erased: "Erased player",
    replay: "Replay",
    closed: "One of its players has been erased",
    expired: "This match has been deleted, because matches are kept only for a limited time.",
    profile: "Profile",
    download: "Download my data",
  },
  {
    locale: "ru",
    erased: "Удалённый игрок",
    replay: "Запись",
    closed: "Эта партия закрыта для посторонних.",
    expired: "Эта партия удалена, потому что истёк срок её хранения.",
    profile: "Профиль",
    download: "Скачать мои данные",
  },
]) {
  test(`an erased player has no id in a history, and strangers are kept out (${locale})`, async (t) => {
    const ann = await site.visit(t, { locale });
    const { matchId, pseudonym } = await winAgainstErased(ann);
    const asked = await requestsOf(ann);
    await ann.page.goto("#/history");
    await ann.sees(erased);
    assert.doesNotMatch(await ann.page.locator("main").innerText(), /kozyr:|p1/);
    await ann.press(replay);
    await ann.page.locator(".screen .passed-check").first().waitFor();
    assert(asked.some((body) => body.includes(matchId)));
    assert(!asked.some((body) => body.includes(pseudonym)));

    const stranger = await site.visit(t, { locale });
    await stranger.page.goto(`#/replay/${matchId}`);
    await stranger.sees(closed);
  });

  test(`a player downloads their data (${locale})`, async (t) => {
    const ann = await site.visit(t, { locale });
    const playerId = await ann.playerId();
    await shop.players.setDisplayName({ playerId, displayName: `Аня ${locale}` });
    await ann.press(profile);
    const saved = await site.download(ann, download, "kozyr-my-data.jsonl");
    const lines = (await readFile(saved, "utf8")).trimEnd().split("\n");
    const [head, account] = lines.map((line) => JSON.parse(line));
    assert.deepEqual([head.player_id, account.display_name], [playerId, `Аня ${locale}`]);
    await rm(saved); // Firefox would give the next one another name
  });

  test(`a match that has expired is said to be deleted (${locale})`, async (t) => {
    // A real match takes two days to expire.
    const info = create(ErrorInfoSchema, { domain: "kozyr", reason: "MATCH_EXPIRED" });
    const value = Buffer.from(toBinary(ErrorInfoSchema, info)).toString("base64");
    const json = { code: "not_found", details: [{ type: ErrorInfoSchema.typeName, value }] };
    const ann = await site.visit(t, { locale });
    await ann.page.route("**/GetMatch", (route) => route.fulfill({ status: 404, json }));
    await ann.page.goto(`#/replay/${"0".repeat(32)}`);
    await ann.sees(expired);
  });
}

test("the console lists an erased player's match, and opens it only for an auditor", async (t) => {
  const ann = await site.visit(t);
  const { matchId, pseudonym } = await winAgainstErased(ann);
  for (const role of ["backend", "platform", "auditor"]) {
    const staff = await site.visit(t);
    const { page } = staff;
    const asked = await requestsOf(staff);
    await page.goto(`console.html#token=${await site.server.token(role, "staff")}`);
    const row = page.getByRole("row").filter({ hasText: matchId.slice(0, 8) });
    await row.getByText("Erased player (lost)").waitFor();
    assert.equal(await row.getByRole("link", { name: /erased/i }).count(), 0);

    await staff.press(await ann.playerId());
    await page.getByRole("table", { name: "History" }).getByText("Erased player").waitFor();
    await staff.press(matchId.slice(0, 8));
    await staff.sees(
      role === "auditor" ? "Scripted deal: verified" : "you need an auditor's token to open it",
    );

    await page.goto(`console.html#/player/${encodeURIComponent(pseudonym)}`);
    await staff.sees("This player has been erased.");
    assert(asked.some((body) => body.includes(matchId)));
    assert(!asked.some((body) => body.includes(pseudonym)));
  }
});
