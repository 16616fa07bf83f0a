import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Client, KozyrError } from "../src/index.js";
import { againstBot, DURAK, NO_TIMEOUTS, playOut, RESIGN, until } from "./support/play.js";
import { FaultyProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

const server = await Server.start();
after(() => server.stop());

async function proxied(t: TestContext): Promise<FaultyProxy> {
  const proxy = await FaultyProxy.to(server.address);
  t.after(() => proxy.close());
  return proxy;
}

const socketsOpened = (proxy: FaultyProxy) => proxy.sent.match(/GET \S+\/Session/g)?.length;

async function openStreams(): Promise<number> {
  const metrics = await (await fetch(`http://${server.address}/metrics`)).text();
  return Number(/^kozyr_streams (\S+)/m.exec(metrics)?.[1]);
}

test("several tables share one socket, which closes when they are over", async (t) => {
  const proxy = await proxied(t);
  const client = await Client.guest({ server: proxy.address, session: true });
  const tables = await Promise.all([1, 2, 3].map(() => againstBot(client)));
  await Promise.all(tables.map((table) => playOut(table)));

  assert.equal(socketsOpened(proxy), 1);
  assert.doesNotMatch(proxy.sent, /POST \S+\/(Play|Watch|JoinMatch)/);
  assert.match(proxy.sent, /Session\?match=[0-9a-f]{32} /);
  assert((await tables[0]?.verify())?.verified);
  await assert.rejects(
    client.table("0".repeat(32)).play(RESIGN, 1),
    (error) => error instanceof KozyrError && error.reason === "MATCH_NOT_FOUND",
  );
  await until(async () => (await openStreams()) === 0);
});

test("with per-match, each table has a socket that names its match", async (t) => {
  const proxy = await proxied(t);
  const options = { server: proxy.address, session: "per-match" } as const;
  const clients = await Promise.all([Client.guest(options), Client.guest(options)]);
  const tables = await Promise.all(clients.map((each) => each.quickMatch({ rules: DURAK })));
  tables.push(await againstBot(clients[0]));
  await Promise.all(tables.map((table) => playOut(table)));

  const named = [...proxy.sent.matchAll(/GET \S+\/Session(?:\?match=(\w+))? /g)];
  const matches = new Set(named.map(([, match]) => match));
  assert.deepEqual(matches, new Set([undefined, ...tables.map(({ matchId }) => matchId)]));
  await until(async () => (await openStreams()) === 0);
});

test("a mistyped kind of session is named at once", () => {
  for (const session of ["perMatch", "false"]) {
    assert.throws(() => new Client({ server: server.address, session: session as never }), {
      name: "TypeError",
      message: `session is true, false or "per-match", not "${session}"`,
    });
  }
});

test("every version comes once through cuts and a dead connection", async (t) => {
  const proxy = await proxied(t);
  const client = await Client.guest({ server: proxy.address, session: true, ...NO_TIMEOUTS });
  const updates = await playOut(await againstBot(client), {
    each: ({ version }) => (version === 6 ? proxy.freeze() : version % 9 || proxy.cut()),
  });
  assert.deepEqual(
    updates.map(({ version }) => version),
    updates.map((_, index) => index + 1),
  );
  assert((socketsOpened(proxy) ?? 0) > 2);
});

test("a token is renewed without a cut", async (t) => {
  const proxy = await proxied(t);
  const long = await server.token("player", "ann");
  const tokens = [await server.token("player", "ann", 8), long];
  const token = () => tokens.shift() ?? assert.fail("a third token was asked for");
  const table = await againstBot(new Client({ server: proxy.address, session: true, token }));
  await playOut(table, { each: ({ version }) => version === 1 && setTimeout(9_000) });
  assert.deepEqual([tokens.length, socketsOpened(proxy)], [0, 1]);
});

test("a quick match and its table need one socket, and a wait can be given up", async (t) => {
  const proxy = await proxied(t);
  const [ann, boris] = await Promise.all([
    Client.guest({ server: proxy.address, session: true }),
    Client.guest({ server: server.address, session: true }),
  ]);
  const tables = await Promise.all([ann, boris].map((each) => each.quickMatch({ rules: DURAK })));
  await Promise.all(tables.map((table) => playOut(table)));
  assert.equal(socketsOpened(proxy), 1);

  const giveUp = new AbortController();
  const onConnection = () => giveUp.abort(new Error("enough"));
  const waiting = ann.quickMatch({ rules: DURAK }, { signal: giveUp.signal, onConnection });
  await assert.rejects(waiting, /enough/);
  await until(async () => (await openStreams()) === 0);
});
