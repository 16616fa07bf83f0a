import assert from "node:assert/strict";
import { after, test } from "node:test";
import { fromBinary, toBinary } from "@bufbuild/protobuf";
import { bytesToHex, randomBytes } from "@noble/hashes/utils.js";
import {
  Client,
  Code,
  CommitmentError,
  type Credentials,
  Evidence,
  GetMatchResponseSchema,
  isOver,
  KozyrError,
  lostRace,
  type Match,
} from "../src/index.js";
import { againstBot, DURAK, KOZEL, playOut, RESIGN } from "./support/play.js";
import { Server } from "./support/server.js";

const server = await Server.start();
after(() => server.stop());
const ann = await Client.guest({ server: server.address, displayName: "Ann" });

for (const rules of [DURAK, KOZEL]) {
  test(`a guest plays ${rules.game.case} to the end, and its seed is in the shuffle`, async () => {
    const table = await againstBot(ann, rules);
    const last = (await playOut(table)).at(-1);
    assert(last && isOver(last));
    assert.equal(
      bytesToHex(last.match?.seeds?.seatSeeds[0] ?? new Uint8Array()),
      table.evidence.seed,
    );
    assert.deepEqual(table.evidence.receipts.at(-1)?.hash, last.hash);
    assert.deepEqual(Evidence.parse(JSON.stringify(table.evidence)), table.evidence);
    const { verified, checks, record } = await table.verify();
    assert(verified);
    assert.deepEqual(
      checks.slice(-2).map(({ name }) => name),
      ["receipts", "own seed"],
    );
    assert.match(record, new RegExp(`game = "${rules.game.case}"`));
  });
}

test("a sound record fails if it is not what the player saw", async () => {
  const [table, other] = [await againstBot(ann), await againstBot(ann)];
  await Promise.all([playOut(table), playOut(other)]);
  const failures = async (client: Client, change: Partial<Evidence>) => {
    const evidence = Object.assign(new Evidence(), change);
    const { verified, checks } = await client.table(table.matchId, { evidence }).verify();
    assert(!verified);
    return checks.flatMap(({ name, ok, detail }) => (ok ? [] : `${name}: ${detail}`)).join();
  };
  const { seed, seedHash, receipts } = other.evidence;
  assert.match(await failures(ann, { ...table.evidence, seed }), /not in the shuffle/);
  assert.match(await failures(ann, { ...table.evidence, seedHash }), /changed its seed/);
  assert.match(await failures(ann, { receipts }), /^receipts/);

  const wary = await Client.guest({ server: server.address, keys: [randomBytes(32)] });
  assert.match(await failures(wary, {}), /^signatures/);
  const swapping: typeof fetch = (url, init) => {
    const body = Buffer.from(init?.body as Uint8Array).toString("latin1");
    return fetch(url, {
      ...init,
      body: Buffer.from(body.replace(table.matchId, other.matchId), "latin1"),
    });
  };
  assert.match(
    await failures(await Client.guest({ server: server.address, fetch: swapping }), {}),
    /another match/,
  );
});

test("a refusal has its status, reason, sentence and values", async () => {
  const error = await ann.matches.getMatch({ matchId: "0".repeat(32) }).catch((error) => error);
  assert(error instanceof KozyrError);
  assert.deepEqual([error.code, error.reason], [Code.NotFound, "MATCH_NOT_FOUND"]);
  assert(!lostRace(error));

  const table = await againstBot(ann);
  for await (const { legal, version } of table.watch()) {
    if (legal?.game.case !== "durak") continue;
    const [two, verb] = [18, legal.game.value.take ? "beat" : "attack"] as const;
    const value = { cards: [two], card: two, target: two };
    const move = { kind: { case: "durak", value: { verb: { case: verb, value } } } } as const;
    await assert.rejects(table.play(move as never, version), {
      code: Code.FailedPrecondition,
      reason: "CARD_NOT_HELD",
      message: "2♣ is not in your hand",
      metadata: { card: "2♣" },
    });
    await table.play(RESIGN, version);
  }
  await assert.rejects(table.play(RESIGN, 1), lostRace);
});

test("a watch's refusal is thrown", async () => {
  await assert.rejects(ann.table("0".repeat(32)).watch().next(), { reason: "MATCH_NOT_FOUND" });
});

test("a watch after the last version of a match that is over gives nothing", async () => {
  const table = await againstBot(ann);
  const afterVersion = (await playOut(table)).length;
  assert.deepEqual(await playOut(table, { afterVersion }), []);
});

test("an invite code alone seats a player, and joining twice gives the same table", async () => {
  const { matchId, inviteCode } = await ann.create({ rules: DURAK, inviteOnly: true });
  const boris = await Client.guest({ server: server.address });
  await assert.rejects(boris.join(matchId), { reason: "MATCH_PRIVATE" });
  assert.equal((await boris.join("", { inviteCode })).matchId, matchId);
  assert.equal((await boris.join(matchId)).matchId, matchId);
  const { match } = await ann.matches.getMatch({ matchId });
  assert.deepEqual(
    match?.seats.map(({ seeded }) => seeded),
    [true, false],
  );
});

test("a platform acts for its players", async () => {
  const platform = new Client({
    server: server.address,
    token: await server.token("platform", "shop"),
  });
  const { matchId } = await platform.create({
    rules: DURAK,
    seats: [{ playerId: "vera" }, { playerId: "gleb" }],
  });
  const tables = [
    await platform.join(matchId, { playerId: "vera" }),
    await platform.join(matchId, { playerId: "gleb" }),
  ];
  const seen = await Promise.all(tables.map((table) => playOut(table)));
  assert.deepEqual(
    seen.map((updates) => updates.at(-1)?.seat),
    [0, 1],
  );
});

test("a guest comes back with its refresh token alone", async () => {
  const given: Credentials[] = [];
  const options = {
    server: server.address,
    onCredentials: (new_: Credentials) => given.push(new_),
  };
  await Client.guest(options);
  const again = new Client({ ...options, refreshToken: given[0]?.refreshToken });
  const matches = await Promise.all([
    again.create({ rules: DURAK }),
    again.create({ rules: DURAK }),
  ]);
  assert.equal(given.length, 2, "the two calls share one refresh");
  for (const match of matches) assert.equal(match.creator?.subject, given[0]?.playerId);
});

const FORGERIES: Record<string, [(match: Required<Match>) => unknown, RegExp]> = {
  "other settings": [(match) => Object.assign(match.settings ?? {}, { hints: true }), /settings/],
  "another seed's hash": [(match) => match.commitment?.seedHash.reverse(), /signature/],
  "a cut signature": [
    (match) => Object.assign(match.commitment ?? {}, { signature: randomBytes(3) }),
    /signature/,
  ],
  "no commitment": [(match) => Object.assign(match, { commitment: undefined }), /no commitment/],
  "another match": [(match) => Object.assign(match, { matchId: "0".repeat(32) }), /another match/],
};

for (const [name, [forge, complaint]] of Object.entries(FORGERIES)) {
  test(`a player who is shown ${name} does not join`, async () => {
    const forging: typeof fetch = async (url, init) => {
      const response = await fetch(url, init);
      if (!String(url).endsWith("/GetMatch")) return response;
      const answer = fromBinary(
        GetMatchResponseSchema,
        new Uint8Array(await response.arrayBuffer()),
      );
      forge(answer.match as Required<Match>);
      const headers = { "content-type": "application/proto" };
      return new Response(toBinary(GetMatchResponseSchema, answer), { headers });
    };
    const { matchId } = await ann.create({ rules: DURAK });
    const victim = await Client.guest({ server: server.address, fetch: forging });
    await assert.rejects(victim.join(matchId), { name: "CommitmentError", message: complaint });
    assert.equal((await ann.matches.getMatch({ matchId })).match?.version, 1);
  });
}

test("pinned keys are trusted, and no others", async () => {
  const { matchId } = await ann.create({ rules: DURAK });
  const wary = await Client.guest({ server: server.address, keys: [randomBytes(32)] });
  await assert.rejects(wary.join(matchId), CommitmentError);
  const pinned = await Client.guest({ server: server.address, keys: await ann.keys() });
  assert.equal((await pinned.join(matchId)).evidence.seed?.length, 64);
});

test("a bad address or token is named at once", async () => {
  for (const address of ["", "ftp://localhost", "no such host", `${server.address},`]) {
    assert.throws(() => new Client({ server: address }), /is not an HTTP URL or a host:port/);
  }
  const keysWith = (token?: string) =>
    new Client({ server: server.address, token }).matches.listMatches({});
  await assert.rejects(keysWith(), { reason: "TOKEN_MISSING" });
  await assert.rejects(keysWith("abc"), { reason: "TOKEN_INVALID" });
  await assert.rejects(keysWith("secret\nword"), { message: "The token is not a JWT" });
});
