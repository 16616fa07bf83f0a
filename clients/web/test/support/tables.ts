import { Card, Client, type Match } from "../../../typescript/src/index";
import type { Site } from "./site";
import type { Visitor } from "./visitor";

export const cards = (text: string) =>
  text.split(" ").map((name) => Card[`CARD_${name}` as "CARD_6C"]);

export const SIX_EACH = ["6C 7C 8C 9C TC JC", "6D 7D 8D 9D TD JD"];

export async function shopOf({ server }: Site, name = "shop"): Promise<Client> {
  return new Client({ server: server.address, token: await server.token("platform", name) });
}

interface Terms {
  /** The visitor's, and then those of the seats that the test plays. Spades are trump. */
  hands: string[];
  leader?: number;
  rules?: object;
  settings?: object;
}

/** Seats a visitor at a position of Durak, and gives a way to move for the others. */
export async function seatAt(shop: Client, visitor: Visitor, terms: Terms) {
  const { hands, leader = 0, rules = {}, settings } = terms;
  const created = await shop.matches.createMatch({
    settings: {
      rules: { game: { case: "durak", value: rules } },
      maxSeats: hands.length,
      ...settings,
    },
    script: [{ leader, hands: hands.map((hand) => ({ cards: cards(hand) })), trump: Card.CARD_6S }],
  });
  const { matchId } = created.match as Match;
  for (let seat = 1; seat < hands.length; seat++) {
    await shop.matches.joinMatch({ matchId, seat, playerId: `p${seat}` });
  }
  await visitor.page.goto(`#/match/${matchId}`);
  await visitor.page.locator("main .row .primary").click(); // "Take a seat", in any language
  await visitor.hand.first().waitFor();
  const play = (seat: number, kind: object) =>
    shop.matches.play({ matchId, playerId: `p${seat}`, move: { kind: kind as never } });
  const move = (seat: number, verb: string, value = {}) =>
    play(seat, { case: "durak", value: { verb: { case: verb, value } } });
  return { matchId, move, resign: (seat: number) => play(seat, { case: "resign", value: {} }) };
}

/** Has the visitor lose an endgame that was won: they take a card that their last one would beat. */
export async function blunderAt(shop: Client, visitor: Visitor): Promise<string> {
  const { matchId, move } = await seatAt(shop, visitor, { hands: ["9C", "7C 8C"], leader: 1 });
  const take = () => visitor.page.locator(".moves [aria-keyshortcuts=t]").click();
  for (const card of cards("7C 8C")) {
    await move(1, "attack", { cards: [card] });
    const version = (await shop.matches.getMatch({ matchId })).match?.version;
    await visitor.page.locator(`.screen[data-version="${version}"]`).waitFor();
    await take();
    await visitor.movedPast(`${version}`);
  }
  await visitor.result.waitFor();
  return matchId;
}
