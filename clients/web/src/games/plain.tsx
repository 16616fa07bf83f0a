import { type Move, rankOf } from "@kozyr/client";
import { PlayingCard } from "../cards/card";
import { cardSign } from "../cards/suits";
import { t } from "../language";
import { Plays } from "../table/plays";
import { Stock } from "../table/stock";
import { type CentreProps, flight, type Game } from "./game";

const plainOf = ({ kind }: Move) => (kind.case === "plain" ? kind.value : undefined);

/** A name in code, such as "high_card", as words. */
export const inWords = (name: string) => name.replaceAll("_", " ");
const asTitle = (name: string) => inWords(name.charAt(0).toUpperCase() + name.slice(1));

/** A game that is installed beside Kozyr. Its own words are the names in its code. */
export function plain(name: string): Game {
  return {
    name,
    isPlain: true,
    title: asTitle(name),
    texts: t.plain,
    seatCounts: () => [2, 3, 4, 5, 6, 7, 8, 9],
    options: [],
    presets: [],
    howToPlay: () => t.plain.howToPlay,
    score: t.plain.score,
    Centre,
    order: rankOf,
    role: () => undefined,
    prompt: (_, { game }) =>
      game.case === "plain"
        ? [...new Set(game.value.families.map(({ verb }) => inWords(verb)))].join(", ")
        : "",
    cardsOf: (move) => plainOf(move)?.cards ?? [],
    offer(move, { hand }) {
      const { verb = "", cards = [] } = plainOf(move) ?? {};
      const unheld = cards.filter((card) => !hand.includes(card));
      return { move, label: [asTitle(verb), ...unheld.map(cardSign)].join(" ") };
    },
    scene({ kind }, words) {
      if (kind.case !== "plain") return {};
      const { seat, cards, kind: happened } = kind.value;
      return {
        says: t.plain.event(words.seat(seat), inWords(happened), words.cards(cards)),
        flights: [flight(cards, cards.length, seat, "table")],
      };
    },
    lay: (view) => view,
  };
}

function Centre({ view }: CentreProps) {
  const table = view.game.case === "plain" ? view.game.value.table : [];
  return (
    <>
      <Stock view={view} />
      <Plays class="bout" label={t.durak.onTable} groups={table.length} width={1.42}>
        {table.map((card) => (
          <li key={card} class="pair">
            <PlayingCard card={card} track={card} />
          </li>
        ))}
      </Plays>
    </>
  );
}
