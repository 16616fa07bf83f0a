import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Cause, Client, GrantedEntry_State, timestampFromDate } from "../src/index.js";
import { DURAK, untilDealt } from "./support/play.js";
import { FaultyProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

const server = await Server.start();
const proxy = await FaultyProxy.to(server.address);
after(() => {
  proxy.close();
  return server.stop();
});

const shop = new Client({ server: proxy.address, token: await server.token("backend", "shop") });
const player = async (name: string) =>
  new Client({ server: server.address, token: await server.token("player", name), session: true });
const [ann, boris] = [await player("ann"), await player("boris")];

function grant(holdId: string, playerId: string, matchId?: string) {
  return shop.lobby.grantEntry({
    holdId,
    playerId,
    place: matchId ? { case: "matchId", value: matchId } : { case: "pool", value: "gold" },
    expireTime: timestampFromDate(new Date(Date.now() + 3_600_000)),
  });
}

test("an entry is used by a match, or released", async () => {
  const pools = { gold: { entryRequired: true, rules: DURAK } };
  await shop.lobby.setTenantPolicy({ policy: { pools } });
  await assert.rejects(ann.quickMatch({ pool: "gold" }), { reason: "ENTRY_REQUIRED" });

  let answers = 0;
  proxy.cutAfter = () => (answers++ ? undefined : 0);
  for (const name of ["ann", "boris"]) await grant(`hold-${name}`, name);
  assert.equal(proxy.sent.match(/\/GrantEntry /g)?.length, 3);
  const [hers, his] = await Promise.all([
    ann.quickMatch({ pool: "gold" }),
    boris.quickMatch({ pool: "gold" }),
  ]);
  await Promise.all([hers, his].map(untilDealt));
  await hers.resign();
  const { verified, checks } = await his.verify();
  assert(verified && checks.some(({ name }) => name === "players"));

  const events = [];
  for await (const event of shop.subscribe({ stopAtEnd: true })) events.push(event);
  const used = events.filter(({ type }) => type === "kozyr.entry.used").map(({ entry }) => entry);
  const ending = events.find(({ type }) => type === "kozyr.match.finished")?.match;
  for (const holders of [used, ending?.seats]) {
    const held = holders?.map((each) => `${each?.playerId} ${each?.holdId}`).sort();
    assert.deepEqual(held, ["ann hold-ann", "boris hold-boris"]);
  }

  await grant("spare", "ann");
  await assert.rejects(boris.lobby.cancelEntry({ holdId: "spare" }), { reason: "ENTRY_NOT_FOUND" });
  await shop.lobby.cancelEntry({ holdId: "spare" });
  const { entries } = await shop.lobby.listGrantedEntries({ holdIds: ["hold-ann", "spare"] });
  assert.deepEqual(
    entries.map(({ state }) => state),
    [GrantedEntry_State.USED, GrantedEntry_State.RELEASED],
  );
});

test("a grant for a match names it in the header", async () => {
  const { matchId } = await shop.create({ rules: DURAK, entryRequired: true });
  await grant("routed", "ann", matchId);
  assert(proxy.sent.includes(`kozyr-match-id: ${matchId}`));
});

const endings: [string, Cause, (matchId: string) => Promise<unknown>][] = [
  ["a decline", Cause.DECLINED, (matchId) => boris.matches.leaveMatch({ matchId })],
  [
    "a removal",
    Cause.ABORTED,
    (matchId) => shop.matches.removePlayer({ matchId, playerId: "ann" }),
  ],
  [
    "an ejection",
    Cause.ABORTED,
    (matchId) => shop.matches.ejectPlayer({ matchId, playerId: "ann", reason: "Fraud" }),
  ],
];
for (const entryRequired of [false, true]) {
  for (const [ending, cause, end] of endings) {
    test(`a platform's table that ends by ${ending} verifies (entry: ${entryRequired})`, async () => {
      const seats = [{ playerId: "ann" }, { playerId: "boris" }];
      const { matchId } = await shop.create({ rules: DURAK, seats, entryRequired });
      if (entryRequired) await grant(matchId, "ann", matchId);
      const table = await ann.join(matchId);
      await end(matchId);
      assert.equal((await shop.matches.getMatch({ matchId })).match?.result?.cause, cause);
      const { checks } = await table.verify();
      assert.deepEqual(
        checks.filter(({ ok }) => !ok),
        [],
      );
      assert.equal(checks.at(-1)?.name, entryRequired ? "own key" : "own seed");
    });
  }
}
