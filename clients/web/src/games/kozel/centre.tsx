import { rankOf } from "@kozyr/client";
import { Pile, PlayingCard } from "../../cards/card";
import { t } from "../../language";
import { Plays } from "../../table/plays";
import { Stock } from "../../table/stock";
import type { CentreProps } from "../game";
import { tracksOf } from "./scenes";

const POINTS: Record<number, number> = { 14: 11, 10: 10, 13: 4, 12: 3, 11: 2 };

export function Centre({ view, words, near }: CentreProps) {
  if (view.game.case !== "kozel") return null;
  const { trick, pileSizes, doubled } = view.game.value;
  const best = trick.findLast((play) => !play.faceDown);
  const openCards = view.openHands.length > 0;
  const won = pileSizes[near % pileSizes.length] ?? 0;
  const points = trick
    .flatMap(({ cards }) => cards)
    .reduce((sum, card) => sum + (POINTS[rankOf(card)] ?? 0), 0);
  const isAllSeen = trick.every(({ cards, count }) => cards.length === count);
  const width = 1.3 + 0.32 * ((best?.count ?? 1) - 1);
  return (
    <>
      <Stock view={view} />
      <Plays class="trick" label={t.kozel.trick} groups={trick.length} width={width}>
        {trick.map((play) => (
          <li key={play.seat} class={play === best ? "best" : play.faceDown ? "discarded" : ""}>
            <span class="spread">
              {tracksOf(play).map((track, index) => (
                <PlayingCard
                  key={track}
                  card={play.faceDown && !openCards ? undefined : play.cards[index]}
                  track={track}
                />
              ))}
            </span>
            <span class="caption">
              {words.seat(play.seat).name}
              <span class="unseen">
                {play === best && `, ${t.kozel.best}`}
                {play.faceDown && `, ${t.kozel.faceDown(play.count)}`}
              </span>
            </span>
          </li>
        ))}
      </Plays>
      <div class="heap spent">
        <Pile size={won} />
        <span class="caption">
          <span>{t.kozel.won(won)}</span>
          {trick.length > 0 && <strong>{t.kozel.trickPoints(points, isAllSeen)}</strong>}
          {doubled && <span>{t.kozel.doubled}</span>}
        </span>
      </div>
    </>
  );
}
