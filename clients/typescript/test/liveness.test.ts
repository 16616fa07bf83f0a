import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Client } from "../src/index.js";
import { DURAK, NO_TIMEOUTS } from "./support/play.js";
import { FaultyProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

const LONGER_THAN_A_SILENCE_MS = 7_000;

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

const server = await Server.start();
after(() => server.stop());

async function watching(t: TestContext, session: boolean, send = fetch) {
  const proxy = await FaultyProxy.to(server.address);
  const end = new AbortController();
  t.after(() => {
    end.abort();
    proxy.close();
  });
  const options = { server: proxy.address, session, fetch: send, ...NO_TIMEOUTS };
  const client = await Client.guest(options);
  const { matchId } = await client.create({ rules: DURAK });
  const states: boolean[] = [];
  const onConnection = (connected: boolean) => states.push(connected);
  const updates = client.table(matchId).watch({ onConnection, signal: end.signal });
  await updates.next();
  const next = updates.next().then(({ value }) => value?.version);
  return { proxy, states, next, addBot: () => client.matches.addBot({ matchId }) };
}

for (const session of [false, true]) {
  const way = session ? "on a session" : "over Connect";

  test(`a watch and a call ${way} outlast connections that die in silence`, async (t) => {
    const { proxy, states, next, addBot } = await watching(t, session);
    await setTimeout(100); // until the last call's connection is free for the next
    proxy.freeze();
    assert.equal((await addBot()).match?.version, 2);
    assert.equal(await next, 2);
    assert.deepEqual(states.slice(0, 2), [true, false]);
  });

  test(`a watch ${way} gives up a frozen node, and resumes`, { timeout: 60_000 }, async (t) => {
    const { states, next, addBot } = await watching(t, session);
    server.freeze();
    t.after(() => server.thaw());
    // Node's fetch can lose its abort signal to the collector.
    while (states.at(-1)) await setTimeout(200, collectGarbage(), { signal: t.signal });
    server.thaw();
    await addBot();
    assert.equal(await next, 2);
  });

  test(`a quiet watch ${way} is left alone`, async (t) => {
    const { proxy, states, next, addBot } = await watching(t, session);
    await setTimeout(LONGER_THAN_A_SILENCE_MS);
    await addBot();
    assert.deepEqual([await next, states], [2, [true]]);
    assert.equal(proxy.sent.match(/ \S+\/(Watch|Session)\b/g)?.length, 1);
  });
}

test("a node that sends no heartbeats is probed instead", async (t) => {
  const { proxy, states, next, addBot } = await watching(t, false, (url, init) => {
    const headers = new Headers(init?.headers);
    headers.delete("kozyr-heartbeat");
    return fetch(url, { ...init, headers });
  });
  await setTimeout(LONGER_THAN_A_SILENCE_MS);
  await addBot();
  assert.deepEqual([await next, states], [2, [true]]);
  assert.match(proxy.sent, /HEAD \/healthz /);
});

test("a call gives up a frozen node", async (t) => {
  const client = new Client({ server: server.address, retryForMs: 0, ...NO_TIMEOUTS });
  server.freeze();
  t.after(() => server.thaw());
  await assert.rejects(client.keys(), /has gone silent/);
});

test("a long call to a living node is not cut off", async () => {
  let sent = 0;
  const slow: typeof fetch = async (url, init) => {
    if (init?.method === "POST") await setTimeout(LONGER_THAN_A_SILENCE_MS, sent++);
    return fetch(url, init);
  };
  await Client.guest({ server: server.address, fetch: slow, retryForMs: 0, ...NO_TIMEOUTS });
  assert.equal(sent, 1); // a second would make a second guest
});
