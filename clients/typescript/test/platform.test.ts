import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Client, Emote, type FeedEvent, InboxItem_Kind, type Signal } from "../src/index.js";
import { againstBot, DURAK, playOut, RESIGN, until } from "./support/play.js";
import { FaultyProxy } from "./support/proxy.js";
import { Server } from "./support/server.js";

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
