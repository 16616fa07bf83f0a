import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import {
  Client,
  Emote,
  type FeedEvent,
  Friend_State,
  InboxItem_Kind,
  legalMoves,
  type Signal,
  Tournament_Status,
} from "../src/index.js";
import { againstBot, DURAK, playOut, RESIGN, SIGNED_ARENA, until } from "./support/play.js";
import { FaultyProxy } from "./support/proxy.js";
import { KOZYR, Server } from "./support/server.js";

const server = await Server.start();
after(() => server.stop());

const guest = (displayName: string, address = server.address) =>
  Client.guest({ server: address, displayName });

test("two guests meet by quick match through a cut, are rated, and play a rematch", async (t) => {
  const proxy = await FaultyProxy.to(server.address);
  t.after(() => proxy.close());
  const [ann, boris] = [await guest("Ann", proxy.address), await guest("Boris")];
  const states: boolean[] = [];
  const waiting = ann.quickMatch({ rules: DURAK }, { onConnection: (open) => states.push(open) });
  await until(() => states.length === 1);
  proxy.cut();
  await until(() => states.length >= 3);
  const [anns, boriss] = await Promise.all([waiting, boris.quickMatch({ rules: DURAK })]);
  assert.equal(anns.matchId, boriss.matchId);
  await boriss.play(RESIGN, 3);

  const { matches } = await ann.players.listHistory({});
  assert.deepEqual(
    matches.map(({ match }) => match?.matchId),
    [anns.matchId],
  );
  const { entries } = await ann.players.listLeaderboard({ game: "durak" });
  assert.deepEqual(
    entries.map(({ displayName }) => displayName),
    ["Ann", "Boris"],
  );

  const again = await Promise.all([ann, boris].map((client) => client.rematch(anns.matchId)));
  assert.equal(new Set([anns, ...again].map(({ matchId }) => matchId)).size, 2);
  assert(again.every(({ evidence }) => evidence.seed));
});

for (const session of [false, true]) {
  test(`an invitation comes by the inbox, and the table chats (session: ${session})`, async (t) => {
    const proxy = await FaultyProxy.to(server.address);
    t.after(() => proxy.close());
    const [ann, boris] = [
      await Client.guest({ server: proxy.address, session }),
      await guest("Boris"),
    ];
    const playerId = (await ann.players.getPlayer({})).player?.playerId;
    const inbox = ann.inbox();
    assert((await inbox.next()).value?.complete);
    const { matchId } = await boris.create({ rules: DURAK, seats: [{ playerId }, {}] });
    assert.equal((await inbox.next()).value?.items[0]?.kind, InboxItem_Kind.INVITATION);
    proxy.cut();
    assert((await inbox.next()).value?.complete);
    await inbox.return();

    const [hers, his] = [await ann.join(matchId), await boris.join(matchId)];
    const heard: Signal[] = [];
    const watch = hers.watch({ onSignal: (signal) => heard.push(signal) });
    await watch.next();
    const ending = watch.next();
    await hers.sendSignal(Emote.HELLO);
    await until(() => heard.length > 0);
    assert.deepEqual(heard[0]?.content, { case: "emote", value: Emote.HELLO });
    await assert.rejects(hers.sendSignal("Hi"), { reason: "SIGNAL_NOT_ALLOWED" });
    await assert.rejects(hers.reclaim(), { reason: "NO_STAND_IN" });
    assert.equal((await ann.lobby.cancelQuickMatch({})).match, undefined);
    await his.play(RESIGN, 3);
    await ending;
    await watch.return();
    assert.equal(
      /POST \S+\/(WatchInbox|SendSignal|ReclaimSeat|CancelQuick)/.test(proxy.sent),
      !session,
    );
  });

  test(`each message is heard once, through cuts and after the end (session: ${session})`, async (t) => {
    const proxy = await FaultyProxy.to(server.address);
    t.after(() => proxy.close());
    const ann = await Client.guest({ server: proxy.address, session });
    const { matchId } = await ann.create({ rules: DURAK, maxSeats: 2 });
    const [hers, his] = [await ann.join(matchId), await (await guest("Boris")).join(matchId)];
    let answers = 0;
    proxy.cutAfter = () => (answers++ ? undefined : 0);
    await hers.sendSignal(Emote.HELLO);
    assert(answers > 1);

    const heard: unknown[] = [];
    const onSignal = ({ content }: Signal) => heard.push(content.value);
    const leaving = new AbortController();
    const watching = playOut(ann.table(matchId), {
      afterVersion: 3,
      onSignal,
      signalsAfterEnd: true,
      signal: leaving.signal,
    });
    await until(() => heard.length > 0);
    await his.play(RESIGN, 3);
    proxy.cut();
    for (const emote of [Emote.WELL_PLAYED, Emote.THANKS]) {
      await his.sendSignal(emote);
      await until(() => heard.includes(emote));
    }
    assert.deepEqual(heard, [Emote.HELLO, Emote.WELL_PLAYED, Emote.THANKS]);
    assert.equal((await playOut(hers, { afterVersion: 3, onSignal })).length, 1);
    leaving.abort();
    await assert.rejects(watching, { name: "AbortError" });
  });
}

test("a guest moves to a new device with a recovery code", async () => {
  const { recoveryCode } = await (await guest("Vera")).players.createRecoveryCode({});
  const moved = await Client.recover({ server: server.address, recoveryCode });
  assert.equal((await moved.players.getPlayer({})).player?.displayName, "Vera");
});

test("a platform reads each event of its feed once, through cuts", async (t) => {
  const proxy = await FaultyProxy.to(server.address);
  t.after(() => proxy.close());
  const platform = new Client({
    server: proxy.address,
    token: await server.token("platform", "shop"),
  });
  const table = await againstBot(await guest("Gleb"));
  const events: FeedEvent[] = [];
  for await (const event of platform.subscribe()) {
    events.push(event);
    if (event.match?.matchId !== table.matchId) continue;
    if (event.type === "kozyr.match.finished") break;
    proxy.cut();
    if (event.type === "kozyr.match.started") await playOut(table);
  }
  assert.deepEqual(
    events.map(({ cursor }) => cursor),
    events.map((_, index) => String(index + 1)),
  );

  const rest = [];
  for await (const event of platform.subscribe({ afterCursor: "2", stopAtEnd: true }))
    rest.push(event);
  assert.deepEqual(rest, events.slice(2));
  assert.deepEqual((await platform.feed.listWebhooks({})).webhooks, []);
});

test("a player is told of the moves that platforms made, in the words of kozyr verify", async () => {
  const as = async (role: string, subject: string) =>
    new Client({ server: server.address, token: await server.token(role, subject) });
  const players = { ann: await as("player", "ann"), boris: await as("player", "boris") };
  const shop = await as("platform", "shop");
  // UTF-16 would sort these two the other way round, and cut the first one short elsewhere.
  const long = await as("platform", `🂡${"x".repeat(60)}`);
  const odd = await as("platform", "\uFF21 \u00A0\u200B\u{E0001}");
  const { matchId } = await shop.create({ rules: DURAK });
  const table = await players.ann.join(matchId);
  await players.boris.join(matchId);

  const movers = { ann: [players.ann, shop], boris: [long, shop, odd, shop] };
  while (movers.ann.length + movers.boris.length > 0) {
    const { update } = await shop.matches.getMatch({ matchId });
    const playerId = update?.waitingOn[0] ? "boris" : "ann";
    const seen = (await shop.matches.getMatch({ matchId, playerId })).update;
    const mover = movers[playerId].shift() ?? players[playerId];
    await mover.matches.play({ matchId, playerId, move: legalMoves(seen?.legal)[0] });
  }
  await shop.matches.ejectPlayer({ matchId, playerId: "boris", reason: "Rude" });

  const { verified, notes, record } = await table.verify();
  const told = notes.filter((note) => note.startsWith("The platform"));
  assert(verified);
  assert.deepEqual(told, [
    'The platform ejected "boris".',
    'The platform "shop" made 1 move for "ann".',
    'The platform "shop" made 2 moves for "boris".',
    'The platform "\uFF21 \\xa0\\u200b\\U000e0001" made 1 move for "boris".',
    `The platform "🂡${"x".repeat(59)}…" made 1 move for "boris".`,
  ]);
  const file = join(server.folder, "record.toml");
  await writeFile(file, record);
  const { stdout } = await promisify(execFile)(KOZYR, ["verify", "--json", file]);
  assert.deepEqual(JSON.parse(stdout).notes.slice(-told.length), told);
});

test("a player's data comes whole through a cut, and a match is kept from expiring", async (t) => {
  const proxy = await FaultyProxy.to(server.address);
  t.after(() => proxy.close());
  const shop = new Client({ server: proxy.address, token: await server.token("backend", "shop") });
  const ann = await guest("Аня");
  const { playerId } = (await ann.players.getPlayer({})).player ?? {};
  const { matchId } = await ann.create({ rules: DURAK });
  let cuts = 0;
  proxy.cutAfter = (bytes, request) => {
    if (cuts || !request.endsWith("/ExportPlayer") || !bytes.includes(matchId)) return undefined;
    cuts++;
    // The text gets through, and the stream's end does not.
    return bytes.lastIndexOf("}\n") + 2;
  };
  const lines = (await shop.exportPlayer({ playerId })).trimEnd().split("\n");
  assert.deepEqual(
    lines.map((line) => JSON.parse(line).kind),
    ["export", "account", "match"],
  );
  assert.match(lines[1] ?? "", /"Аня"/);
  assert.equal(proxy.sent.match(/\/ExportPlayer /g)?.length, 2);

  await ann.matches.abortMatch({ matchId });
  await shop.audit.setRetentionHold({ matchId, hold: true });
  assert.deepEqual((await shop.audit.listRetentionHolds({})).matchIds, [matchId]);
  assert.equal((await shop.audit.listMatchLogs({ matchIds: [matchId] })).logs[0]?.matchId, matchId);
});

test("friends are ranked, and an arena is watched through a cut until it is over", async (t) => {
  const proxy = await FaultyProxy.to(server.address);
  t.after(() => proxy.close());
  const token = await server.kozyr(
    "token",
    "--role",
    "platform",
    "--subject",
    "club",
    "--tenant",
    "club",
  );
  const club = new Client({ server: proxy.address, token });
  await club.friends.addFriend({ playerId: "ann", friendId: "boris" });
  const { state } = await club.friends.addFriend({ playerId: "boris", friendId: "ann" });
  assert.equal(state, Friend_State.FRIEND);

  const { matchId } = await club.create({ rules: DURAK });
  await club.join(matchId, { playerId: "ann" });
  await (await club.join(matchId, { playerId: "boris" })).resign();
  const { player } = await club.players.getPlayer({ playerId: "boris" });
  assert.equal(player?.stats[0]?.rank, 2);

  const { tournament } = await club.tournaments.createTournament({ terms: SIGNED_ARENA });
  const tournamentId = tournament?.tournamentId ?? "";
  await club.tournaments.joinTournament({ tournamentId, playerId: "ann" });
  const watch = club.watchTournament(tournamentId, { playerId: "ann" });
  assert.deepEqual((await watch.next()).value?.own?.playerIds, ["ann"]);
  proxy.cut();
  let status: Tournament_Status | undefined;
  for await (const news of watch) {
    status = news.tournament?.status;
    if (status === Tournament_Status.RUNNING)
      await club.tournaments.cancelTournament({ tournamentId });
  }
  assert.equal(status, Tournament_Status.CANCELLED);
});
