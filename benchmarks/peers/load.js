// node load.js colyseus|boardgame.io PORT MATCHES WARM_UP SECONDS. Prints what `kozyr bench --json` does.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@colyseus/sdk";
import { io } from "socket.io-client";
import { movesOf } from "./durak.js";

const [peer, port, matches, warmUp, seconds] = process.argv.slice(2);
const origin = `http://127.0.0.1:${port}`;

async function lobby(path, body) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`${origin}/games/durak/${path}`, { method: "POST", headers, body: JSON.stringify(body) });
  return response.json();
}

// Each seats two players on new sockets, calls `see` with each view and a way to move, and gives a way to leave.
const SEATING = {
  async "boardgame.io"(see) {
    const { matchID } = await lobby("create", { numPlayers: 2 });
    const seats = [];
    for (const playerID of ["0", "1"]) {
      const { playerCredentials: credentials } = await lobby(`${matchID}/join`, { playerID, playerName: playerID });
      const socket = io(`${origin}/durak`, { transports: ["websocket"], forceNew: true });
      socket.emit("sync", matchID, playerID, credentials, 2);
      const first = await new Promise((resolve) => socket.once("sync", (_, { state }) => resolve(state)));
      const show = ({ G, _stateID }) =>
        see(Number(playerID), G, (card) => {
          const action = { type: "MAKE_MOVE", payload: { type: "play", args: [card], playerID, credentials } };
          socket.emit("update", action, _stateID, matchID, playerID);
        });
      socket.on("update", (_, state) => show(state));
      seats.push({ socket, begin: () => show(first) });
    }
    for (const { begin } of seats) begin();
    return () => seats.map(({ socket }) => socket.close());
  },

  async colyseus(see) {
    const client = new Client(origin);
    const listen = (room, seat) => {
      room.reconnection.enabled = false;
      room.onMessage("view", (view) => see(seat, view, (card) => room.send("play", card)));
      return room;
    };
    const host = listen(await client.create("durak"), 0);
    const guest = listen(await client.joinById(host.roomId), 1);
    return () => [host, guest].map((room) => room.leave());
  },
};

let latencies = [];
let [allMoves, finished, errors] = [0, 0, 0];

async function playOneMatch() {
  const sentAt = [new Map(), new Map()]; // by the seat that awaits the move, and the version
  let playing = 2;
  let end;
  const ended = new Promise((resolve) => (end = resolve));
  const leave = await SEATING[peer]((seat, view, move) => {
    if (sentAt[seat].has(view.version)) {
      latencies.push(performance.now() - sentAt[seat].get(view.version));
      allMoves += 1;
    }
    if (view.turn === seat) {
      const choices = movesOf(view, view.hand);
      sentAt[1 - seat].set(view.version + 1, performance.now());
      move(choices[Math.floor(Math.random() * choices.length)]);
    } else if (view.turn === null && --playing === 0) {
      end();
    }
  });
  await ended;
  finished += 1;
  leave();
}

async function keepTable() {
  for (;;) await playOneMatch().catch(() => (errors += 1));
}

for (let table = 0; table < matches; table++) keepTable();
await sleep(warmUp * 1000);
[latencies, finished] = [[], 0];
const [began, cpuBefore] = [performance.now(), process.cpuUsage()];
await sleep(seconds * 1000);
const [elapsed, cpu] = [performance.now() - began, process.cpuUsage(cpuBefore)];
latencies.sort((one, other) => one - other);
console.log(
  JSON.stringify({
    moves_per_s: (1000 * latencies.length) / elapsed,
    p50_ms: latencies[Math.floor(0.5 * latencies.length)],
    p99_ms: latencies[Math.floor(0.99 * latencies.length)],
    errors,
    generator_cpu_cores: (cpu.user + cpu.system) / 1000 / elapsed,
    matches_finished: finished,
    moves_with_warm_up: allMoves,
  }),
);
process.exit();
