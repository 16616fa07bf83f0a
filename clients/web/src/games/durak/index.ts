import { create, type Move, MoveSchema, rankOf } from "@kozyr/client";
import { cardSign } from "../../cards/suits";
import { t } from "../../language";
import type { BuiltInGame } from "../game";
import { about } from "./about";
import { Centre } from "./centre";
import { lay, scene } from "./scenes";

const { roles, prompts, moves } = t.durak;

const role = (kind: keyof typeof roles) => ({ kind, text: roles[kind] });
const verbOf = ({ kind }: Move) => (kind.case === "durak" ? kind.value.verb : undefined);

export const durak: BuiltInGame = {
  ...about,
  Centre,
  scene,
  lay,
  order: rankOf,

  role({ game }, seat) {
    if (game.case !== "durak") return undefined;
    const bout = game.value;
    if (bout.out.includes(seat)) return role("out");
    if (seat === bout.defender) return role(bout.taking ? "takes" : "defends");
    if (bout.passed.includes(seat)) return role("passed");
    return seat === bout.leader ? role("attacks") : undefined;
  },

  prompt(_, { game }) {
    if (game.case !== "durak") return "";
    const { attack, beat, transfer, show, take, passTurn } = game.value;
    if (take) {
      const ways = [
        ...(beat.length > 0 ? [prompts.ways.beat] : []),
        ...(transfer ? [prompts.ways.transfer] : []),
        ...(show ? [prompts.ways.show] : []),
      ];
      return ways.length > 0 ? prompts.orTake(ways) : prompts.take;
    }
    if (!passTurn) return prompts.attack;
    return attack.length > 0 ? prompts.throwIn : prompts.pass;
  },

  cardsOf(move) {
    const verb = verbOf(move);
    if (verb?.value && "cards" in verb.value) return verb.value.cards;
    return verb?.case === "beat" ? [verb.value.card] : [];
  },

  offer(move, { game }) {
    const isOpen = game.case === "durak" && game.value.table.length > 0;
    const verb = verbOf(move);
    switch (verb?.case) {
      case "beat":
        return { move, label: moves.beat(cardSign(verb.value.target)) };
      case "transfer":
        return { move, label: moves.transfer };
      case "show":
        return { move, label: moves.show };
      case "take":
        return { move, label: moves.take, shortcut: "t" };
      case "passTurn":
        return { move, label: moves.pass, shortcut: "p" };
      default:
        return { move, label: isOpen ? moves.throwIn : moves.attack };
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
