import { create, type Move, MoveSchema, rankOf } from "@kozyr/client";
import { t } from "../../language";
import type { BuiltInGame } from "../game";
import { about } from "./about";
import { Centre } from "./centre";
import { lay, scene } from "./scenes";

const { prompts, moves } = t.kozel;

const verbOf = ({ kind }: Move) => (kind.case === "kozel" ? kind.value.verb : undefined);

export const kozel: BuiltInGame = {
  ...about,
  Centre,
  scene,
  lay,
  order: (card) => (rankOf(card) === 10 ? 13.5 : rankOf(card)),
  beating: ({ game }) =>
    game.case === "kozel" ? game.value.beat.flatMap(({ cards }) => cards) : [],
  cardsOf: (move) => verbOf(move)?.value?.cards ?? [],
  offer: (move) => ({ move, label: moves[verbOf(move)?.case ?? "lead"] }),

  role({ game }, seat) {
    if (game.case !== "kozel") return undefined;
    const { leader, trick, pileSizes } = game.value;
    if (trick.length === 0 && seat === leader) return { kind: "leads", text: t.kozel.leads };
    const won = pileSizes[seat % pileSizes.length];
    return won ? { kind: "won", text: t.kozel.won(won) } : undefined;
  },

  prompt(view, { game }) {
    if (game.case !== "kozel" || view.game.case !== "kozel") return "";
    const { beat, discard } = game.value;
    if (!discard) return view.game.value.hammer ? prompts.hammer : prompts.lead;
    return (beat.length > 0 ? prompts.beatOrDiscard : prompts.discard)(discard.minCount);
  },

  attempt({ game }, _, cards) {
    const leading = game.case === "kozel" && game.value.trick.length === 0;
    const verb = { case: leading ? "lead" : "discard", value: { cards } } as const;
    return create(MoveSchema, { kind: { case: "kozel", value: { verb } } });
  },
};
