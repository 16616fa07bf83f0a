import {
  DurakRules_Cap as Cap,
  Card,
  DurakRules_FirstBout as FirstBout,
  DurakRules_NextLead as NextLead,
  DurakRules_Throwers as Throwers,
  DurakRules_ThrowOrder as ThrowOrder,
  DurakRules_TransferFrom as TransferFrom,
} from "@kozyr/client";
import { t } from "../../language";
import { type BuiltInGame, NO_OR_YES } from "../game";

const texts = t.durak;
const { throwers, throwOrder, firstBout, transferFrom, cap, nextLead, ...labels } = texts.options;
const { presets } = t.newTable;

export const about = {
  name: "durak",
  title: texts.title,
  texts,
  emblem: [Card.CARD_6S, Card.CARD_JD, Card.CARD_AS],
  seatCounts: ({ deck, teams }) =>
    (teams ? [4, 6] : [2, 3, 4, 5, 6]).filter((seats) => seats * 6 <= Number(deck || 36)),
  options: [
    {
      field: "deck",
      label: labels.deck,
      choices: [36, 24, 52].map((size) => [size, t.card.count(size)]),
    },
    { field: "teams", label: t.newTable.teams, choices: NO_OR_YES },
    { field: "transfer", label: labels.transfer, choices: NO_OR_YES },
    {
      field: "throwers",
      ...throwers,
      choices: [
        [Throwers.ALL, throwers.all],
        [Throwers.NEIGHBOURS, throwers.neighbours],
      ],
    },
    {
      field: "throwOrder",
      ...throwOrder,
      choices: [
        [ThrowOrder.TURNS, throwOrder.turns],
        [ThrowOrder.FREE, throwOrder.free],
        [ThrowOrder.LEADER_FIRST, throwOrder.leaderFirst],
      ],
    },
    {
      field: "firstBout",
      ...firstBout,
      choices: [
        [FirstBout.FIVE, firstBout.five],
        [FirstBout.UNTIL_DISCARD, firstBout.untilDiscard],
        [FirstBout.SIX, firstBout.six],
      ],
    },
    {
      field: "deals",
      label: labels.deals,
      choices: [1, 2, 3, 5, 10].map((deals) => [deals, String(deals)]),
    },
    {
      field: "transferFrom",
      ...transferFrom,
      choices: [
        [TransferFrom.FIRST_BOUT, transferFrom.first],
        [TransferFrom.SECOND_BOUT, transferFrom.second],
      ],
      fits: ({ transfer }) => !!transfer,
    },
    {
      field: "showTransfer",
      ...labels.showTransfer,
      choices: NO_OR_YES,
      fits: ({ transfer }) => !!transfer,
    },
    {
      field: "cap",
      ...cap,
      choices: [
        [Cap.SIX, cap.six],
        [Cap.NONE, cap.none],
      ],
    },
    { field: "noDraws", ...labels.noDraws, choices: NO_OR_YES },
    {
      field: "nextLead",
      ...nextLead,
      choices: [
        [NextLead.AFTER_FOOL, nextLead.after],
        [NextLead.AT_FOOL, nextLead.at],
        [NextLead.LOWEST_TRUMP, nextLead.lowestTrump],
      ],
      fits: ({ deals }) => Number(deals) > 1,
    },
  ],
  presets: [
    [{}, presets.classic],
    [{ transfer: true, transferFrom: TransferFrom.SECOND_BOUT }, presets.transfer],
    [{ teams: true }, presets.teams],
    [{ deck: 24 }, presets.short],
    [{ transfer: true, showTransfer: true, cap: Cap.NONE, noDraws: true }, presets.wild],
  ],
  score: (score, { deals }) => (Number(deals) > 1 ? texts.score(score, Number(deals)) : undefined),
  howToPlay: () => texts.howToPlay,
} satisfies Partial<BuiltInGame>;
