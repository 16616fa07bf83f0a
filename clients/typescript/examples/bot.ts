import { BotLevel, Client, isMyTurn, legalMoves } from "@kozyr/client";

const client = await Client.guest({ server: process.env.KOZYR_SERVER ?? "127.0.0.1:8080" });
const match = await client.create({
  rules: { game: { case: "durak", value: {} } },
  seats: [{}, { bot: BotLevel.EASY }],
});
const table = await client.join(match.matchId);

for await (const update of table.watch()) {
  const moves = legalMoves(update.legal);
  const move = moves[Math.floor(Math.random() * moves.length)];
  if (move && isMyTurn(update)) await table.play(move, update.version);
  if (update.match?.result) console.log(`Place: ${update.match.result.seatPlaces[0]}`);
}
console.log(`Verified: ${(await table.verify()).verified}`);
