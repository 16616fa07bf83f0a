import {
  Card,
  KozelRules_Hammer as Hammer,
  KozelRules_Leads as Leads,
  KozelRules_SixFor as SixFor,
  KozelRules_Tie as Tie,
} from "@kozyr/client";
import { type Game, NO_OR_YES } from "../game";

export const about = {
  name: "kozel",
  title: "Kozel",
  tagline: "Win the tricks that hold the points. Twelve penalties make you the goat.",
  loser: "goat",
  emblem: [Card.CARD_QC, Card.CARD_TH, Card.CARD_KH],
  mostSeats: 9,
  options: [
    {
      field: "teams",
      label: "Teams",
      choices: NO_OR_YES,
    },
    {
      field: "penaltyLimit",
      label: "Penalty limit",
      choices: [12, 2, 4, 6, 24].map((limit) => [limit, String(limit)]),
    },
    {
      field: "hammer",
      label: "Hammer",
      choices: [
        [Hammer.FIRST_TRICK, "First trick"],
        [Hammer.ANY_TRICK, "Any trick"],
        [Hammer.OFF, "Off"],
      ],
    },
    {
      field: "sixFor",
      label: "Six penalties for",
      choices: [
        [SixFor.NO_POINTS, "No points"],
        [SixFor.NO_TRICKS, "No tricks"],
      ],
    },
    {
      field: "tie",
      label: "After a tie",
      choices: [
        [Tie.NOTHING, "Nothing"],
        [Tie.DOUBLE, "Double penalties"],
      ],
    },
    {
      field: "molodka",
      label: "Molodka",
      choices: NO_OR_YES,
      help: "If nobody has four trumps, four cards of any one suit take the lead as a hammer does.",
      fits: ({ hammer }) => hammer !== Hammer.OFF,
    },
    {
      field: "leads",
      label: "Leads",
      choices: [
        [Leads.SUIT, "One suit"],
        [Leads.SUIT_OR_RANK, "Suit or rank"],
      ],
      help: "Cards of one rank may also be led together.",
    },
    {
      field: "shokha",
      label: "Shokha",
      choices: NO_OR_YES,
      help: "The six of spades beats every card, and nothing beats it. It may be led along with cards of any one suit.",
    },
  ],
  presets: [
    [{}, "Classic"],
    [{ teams: true }, "Teams"],
    [{ penaltyLimit: 4 }, "Short"],
    [{ hammer: Hammer.ANY_TRICK, molodka: true, leads: Leads.SUIT_OR_RANK, shokha: true }, "Wild"],
  ],
  scoreName: "Penalties",
  score: (score, { penaltyLimit }) => `Penalties ${score}/${penaltyLimit}`,
  howToPlay: ({ penaltyLimit }) => [
    "Win points in tricks. An ace is worth 11, a ten 10, a king 4, a queen 3 and a jack 2. The ten ranks just below the ace.",
    "The leader plays one to four cards of one suit. Everybody else answers with as many cards.",
    "To beat, cover every one of the best cards with a higher card of its suit, or with a trump. Cards that can do so have a blue edge. Otherwise discard any cards, face down.",
    "Whoever beat last wins the trick, discards and all, and leads the next. Everybody draws back up to four.",
    "Four trumps in one hand are the hammer, which takes the first lead.",
    `After a deal, all but the side with the most points take penalties: 2, or 4 with 30 points or fewer, or 6 with none. Reach ${penaltyLimit || 12} and you are the goat.`,
  ],
} satisfies Partial<Game>;
