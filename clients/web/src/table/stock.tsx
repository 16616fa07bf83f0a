import type { View } from "@kozyr/client";
import { Pile, PlayingCard } from "../cards/card";
import { Suit, suitName } from "../cards/suits";
import { t } from "../language";

/** The stock, with the trump card lying under it or shown beside it. */
export function Stock({ view, trumpUnder = false }: { view: View; trumpUnder?: boolean }) {
  const { trump, stockSize } = view;
  return (
    <div class="heap stock">
      <span class={trumpUnder ? "under" : "beside"} data-spot="stock">
        {stockSize > 0 ? (
          <>
            {trump > 0 && (
              <span class="trump">
                <PlayingCard card={trump} track={trumpUnder ? trump : undefined} />
              </span>
            )}
            <Pile size={stockSize - Number(trumpUnder)} />
          </>
        ) : (
          <span class="pile">{trump > 0 && <Suit card={trump} />}</span>
        )}
      </span>
      <span class="caption">
        <span>
          {t.table.stock} {stockSize}
        </span>
        {trump > 0 && (
          <span>
            {t.table.trump} <Suit card={trump} />
            <span class="unseen">{suitName(trump)}</span>
          </span>
        )}
      </span>
    </div>
  );
}
