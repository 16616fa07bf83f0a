import assert from "node:assert/strict";
import { test } from "node:test";
import { Card, cardText, create, LegalSchema, legalMoves, type Move } from "../src/index.js";

const cards = (text: string) => text.split(" ").map((name) => Card[`CARD_${name}` as "CARD_6C"]);
const card = (name: string) => cards(name)[0];

function written(moves: Move[]): string[] {
  return moves
    .map(({ kind }) => {
      assert(kind.case === "durak" || kind.case === "kozel");
      const { case: verb, value } = kind.value.verb;
      assert(value);
      const pair = "target" in value ? [value.target, value.card] : [];
      return [verb, ...("cards" in value ? value.cards : pair).map(cardText)].join(" ");
    })
    .sort();
}

test("a seat that has nothing legal has no moves", () => {
  assert.deepEqual(legalMoves(undefined), []);
  assert.deepEqual(legalMoves(create(LegalSchema, { game: { case: "kozel", value: {} } })), []);
});

test("a choice gives every subset within its counts", () => {
  const attack = [{ cards: cards("7C 7D 7H"), minCount: 1, maxCount: 2 }];
  const legal = create(LegalSchema, { game: { case: "durak", value: { attack, passTurn: true } } });
  assert.deepEqual(written(legalMoves(legal)), [
    "attack 7♣",
    "attack 7♣ 7♥",
    "attack 7♣ 7♦",
    "attack 7♥",
    "attack 7♦",
    "attack 7♦ 7♥",
    "passTurn",
  ]);
});

test("a defender beats one card with one card, transfers or takes", () => {
  const value = {
    beat: [{ target: card("9C"), cards: cards("TC AH") }],
    transfer: { cards: cards("9S"), minCount: 1, maxCount: 1 },
    take: true,
  };
  const legal = create(LegalSchema, { game: { case: "durak", value } });
  assert.deepEqual(written(legalMoves(legal)), [
    "beat 9♣ 10♣",
    "beat 9♣ A♥",
    "take",
    "transfer 9♠",
  ]);
});

test("a Kozel beat uses each card once, and a set that pairs off in two ways is one move", () => {
  const beat = [
    { target: card("6C"), cards: cards("7C KC AC") },
    { target: card("QC"), cards: cards("KC AC") },
  ];
  const discard = { cards: cards("7C KC"), minCount: 2, maxCount: 2 };
  const legal = create(LegalSchema, { game: { case: "kozel", value: { beat, discard } } });
  assert.deepEqual(written(legalMoves(legal)), [
    "beat 7♣ A♣",
    "beat 7♣ K♣",
    "beat K♣ A♣",
    "discard 7♣ K♣",
  ]);
});

test("a trump can be shown", () => {
  const show = { cards: cards("9S"), minCount: 1, maxCount: 1 };
  const legal = create(LegalSchema, { game: { case: "durak", value: { show, take: true } } });
  assert.deepEqual(written(legalMoves(legal)), ["show 9♠", "take"]);
});

test("of a family that is too large to list, the moves of few cards are given", () => {
  const many = [..."6789TJ"].flatMap((rank) => cards(`${rank}C ${rank}D ${rank}H ${rank}S`));
  const attack = [{ cards: many, minCount: 1, maxCount: 24 }];
  const legal = create(LegalSchema, { game: { case: "durak", value: { attack } } });
  assert.equal(legalMoves(legal).length, 24 + 276 + 2024);
});
