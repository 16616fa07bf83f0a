// node serve.js colyseus|boardgame.io [POSTGRES_URL]. Prints its port.
import { randomInt } from "node:crypto";
import { createRequire } from "node:module";
import { DECK, newGame, play, seenBy } from "./durak.js";

const require = createRequire(import.meta.url);

async function boardgameIo(url) {
  const { INVALID_MOVE } = require("boardgame.io/core");
  const { Server } = require("boardgame.io/server");
  const { PostgresStore } = require("bgio-postgres");
  const durak = {
    name: "durak",
    setup: ({ random }) => newGame(random.Shuffle(DECK)),
    moves: {
      play: { client: false, move: ({ G, playerID }, card) => (play(G, Number(playerID), card) ? undefined : INVALID_MOVE) },
    },
    playerView: ({ G, playerID }) => seenBy(G, playerID),
    turn: { endIf: ({ G, ctx }) => String(G.turn) !== ctx.currentPlayer },
    endIf: ({ G }) => G.turn === null || undefined,
    disableUndo: true,
  };
  const db = url && new PostgresStore(url, { logging: false });
  const { appServer } = await Server({ games: [durak], db, origins: [] }).run({ port: { host: "127.0.0.1", port: 0 } });
  return appServer;
}

// One prepared insert for each move, through a pool of ten.
async function moveLog(connectionString) {
  const pool = new (require("pg").Pool)({ connectionString, max: 10 });
  await pool.query("CREATE TABLE moves (room text, version int, seat int, card int, PRIMARY KEY (room, version))");
  return (...values) => pool.query({ name: "move", text: "INSERT INTO moves VALUES ($1, $2, $3, $4)", values });
}

async function colyseus(url) {
  const commit = url && (await moveLog(url));
  const { Room, Server } = await import("@colyseus/core");
  const { WebSocketTransport } = await import("@colyseus/ws-transport");

  class Table extends Room {
    maxClients = 2;

    onCreate() {
      const left = [...DECK];
      this.game = newGame(DECK.map(() => left.splice(randomInt(left.length), 1)[0]));
      this.patchRate = null; // views go out as messages, so there is no state to patch
      this.onMessage("play", (client, card) => this.move(this.clients.indexOf(client), card));
    }

    async move(seat, card) {
      if (!play(this.game, seat, card)) return;
      if (commit) await commit(this.roomId, this.game.version, seat, card);
      this.tell();
    }

    onJoin() {
      if (this.clients.length === this.maxClients) this.tell();
    }

    tell() {
      for (const [seat, client] of this.clients.entries()) client.send("view", seenBy(this.game, seat));
    }
  }

  const server = new Server({ transport: new WebSocketTransport(), greet: false });
  server.define("durak", Table);
  await server.listen(0, "127.0.0.1");
  return server.transport.server;
}

const [peer, url] = process.argv.slice(2);
const listening = await (peer === "colyseus" ? colyseus(url) : boardgameIo(url));
console.log(`port ${listening.address().port}`);
