import { Pile, PlayingCard } from "../../cards/card";
import { cardName, faceOf } from "../../cards/suits";
import { t } from "../../language";
import { Plays } from "../../table/plays";
import { Stock } from "../../table/stock";
import type { CentreProps } from "../game";

export function Centre({ view, shown }: CentreProps) {
  if (view.game.case !== "durak") return null;
  const { table, discardSize, limit } = view.game.value;
  return (
    <>
      <Stock view={view} trumpUnder />
      <Plays class="bout" label={t.durak.onTable} groups={table.length + shown.length} width={1.42}>
        {table.map(({ target, card }) => (
          <li
            key={target}
            class="pair"
            aria-label={`${cardName(target)}, ${card ? t.durak.beatenBy({ faces: [faceOf(card)], aloud: true }) : t.durak.unbeaten}`}
          >
            <PlayingCard card={target} track={target} />
            {card > 0 && <PlayingCard card={card} track={card} />}
          </li>
        ))}
        {shown.map((card) => (
          <li key={card} class="pair shown" aria-label={`${cardName(card)}, ${t.durak.shown}`}>
            <PlayingCard card={card} />
            <span class="caption">{t.durak.shown}</span>
          </li>
        ))}
      </Plays>
      <div class="heap spent">
        <span data-spot="discard">
          <Pile size={discardSize} />
        </span>
        <span class="caption">
          <span>
            {t.durak.discards} {discardSize}
          </span>
          {limit > 0 && (
            <span>
              {t.durak.bout} {table.length}/{limit}
            </span>
          )}
        </span>
      </div>
    </>
  );
}
