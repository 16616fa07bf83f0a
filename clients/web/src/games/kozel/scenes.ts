import type { GameEvent, KozelPlay, View } from "@kozyr/client";
import { count } from "../../ui/text";
import { flight, type Scene, type SceneWords, without } from "../game";

export function tracksOf({ seat, count, cards }: KozelPlay): string[] {
  return Array.from({ length: count }, (_, i) => String(cards[i] ?? `hidden-${seat}-${i}`));
}

export function scene(event: GameEvent, words: SceneWords): Scene {
  if (event.kind.case !== "kozel") return {};
  const { case: kind, value } = event.kind.value.kind;
  switch (kind) {
    case "trickBegan":
      return value.hammer ? { says: `${words.seat(value.leader)} showed the hammer.` } : {};
    case "led":
    case "beat":
    case "discarded": {
      const cards = value.cards.length ? words.cards(value.cards) : count(value.count, "card");
      return {
        says: `${words.mover(value.seat)} ${kind === "beat" ? "beat with" : kind} ${cards}.`,
        flights: [{ tracks: tracksOf(value), from: value.seat, to: "table" }],
      };
    }
    case "trickWon":
      return { says: `${words.seat(value.seat)} won the trick.`, sweep: value.seat };
    case "drew":
      return {
        flights: value.cards.map(({ cards }, seat) => flight(cards, value.count, "stock", seat)),
      };
    case "dealScored":
      return {
        summary: value.points.map((points, side) => {
          const penalty = value.penalties[side];
          return `${words.side(side)}: ${count(points, "point")}, ${penalty ? `penalty ${penalty}` : "no penalty"}`;
        }),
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
