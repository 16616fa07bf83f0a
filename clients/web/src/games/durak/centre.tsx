import { Pile, PlayingCard } from "../../cards/card";
import { cardName } from "../../cards/suits";
import { Plays } from "../../table/plays";
import { Stock } from "../../table/stock";
import type { CentreProps } from "../game";

export function Centre({ view }: CentreProps) {
  if (view.game.case !== "durak") return null;
  const { table, discardSize, limit } = view.game.value;
  return (
    <>
      <Stock view={view} trumpUnder />
      <Plays class="bout" label="On the table" groups={table.length} width={1.42}>
        {table.map(({ target, card }) => (
          <li
            key={target}
            class="pair"
            aria-label={`${cardName(target)}, ${card ? `beaten by ${cardName(card)}` : "unbeaten"}`}
          >
            <PlayingCard card={target} track={target} />
            {card > 0 && <PlayingCard card={card} track={card} />}
          </li>
        ))}
      </Plays>
      <div class="heap spent">
        <span data-spot="discard">
          <Pile size={discardSize} />
        </span>
        <span class="caption">
          <span>Discards {discardSize}</span>
          {limit > 0 && (
            <span>
              Bout {table.length}/{limit}
            </span>
          )}
        </span>
      </div>
    </>
  );
}
