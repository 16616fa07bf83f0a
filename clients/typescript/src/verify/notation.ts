// Cards, deals and moves as a record writes them.

import { create } from "@bufbuild/protobuf";
import { rankOf, suitOf } from "../cards.js";
import { type Card, type Deal, DealSchema } from "../gen/kozyr/v1/cards_pb.js";
import type { Move } from "../gen/kozyr/v1/games_pb.js";
import { sorted } from "./dealing.js";
import { must, quoted } from "./fault.js";
import { integer, list, type Table, text } from "./toml.js";

const RANKS = "23456789TJQKA";
const SUITS = "CDHS";
const SUIT_SIGNS = "♣♦♥♠";

function readCard(word: string, name: string): Card {
  const [rankSign = "", suitSign = "", ...more] = word.toUpperCase().replace(/^10/, "T");
  const rank = RANKS.indexOf(rankSign);
  const suit = (SUITS + SUIT_SIGNS).indexOf(suitSign);
  const known = suitSign && more.length === 0 && rank >= 0 && suit >= 0;
  must(known, `${name} has ${quoted(word)}, which is no card`);
  return 16 * ((suit % 4) + 1) + rank + 2;
}

function wordsOf(value: unknown, name: string): string[] {
  return text(value, name).match(/\S+/g) ?? [];
}

function readCards(value: unknown, name: string): Card[] {
  return wordsOf(value, name).map((word) => readCard(word, name));
}

export function readDeal(deal: Table, name: string): Deal {
  const cards = (value: unknown, name: string) => ({ cards: readCards(value, name) });
  const seat = (key: string) => (key in deal ? integer(deal[key], `${name}.${key}`) : undefined);
  return create(DealSchema, {
    dealer: seat("dealer"),
    leader: seat("leader"),
    hands: list(deal.hands, `${name}.hands`, cards),
    stock: readCards(deal.stock ?? "", `${name}.stock`),
    trump: readCard(text(deal.trump, `${name}.trump`).trim(), `${name}.trump`),
    piles: list(deal.piles ?? [], `${name}.piles`, cards),
    scores: list(deal.scores ?? [], `${name}.scores`, integer),
  });
}

/** A written move, in the spelling of `moveText`. */
export function readMove(value: unknown, name: string, game: string): string {
  const [seat = "", word = "", ...rest] = wordsOf(value, name);
  const verb = word.toLowerCase();
  const cards = rest.map((word) => readCard(word, name));
  const isPair = game === "durak" && verb === "beat";
  return spell(seat, verb, isPair ? cards : sorted(cards));
}

export function moveText(seat: number, { kind }: Move): string {
  if (kind.case === "resign") return spell(seat, "resign", []);
  if (kind.case === "plain") return spell(seat, kind.value.verb, sorted(kind.value.cards));
  const verb = kind.value?.verb;
  if (!verb?.case) return spell(seat, "(no move)", []);
  const { value } = verb;
  if ("target" in value) return spell(seat, "beat", [value.target, value.card]);
  const cards = "cards" in value ? sorted(value.cards) : [];
  return spell(seat, verb.case === "passTurn" ? "pass" : verb.case, cards);
}

function spell(seat: number | string, verb: string, cards: Card[]): string {
  const names = cards.map((card) => `${RANKS[rankOf(card) - 2]}${SUITS[suitOf(card) - 1]}`);
  return [seat, verb, ...names].join(" ");
}
