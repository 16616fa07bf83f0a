import {
  Card,
  KozelRules_Hammer as Hammer,
  KozelRules_Leads as Leads,
  KozelRules_SixFor as SixFor,
  KozelRules_Tie as Tie,
} from "@kozyr/client";
import { t } from "../../language";
import { type BuiltInGame, NO_OR_YES } from "../game";

const texts = t.kozel;
const { hammer, sixFor, tie, leads, ...labels } = texts.options;
const { presets } = t.newTable;

export const about = {
  name: "kozel",
  title: texts.title,
  texts,
  emblem: [Card.CARD_QC, Card.CARD_TH, Card.CARD_KH],
  // Eight play without the sixes, and so without the shokha.
  seatCounts: ({ teams, shokha }) =>
    (teams ? [4, 6, 8] : [2, 3, 4, 5, 6, 7, 8, 9]).filter((seats) => !(shokha && seats === 8)),
  options: [
    { field: "teams", label: t.newTable.teams, choices: NO_OR_YES },
    {
      field: "penaltyLimit",
      label: labels.penaltyLimit,
      choices: [12, 2, 4, 6, 24].map((limit) => [limit, String(limit)]),
    },
    {
      field: "hammer",
      ...hammer,
      choices: [
        [Hammer.FIRST_TRICK, hammer.first],
        [Hammer.ANY_TRICK, hammer.any],
        [Hammer.OFF, hammer.off],
      ],
    },
    {
      field: "sixFor",
      ...sixFor,
      choices: [
        [SixFor.NO_POINTS, sixFor.noPoints],
        [SixFor.NO_TRICKS, sixFor.noTricks],
      ],
    },
    {
      field: "tie",
      ...tie,
      choices: [
        [Tie.NOTHING, tie.nothing],
        [Tie.DOUBLE, tie.double],
      ],
    },
    {
      field: "molodka",
      ...labels.molodka,
      choices: NO_OR_YES,
      fits: (rules) => rules.hammer !== Hammer.OFF,
    },
    {
      field: "leads",
      ...leads,
      choices: [
        [Leads.SUIT, leads.suit],
        [Leads.SUIT_OR_RANK, leads.suitOrRank],
      ],
    },
    { field: "shokha", ...labels.shokha, choices: NO_OR_YES },
  ],
  presets: [
    [{}, presets.classic],
    [{ teams: true }, presets.teams],
    [{ penaltyLimit: 4 }, presets.short],
    [
      { hammer: Hammer.ANY_TRICK, molodka: true, leads: Leads.SUIT_OR_RANK, shokha: true },
      presets.wild,
    ],
  ],
  score: (score, { penaltyLimit }) => texts.score(score, Number(penaltyLimit)),
  howToPlay: ({ penaltyLimit }) => texts.howToPlay(Number(penaltyLimit || 12)),
} satisfies Partial<BuiltInGame>;
