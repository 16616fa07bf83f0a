import type { GameEvent, KozelPlay, View } from "@kozyr/client";
import { t } from "../../language";
import { flight, type Scene, type SceneWords, without } from "../game";

const { events } = t.kozel;

export function tracksOf({ seat, count, cards }: KozelPlay): string[] {
  return Array.from({ length: count }, (_, i) => String(cards[i] ?? `hidden-${seat}-${i}`));
}

export function scene(event: GameEvent, words: SceneWords): Scene {
  if (event.kind.case !== "kozel") return {};
  const { case: kind, value } = event.kind.value.kind;
  switch (kind) {
    case "trickBegan":
      return value.hammer ? { says: events.hammer(words.seat(value.leader)) } : {};
    case "led":
    case "beat":
    case "discarded": {
      const who = words.mover(value.seat);
      return {
        says: value.cards.length
          ? events[kind](who, words.cards(value.cards))
          : events.discardedUnseen(who, value.count),
        flights: [{ tracks: tracksOf(value), from: value.seat, to: "table" }],
      };
    }
    case "trickWon":
      return { says: events.trickWon(words.seat(value.seat)), sweep: value.seat };
    case "drew":
      return {
        flights: value.cards.map(({ cards }, seat) => flight(cards, value.count, "stock", seat)),
      };
    case "dealScored":
      return {
        summary: value.points.map((points, side) =>
          events.scored(words.side(side), points, value.penalties[side] ?? 0),
        ),
      };
    default:
      return {};
  }
}

export function lay(view: View, event: GameEvent): View {
  if (event.kind.case !== "kozel" || view.game.case !== "kozel") return view;
  const { case: kind, value: play } = event.kind.value.kind;
  if (kind !== "led" && kind !== "beat" && kind !== "discarded") return view;
  const value = { ...view.game.value, trick: [...view.game.value.trick, play] };
  return { ...without(view, play.seat, play.cards, play.count), game: { case: "kozel", value } };
}
