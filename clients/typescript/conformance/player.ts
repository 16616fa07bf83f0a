// This library's player in the conformance suite. It plays at random, and prints each version seen.
import { Client, isMyTurn, legalMoves, lostRace } from "../src/index.js";

function setting(name: string): string {
  const value = process.env[name];
  if (value) return value;
  console.error(`Set ${name}.`);
  process.exit(2);
}

const client = new Client({
  server: setting("KOZYR_SERVER"),
  token: setting("KOZYR_TOKEN"),
  session: !!process.env.KOZYR_SESSION,
});
const table = await client.join(setting("KOZYR_MATCH"));
let played = 0;
for await (const update of table.watch({ afterVersion: 0 })) {
  const { version } = update;
  console.log(JSON.stringify({ version, hash: Buffer.from(update.hash).toString("hex") }));
  if (version < played || !isMyTurn(update)) continue;
  const moves = legalMoves(update.legal);
  try {
    played = await table.play(moves[Math.floor(Math.random() * moves.length)] ?? {}, version);
  } catch (error) {
    if (!lostRace(error)) throw error;
  }
}
