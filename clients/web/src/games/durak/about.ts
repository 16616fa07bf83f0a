import {
  DurakRules_Cap as Cap,
  Card,
  DurakRules_FirstBout as FirstBout,
  DurakRules_NextLead as NextLead,
  DurakRules_Throwers as Throwers,
  DurakRules_ThrowOrder as ThrowOrder,
  DurakRules_TransferFrom as TransferFrom,
} from "@kozyr/client";
import { type Game, NO_OR_YES } from "../game";

export const about = {
  name: "durak",
  title: "Durak",
  tagline: "Attack, defend and shed your cards. The last one holding any is the fool.",
  loser: "fool",
  emblem: [Card.CARD_6S, Card.CARD_JD, Card.CARD_AS],
  mostSeats: 6,
  options: [
    {
      field: "deck",
      label: "Deck",
      choices: [
        [36, "36 cards"],
        [24, "24 cards"],
        [52, "52 cards"],
      ],
    },
    {
      field: "teams",
      label: "Teams",
      choices: NO_OR_YES,
    },
    {
      field: "transfer",
      label: "Transfers",
      choices: NO_OR_YES,
    },
    {
      field: "throwers",
      label: "Who throws in",
      choices: [
        [Throwers.ALL, "Everybody"],
        [Throwers.NEIGHBOURS, "Neighbours"],
      ],
    },
    {
      field: "throwOrder",
      label: "Throwing in",
      choices: [
        [ThrowOrder.TURNS, "In turn"],
        [ThrowOrder.FREE, "At any time"],
        [ThrowOrder.LEADER_FIRST, "Leader first"],
      ],
    },
    {
      field: "firstBout",
      label: "Five-card cap",
      choices: [
        [FirstBout.FIVE, "First bout"],
        [FirstBout.UNTIL_DISCARD, "Until a discard"],
        [FirstBout.SIX, "Never"],
      ],
    },
    {
      field: "deals",
      label: "Deals",
      choices: [1, 2, 3, 5, 10].map((deals) => [deals, String(deals)]),
    },
    {
      field: "transferFrom",
      label: "First transfer",
      choices: [
        [TransferFrom.FIRST_BOUT, "Any bout"],
        [TransferFrom.SECOND_BOUT, "Second bout"],
      ],
      help: "Nobody may transfer in the first bout of a deal.",
      fits: ({ transfer }) => !!transfer,
    },
    {
      field: "showTransfer",
      label: "Showing a trump",
      choices: NO_OR_YES,
      help: "To transfer, it is enough to show the trump of the rank on the table, and you keep it. Each trump can be shown once in a deal.",
      fits: ({ transfer }) => !!transfer,
    },
    {
      field: "cap",
      label: "Most cards in a bout",
      choices: [
        [Cap.SIX, "Six"],
        [Cap.NONE, "No limit"],
      ],
      help: "The limit of six is lifted: a defender may face as many cards as they held.",
    },
    {
      field: "noDraws",
      label: "No draws",
      choices: NO_OR_YES,
      help: "If the last cards all go in one bout, its defender is the fool.",
    },
    {
      field: "nextLead",
      label: "Next deal's lead",
      choices: [
        [NextLead.AFTER_FOOL, "After the fool"],
        [NextLead.AT_FOOL, "At the fool"],
        [NextLead.LOWEST_TRUMP, "Lowest trump"],
      ],
      fits: ({ deals }) => Number(deals) > 1,
    },
  ],
  presets: [
    [{}, "Classic"],
    [{ transfer: true, transferFrom: TransferFrom.SECOND_BOUT }, "Transfer"],
    [{ teams: true }, "Teams"],
    [{ deck: 24 }, "Short"],
    [{ transfer: true, showTransfer: true, cap: Cap.NONE, noDraws: true }, "Wild"],
  ],
  scoreName: "Deals lost",
  score: (score, { deals }) => (Number(deals) > 1 ? `Lost ${score} of ${deals}` : undefined),
  howToPlay: () => [
    "Get rid of your cards. Whoever still holds some at the end is the fool.",
    "The attacker plays one or more cards of one rank. The defender answers each with a higher card of its suit, or with a trump. The card under the stock shows the trump suit.",
    "The others may throw in more cards of any rank that is on the table, up to six in all, and never more than the defender held.",
    "A defender who beats them all attacks next. One who cannot, or will not, takes the whole table and misses that turn.",
    "After each bout everybody draws back up to six cards, while the stock lasts.",
    "At a table with transfers, a defender who has beaten nothing yet may add a card of the same rank, and the next player defends.",
  ],
} satisfies Partial<Game>;
