import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import { create, toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { RetryInfoSchema } from "../src/gen/google/rpc/error_details_pb.js";
import { Client, Code, type Credentials, isOver, KozyrError, type Update } from "../src/index.js";
import { againstBot, DURAK, NO_TIMEOUTS, playOut, until } from "./support/play.js";
import { FaultyProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

const server = await Server.start();
after(() => server.stop());

async function proxied(t: TestContext): Promise<FaultyProxy> {
  const proxy = await FaultyProxy.to(server.address);
  t.after(() => proxy.close());
  return proxy;
}

function assertWhole(updates: Update[]): void {
  assert.deepEqual(
    updates.map(({ version }) => version),
    updates.map((_, index) => index + 1),
  );
  assert(isOver(updates.at(-1) as Update));
}

test("every version comes once, at whatever byte the connection is cut", async (t) => {
  const proxy = await proxied(t);
  const table = await againstBot(await Client.guest({ server: proxy.address }));
  let cuts = 0;
  const answers = new Map<string, number>();
  proxy.cutAfter = (bytes, request) => {
    answers.set(request, (answers.get(request) ?? 0) + 1);
    return (answers.get(request) ?? 0) % 4 ? undefined : (++cuts * 37) % bytes.length;
  };
  const states: boolean[] = [];
  assertWhole(await playOut(table, { onConnection: (connected) => states.push(connected) }));
  assert(states.includes(false));
  assert(proxy.sent.includes(`kozyr-match-id: ${table.matchId}`));

  const whole = await table.record();
  let exports = 0;
  proxy.cutAfter = (bytes) => (bytes.length > 1000 && exports++ < 2 ? 900 : undefined);
  assert.equal(await table.record(), whole);
  assert(exports > 2);
});

test("a command whose answer is lost is sent again, and takes effect once", async (t) => {
  const proxy = await proxied(t);
  let playerId = "";
  const onCredentials = (credentials: Credentials) => (playerId = credentials.playerId);
  const client = await Client.guest({ server: proxy.address, onCredentials });
  let lost = 0;
  proxy.cutAfter = (_, request) => (request.endsWith("/CreateMatch") && lost++ < 2 ? 0 : undefined);
  const { matchId } = await client.create({ rules: DURAK, seats: [{ playerId }] });
  assert.equal(proxy.sent.match(/\/CreateMatch /g)?.length, 3);
  const { matches } = await client.matches.listMatches({ playerIds: [playerId] });
  assert.deepEqual(
    matches.map((match) => match.matchId),
    [matchId],
  );
});

test("a client fails over past a node that is down and one that says nothing", async (t) => {
  const [down, silent, up] = [await proxied(t), await proxied(t), await proxied(t)];
  down.state = "down";
  silent.state = "silent";
  const client = new Client({
    server: [down, silent, up].map(({ address }) => address).join(", "),
    token: await server.token("player", "ann"),
    attemptTimeoutMs: 1_500,
  });
  const each = ({ version }: Update) => {
    if (version !== 8) return;
    [down.state, up.state] = ["up", "down"];
    up.cut();
  };
  assertWhole(await playOut(await againstBot(client), { each }));
  assert.match(down.sent, /\/Play /);
});

test("a stream that has died in silence is opened again", async (t) => {
  const proxy = await proxied(t);
  const client = await Client.guest({ server: proxy.address, ...NO_TIMEOUTS });
  const each = ({ version }: Update) => version === 8 && proxy.freeze();
  assertWhole(await playOut(await againstBot(client), { each }));
});

test("retries end when their time is up, with an error that names the address", async (t) => {
  const proxy = await proxied(t);
  const client = new Client({ server: proxy.address, retryForMs: 300, attemptTimeoutMs: 100 });
  const unavailable = (error: unknown) =>
    error instanceof KozyrError &&
    [Code.Unavailable, Code.DeadlineExceeded].includes(error.code) &&
    error.message.includes(proxy.address);
  proxy.state = "down";
  await assert.rejects(client.keys(), unavailable);
  await assert.rejects(client.table("0".repeat(32)).watch().next(), unavailable);
  proxy.state = "silent";
  await assert.rejects(client.table("0".repeat(32)).watch().next(), unavailable);
});

test("a refusal that says when to retry is retried, and no sooner", async () => {
  const delay = create(RetryInfoSchema, { retryDelay: { nanos: 400_000_000 } });
  const details = [
    { type: "google.rpc.RetryInfo", value: base64Encode(toBinary(RetryInfoSchema, delay)) },
  ];
  const times: number[] = [];
  const limiting: typeof fetch = async (url, init) =>
    times.push(performance.now()) > 1
      ? fetch(url, init)
      : Response.json({ code: "resource_exhausted", details }, { status: 429 });
  await Client.guest({ server: server.address, fetch: limiting });
  assert.equal(times.length, 2);
  assert((times[1] ?? 0) - (times[0] ?? 0) >= 395);
});

test("an expired token is renewed in a stream and in a call, unless there is no other", async () => {
  const long = await server.token("player", "boris");
  const table = await againstBot(new Client({ server: server.address, token: long }));
  const short = await server.token("player", "boris", 2);
  const renewing = () => {
    const tokens = [short, long];
    return {
      tokens,
      client: new Client({ server: server.address, token: () => tokens.shift() ?? "" }),
    };
  };

  const watcher = renewing();
  const watched = (async () => {
    const updates = [];
    for await (const update of watcher.client.table(table.matchId).watch({ afterVersion: 0 }))
      updates.push(update);
    return updates;
  })();
  await until(() => watcher.tokens.length === 0);
  await playOut(table);
  assertWhole(await watched);

  const caller = renewing();
  await caller.client.matches.getMatch({ matchId: table.matchId });
  assert.deepEqual(caller.tokens, []);
  const stuck = new Client({ server: server.address, token: short });
  await assert.rejects(stuck.matches.listMatches({}), { reason: "TOKEN_EXPIRED" });
});

test("leaving the loop closes a stream, and so does its signal", async (t) => {
  const proxy = await proxied(t);
  const client = await Client.guest({ server: proxy.address });
  const table = await client.join((await client.create({ rules: DURAK })).matchId);
  for await (const _ of table.watch()) {
    assert.equal(proxy.open("Watch"), 1);
    break;
  }
  await until(() => proxy.open("Watch") === 0);

  const control = new AbortController();
  const present: string[][] = [];
  const watching = playOut(table, {
    signal: control.signal,
    onPresence: (ids) => present.push(ids),
  });
  await until(() => present.at(-1)?.length === 1);
  control.abort(new Error("enough"));
  await assert.rejects(watching, { message: "enough" });
  await until(() => proxy.open("Watch") === 0);
});
