import { type Card, suitOf } from "@kozyr/client";
import { PlayingCard } from "../cards/card";
import type { Game } from "../games/game";
import { t } from "../language";
import { drag } from "./drag";

/** By suit: black and red alternate. */
const SUIT_PLACES = [0, 0, 1, 3, 2];
/** On a narrow screen, a larger hand lies in rows. */
const MOST_IN_A_FAN = 11;

/** A hand as a player would hold it: by suit, with the trumps on the right. */
export function sorted(cards: Card[], trump: Card, game: Game): Card[] {
  const place = (card: Card) =>
    (suitOf(card) === suitOf(trump) ? 4 : (SUIT_PLACES[suitOf(card)] ?? 0)) * 16 + game.order(card);
  return cards.toSorted((a, b) => place(a) - place(b));
}

export interface Choosing {
  playable: Set<Card>;
  beating: Card[];
  selected: Card[];
  toggle(card: Card): void;
  /** The card was dragged onto the table. True means that it is being played. */
  drop(card: Card): boolean;
}

interface Props {
  seat: number;
  /** A spectator sees only backs. */
  cards: (Card | undefined)[];
  /** Absent for a viewer who is not playing. */
  choosing?: Choosing;
  marked?: Card[];
}

export function Hand({ seat, cards, choosing, marked }: Props) {
  const step = Math.min(4, 26 / cards.length);
  return (
    <ul
      class={`hand ${cards.length > MOST_IN_A_FAN ? "crowded" : ""} ${choosing?.playable.size ? "choosing" : ""}`}
      data-spot={seat}
      aria-label={choosing ? t.table.yourHand : t.table.hand}
    >
      {cards.map((card, index) => (
        <li
          key={card ?? `back-${index}`}
          style={{ "--turn": (index - (cards.length - 1) / 2) * step }}
        >
          {card && choosing ? (
            <Held card={card} choosing={choosing} />
          ) : (
            <span class="held" data-track={card}>
              <PlayingCard card={card} marked={!!card && marked?.includes(card)} />
            </span>
          )}
        </li>
      ))}
    </ul>
  );
}

function Held({ card, choosing }: { card: Card; choosing: Choosing }) {
  const playable = choosing.playable.has(card);
  const beating = choosing.beating.includes(card);
  return (
    <button
      type="button"
      class={`held ${playable ? "playable" : ""} ${beating ? "beating" : ""}`}
      data-track={card}
      aria-pressed={choosing.selected.includes(card)}
      onClick={() => choosing.toggle(card)}
      onPointerDown={(press) => drag(press, () => choosing.drop(card))}
    >
      <PlayingCard card={card} />
      <span class="unseen">
        {playable && t.table.playable} {beating && t.table.canBeat}
      </span>
    </button>
  );
}
