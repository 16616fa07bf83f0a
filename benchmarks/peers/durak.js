// The game that the peers host: two seats, 36 cards, one card a move. Its state is plain JSON.
// Cards are numbered as in Kozyr's API: 16 * suit + rank.
export const DECK = [1, 2, 3, 4].flatMap((suit) => [6, 7, 8, 9, 10, 11, 12, 13, 14].map((rank) => 16 * suit + rank));
export const GIVE_UP = 0; // a take from the defender, a pass from the leader

const HAND = 6;
const sameSuit = (one, other) => one >> 4 === other >> 4;

export function newGame(shuffled) {
  const stock = shuffled.slice(2 * HAND);
  const hands = [shuffled.slice(0, HAND), shuffled.slice(HAND, 2 * HAND)];
  return { version: 0, hands, stock, trump: stock.at(-1), table: [], leader: 0, turn: 0, room: HAND, taking: false };
}

export function seenBy({ hands, stock, ...shared }, seat) {
  return { ...shared, hand: hands[seat], sizes: [hands[0].length, hands[1].length, stock.length] };
}

export function movesOf({ table, leader, turn, trump, room }, hand) {
  if (table.length === 0) return hand;
  const last = table.at(-1);
  const fits = turn === leader
    ? (card) => room > 0 && table.some((lying) => (lying & 15) === (card & 15))
    : (card) => (sameSuit(card, last) ? card > last : sameSuit(card, trump));
  return [GIVE_UP, ...hand.filter(fits)];
}

function endBout(game) {
  const order = [game.leader, 1 - game.leader];
  if (game.taking) game.hands[order[1]].push(...game.table);
  else game.leader = order[1];
  for (const seat of order) game.hands[seat].push(...game.stock.splice(0, Math.max(0, HAND - game.hands[seat].length)));
  game.table = [];
  game.taking = false;
  game.room = Math.min(HAND, game.hands[1 - game.leader].length);
  game.turn = game.hands.every((hand) => hand.length > 0) ? game.leader : null;
}

// Makes the move in place if it is legal, and says whether it was. A finished game has no turn.
export function play(game, seat, card) {
  if (seat !== game.turn || !movesOf(game, game.hands[seat]).includes(card)) return false;
  const leads = seat === game.leader;
  game.version += 1;
  game.turn = game.leader;
  if (card !== GIVE_UP) {
    game.hands[seat] = game.hands[seat].filter((held) => held !== card);
    game.table.push(card);
    if (leads) game.room -= 1;
    if (leads && !game.taking) game.turn = 1 - seat;
  } else if (leads) {
    endBout(game);
  } else {
    game.taking = true;
  }
  return true;
}
