import assert from "node:assert/strict";
import { readdir, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { after, describe, test } from "node:test";
import {
  BotLevel,
  CannotSignError,
  Cause,
  Client,
  type ClientOptions,
  Clock_OnTimeout,
  CommitmentError,
  create,
  fromBinary,
  GetMatchRequestSchema,
  GetMatchResponseSchema,
  isMyTurn,
  JoinMatchRequestSchema,
  JoinMatchResponseSchema,
  legalMoves,
  RevealSeedRequestSchema,
  Status,
  type Table,
  toBinary,
} from "../src/index.js";
import { FORGER_KEY, forged } from "./support/forgery.js";
import { DURAK, playOut, RESIGN, SIGNED_ARENA, untilDealt } from "./support/play.js";
import { Server } from "./support/server.js";

const server = await Server.start();
after(() => server.stop());
const [annToken, borisToken, shopToken] = await Promise.all([
  server.token("player", "ann"),
  server.token("player", "boris"),
  server.token("platform", "shop"),
]);
const shop = new Client({ server: server.address, token: shopToken });
const boris = new Client({ server: server.address, token: borisToken });
/** Each is another device of hers. */
const newAnn = (options?: Partial<ClientOptions>) =>
  new Client({ server: server.address, token: annToken, ...options });

async function open(settings?: Parameters<Client["create"]>[0]): Promise<string> {
  return (await shop.create(Object.assign({ rules: DURAK, signedPlay: true }, settings))).matchId;
}

/** Boris joins last, and so has revealed his seed. Ann's is due. */
async function locked(ann: Client) {
  const matchId = await open();
  return { matchId, hers: await ann.join(matchId), his: await boris.join(matchId) };
}

async function dealt(ann: Client) {
  const tables = await locked(ann);
  return { ...tables, version: (await untilDealt(tables.hers)).version };
}

async function faultsOf(table: Table): Promise<string> {
  const { verified, checks } = await table.verify();
  const faults = checks.flatMap(({ name, ok, detail }) => (ok ? [] : `${name}: ${detail}`));
  assert.equal(verified, faults.length === 0);
  return faults.join();
}

const seededAt = async (matchId: string) =>
  (await shop.matches.getMatch({ matchId })).match?.seats.map(({ seeded }) => seeded);

type Body = Uint8Array<ArrayBuffer>;
type Lie = (request: Body, pass: (request: Body) => Promise<Body>) => Promise<Body>;

/** The real server, but for the calls that have a lie. The lies may be changed later. */
function lying(lies: Record<string, Lie>): typeof fetch {
  return async (url, init) => {
    const lie = lies[String(url).split("/").at(-1) ?? ""];
    if (!lie) return fetch(url, init);
    const pass = async (body: Body) =>
      new Uint8Array(await (await fetch(url, { ...init, body })).arrayBuffer());
    const headers = { "content-type": "application/proto" };
    return new Response(await lie(init?.body as Body, pass), { headers });
  };
}

/** Keeps a call from the server, and answers that all is well. */
const swallowInto =
  (calls: Body[]): Lie =>
  async (request) => {
    calls.push(request);
    return new Uint8Array();
  };

test("two players sign every move, over HTTP and over a session", async () => {
  const posted: string[] = [];
  const noting: typeof fetch = (url, init) => {
    posted.push(String(url));
    return fetch(url, init);
  };
  const matchId = await open();
  await newAnn().join(matchId);
  const hers = await newAnn({ session: true, fetch: noting }).join(matchId);
  const his = await boris.join(matchId);
  assert.deepEqual(await seededAt(matchId), [false, true]);
  const [updates] = await Promise.all([playOut(hers), playOut(his)]);

  assert.doesNotMatch(posted.join(), /RevealSeed|ChangeDevice|Play\b/);
  assert(posted.length < 10, "a move needs no other call");
  for (const table of [hers, his]) {
    const { verified, checks, seats } = await table.verify();
    assert(verified);
    assert.deepEqual(
      checks.slice(-3).map(({ name }) => name),
      ["receipts", "own key", "own seed"],
    );
    const moves = updates.filter(({ view }) => view).length - 1;
    assert.equal((seats[0]?.newKey ?? 0) + (seats[1]?.signed ?? 0), moves);
  }
});

test("a seat's signatures have the number that it gets at the lock", async () => {
  const matchId = await open({ minSeats: 2, maxSeats: 4, seats: [{ bot: BotLevel.EASY }] });
  const table = await newAnn().join(matchId, { seat: 3 });
  await shop.matches.startMatch({ matchId });
  await table.reveal();
  await table.resign();
  assert.equal(await faultsOf(table), "");
});

test("a restarted program goes on with its folder, from which old matches are pruned", async () => {
  const device = join(server.folder, "device");
  const { matchId } = await locked(newAnn({ device }));
  await newAnn({ device }).join(matchId);
  const { match } = await shop.matches.getMatch({ matchId });
  await newAnn({ device })
    .table(matchId)
    .play(RESIGN, match?.version ?? 0);
  const verify = () => newAnn({ device }).table(matchId).verify();
  const { verified, checks, seats } = await verify();
  assert.deepEqual([verified, checks.at(-1)?.name, seats[0]?.signed], [true, "own seed", 1]);

  const files = (await readdir(device)).map((name) => join(device, name));
  assert.equal(files.length, 3);
  const longAgo = new Date(Date.now() - 91 * 24 * 3_600_000);
  for (const file of files) {
    assert.equal((await stat(file)).mode & 0o077, 0);
    await utimes(file, longAgo, longAgo);
  }
  await verify();
  assert.deepEqual(await readdir(device), []);
});

test("another device cannot reveal, takes the seat by moving, and loses it in the same way", async () => {
  const { matchId, hers, his } = await locked(newAnn());
  const second = await newAnn().join(matchId);
  await second.reveal();
  assert.deepEqual(await seededAt(matchId), [false, true]);

  let update = await untilDealt(hers);
  if (!isMyTurn(update)) {
    const { legal, version } = await untilDealt(his);
    await his.play(legalMoves(legal)[0] ?? {}, version);
    update = await untilDealt(hers);
  }
  await second.play(legalMoves(update.legal)[0] ?? {}, update.version);
  // The first device has not seen that it has lost the seat.
  await hers.play(RESIGN, update.version + 2);
  const { seats, caveats } = await his.verify();
  assert.equal(seats[0]?.newKey, 2);
  assert.deepEqual(caveats.at(-1), { kind: "newKey", playerId: "ann", times: 2 });
  assert.match(await faultsOf(hers), /^own key: Your seat got a key/);
});

test("a device that takes the seat after the start answers only for what follows", async () => {
  const { matchId } = await dealt(newAnn());
  const second = await newAnn().join(matchId);
  await second.resign();
  const { verified, checks } = await second.verify();
  assert.deepEqual([verified, checks.at(-1)?.name], [true, "own key"]);
});

test("a seat is reclaimed with a signature, even if its bot moves meanwhile", async (t) => {
  // Bots that never pause could outrun every try.
  const paced = await Server.start("--bot-pause-ms", "1000");
  t.after(() => paced.stop());
  const clock = { moveTime: { seconds: 2n }, onTimeout: Clock_OnTimeout.BOT };
  const seats = [{}, { bot: BotLevel.EASY }];
  const rules = { game: { case: "durak", value: { deals: 10 } } } as const;
  const lies: Record<string, Lie> = {};
  let tries = 0;
  const counting: typeof fetch = (url, init) => {
    if (String(url).endsWith("/ReclaimSeat")) tries++;
    return lying(lies)(url, init);
  };
  const ann = await Client.guest({ server: paced.address, fetch: counting });
  const { matchId } = await ann.create({ rules, clock, seats, signedPlay: true });
  const table = await ann.join(matchId);
  for await (const { match, version } of table.watch()) {
    if (!match?.seats[0]?.standIn) continue;
    // The first look shows the table from before the clock's move.
    lies.GetMatch = (request, pass) => {
      delete lies.GetMatch;
      const asked = fromBinary(GetMatchRequestSchema, request);
      return pass(toBinary(GetMatchRequestSchema, { ...asked, version: version - 1 }));
    };
    await table.reclaim();
    break;
  }
  assert(tries > 1);
  await table.resign();
  assert.equal(await faultsOf(table), "");
});

test("a platform signs for the seats that it holds, each with its own key", async () => {
  const matchId = await open();
  const vera = await shop.join(matchId, { playerId: "vera" });
  const gleb = await shop.join(matchId, { playerId: "gleb" });
  const { match } = await untilDealt(vera);
  assert.notDeepEqual(match?.seats[0]?.publicKey, match?.seats[1]?.publicKey);
  await gleb.resign();
  assert.deepEqual([await faultsOf(vera), await faultsOf(gleb)], ["", ""]);
  assert.equal((await vera.verify()).seats[1]?.platform, 1);
});

test("a table that is left after the lock verifies, with a note", async () => {
  const ann = newAnn();
  const { matchId, hers, his } = await locked(ann);
  await ann.matches.leaveMatch({ matchId });
  assert.deepEqual([await faultsOf(hers), await faultsOf(his)], ["", ""]);
  assert.deepEqual((await his.verify()).caveats.at(-1), { kind: "calledOff", unseeded: ["ann"] });
});

test("without WebCrypto, only signed tables are closed, and the error says why", async (t) => {
  await shop.lobby.setTenantPolicy({
    policy: { pools: { signed: { signedPlay: true, rules: DURAK } } },
  });
  t.mock.getter(Object.getPrototypeOf(crypto), "subtle", () => undefined);
  const ann = newAnn();
  await assert.rejects(ann.join(await open()), { name: "CannotSignError", message: /HTTPS/ });
  await assert.rejects(ann.quickMatch({ pool: "signed" }), CannotSignError);
  const { tournament } = await shop.tournaments.createTournament({ terms: SIGNED_ARENA });
  const { tournamentId } = tournament ?? {};
  await assert.rejects(ann.tournaments.joinTournament({ tournamentId }), CannotSignError);
  const table = await ann.join(
    await open({ signedPlay: false, seats: [{}, { bot: BotLevel.EASY }] }),
  );
  await table.resign();
  assert.equal(await faultsOf(table), "");
});

describe("a dishonest server is caught when it", () => {
  test("swaps the key of a join", async () => {
    const other = (await shop.matches.getMatch({ matchId: (await locked(newAnn())).matchId }))
      .match;
    const JoinMatch: Lie = (request, pass) => {
      const asked = fromBinary(JoinMatchRequestSchema, request);
      Object.assign(asked.device ?? {}, { publicKey: other?.seats[1]?.publicKey });
      return pass(toBinary(JoinMatchRequestSchema, asked));
    };
    const { matchId, hers, his } = await locked(newAnn({ fetch: lying({ JoinMatch }) }));
    await hers.reveal();
    assert.deepEqual(await seededAt(matchId), [false, true]);
    await shop.matches.abortMatch({ matchId });
    assert.match(await faultsOf(hers), /^own key: The record never gives your seat this device's/);
    assert.equal(await faultsOf(his), "");
  });

  test("names a later version for a join, to hide another key", async () => {
    const JoinMatch: Lie = async (request, pass) => {
      const answer = fromBinary(JoinMatchResponseSchema, await pass(request));
      Object.assign(answer.match ?? {}, { version: 4 });
      return toBinary(JoinMatchResponseSchema, answer);
    };
    const [matchId, ann] = [await open(), newAnn({ fetch: lying({ JoinMatch }) })];
    await ann.join(matchId);
    await newAnn().join(matchId);
    const hers = await ann.join(matchId); // Her key is back in version 4.
    await shop.matches.abortMatch({ matchId });
    assert.match(await faultsOf(hers), /^own key: Your seat got a key that is not this device's/);
  });

  test("shows an open table, and lets the player in only after the start", async () => {
    const { matchId } = await dealt(newAnn());
    const lies: Record<string, Lie> = {};
    lies.GetMatch = async (request, pass) => {
      delete lies.GetMatch;
      const answer = fromBinary(GetMatchResponseSchema, await pass(request));
      Object.assign(answer.match ?? {}, { status: Status.WAITING, seatsLocked: false });
      return toBinary(GetMatchResponseSchema, answer);
    };
    const hers = await newAnn({ fetch: lying(lies) }).join(matchId);
    await hers.resign();
    assert.match(await faultsOf(hers), /^own key: You sat down before the start/);
  });

  test("moves for a player as the platform, which never takes the seat over", async () => {
    const { matchId, hers, his, version } = await dealt(newAnn());
    await (await shop.join(matchId, { playerId: "ann" })).play(RESIGN, version);
    assert.match(await faultsOf(hers), /^own key: A move was made for you that you did not sign/);
    const { verified, seats } = await his.verify();
    assert.deepEqual([verified, seats[0]?.platform], [true, 1]);
  });

  test("opens the table again after the reveal", async () => {
    const lies: Record<string, Lie> = {};
    const ann = newAnn({ fetch: lying(lies) });
    const { matchId } = await dealt(ann);
    const joins: Body[] = [];
    lies.JoinMatch = swallowInto(joins);
    lies.GetMatch = (_, pass) =>
      pass(toBinary(GetMatchRequestSchema, create(GetMatchRequestSchema, { matchId, version: 1 })));
    await assert.rejects(ann.join(matchId), { name: "CommitmentError", message: /again/ });
    assert.deepEqual(joins, []);
  });

  test("asks for the seed again at another version", async () => {
    const reveals: Body[] = [];
    const matchId = await open();
    const his = await boris.join(matchId);
    const hers = await newAnn({ fetch: lying({ RevealSeed: swallowInto(reveals) }) }).join(matchId);
    await his.reveal();
    await hers.reveal();
    assert.deepEqual(
      reveals.map((request) => fromBinary(RevealSeedRequestSchema, request).seenVersion),
      [3, 3],
    );
  });

  test("asks for the seed with a false receipt", async () => {
    const GetMatch: Lie = async (request, pass) => {
      const answer = fromBinary(GetMatchResponseSchema, await pass(request));
      answer.update?.receipt?.hash.reverse();
      return toBinary(GetMatchResponseSchema, answer);
    };
    const reveals: Body[] = [];
    const matchId = await open();
    await boris.join(matchId);
    const ann = newAnn({ fetch: lying({ GetMatch, RevealSeed: swallowInto(reveals) }) });
    await assert.rejects(ann.join(matchId), CommitmentError);
    assert.deepEqual(reveals, []);
  });

  test("drops a seed, and blames its player", async (t) => {
    const keys = [...(await shop.keys()), FORGER_KEY];
    const { matchId, hers } = await locked(
      newAnn({ keys, fetch: lying({ RevealSeed: swallowInto([]) }) }),
    );
    await hers.reveal();
    await shop.matches.abortMatch({ matchId });
    assert.equal(await faultsOf(hers), "");

    // A true timeout would take 30 seconds, so the blame is written into the record.
    const blame = { cause: Cause.SEED_WITHHELD, playerIds: ["ann"], absentPlayerIds: ["ann"] };
    const record = forged(
      await hers.record(),
      (bodies) => Object.assign(bodies.at(-1)?.events[0]?.kind.value ?? {}, blame),
      { keepCommitment: true },
    ).replace(/^ending = /m, 'cause = "seed_withheld"\ncaused_by = ["ann"]\n$&');
    t.mock.method(hers, "record", async () => record);
    assert.match(await faultsOf(hers), /^own seed: The record says that you withheld/);
  });
});
