import { cardText, create, type Move, MoveSchema, rankOf } from "@kozyr/client";
import type { Game } from "../game";
import { about } from "./about";
import { Centre } from "./centre";
import { lay, scene } from "./scenes";

const verbOf = ({ kind }: Move) => (kind.case === "durak" ? kind.value.verb : undefined);

export const durak: Game = {
  ...about,
  Centre,
  scene,
  lay,
  order: rankOf,

  role({ game }, seat) {
    if (game.case !== "durak") return undefined;
    const bout = game.value;
    if (bout.out.includes(seat)) return "out";
    if (seat === bout.defender) return bout.taking ? "takes" : "defends";
    if (bout.passed.includes(seat)) return "passed";
    return seat === bout.leader ? "attacks" : undefined;
  },

  prompt(_, { game }) {
    if (game.case !== "durak") return "";
    const { attack, beat, transfer, show, take, passTurn } = game.value;
    if (take) {
      const ways = [beat.length > 0 && "beat", transfer && "transfer", show && "show"].filter(
        Boolean,
      );
      return ways.length > 0 ? `${ways.join(", ")} or take` : "you must take";
    }
    if (!passTurn) return "attack";
    return attack.length > 0 ? "throw in or pass" : "nothing to throw in";
  },

  cardsOf(move) {
    const verb = verbOf(move);
    if (verb?.value && "cards" in verb.value) return verb.value.cards;
    return verb?.case === "beat" ? [verb.value.card] : [];
  },

  offer(move) {
    const verb = verbOf(move);
    switch (verb?.case) {
      case "beat":
        return { move, label: `Beat ${cardText(verb.value.target)}` };
      case "transfer":
        return { move, label: "Transfer" };
      case "show":
        return { move, label: "Show and keep" };
      case "take":
        return { move, label: "Take", shortcut: "t" };
      case "passTurn":
        return { move, label: "Pass", shortcut: "p" };
      default:
        return { move, label: "Attack" };
    }
  },

  attempt({ game }, seat, cards) {
    const defending = game.case === "durak" && game.value.defender === seat;
    const target = defending && game.value.table.find(({ card }) => !card)?.target;
    const verb = target
      ? ({ case: "beat", value: { target, card: cards[0] } } as const)
      : ({ case: "attack", value: { cards } } as const);
    return create(MoveSchema, { kind: { case: "durak", value: { verb } } });
  },
};
