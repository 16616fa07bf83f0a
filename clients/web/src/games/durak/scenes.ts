import { create, DurakPairSchema, type GameEvent, type View } from "@kozyr/client";
import { count } from "../../ui/text";
import { flight, type Scene, type SceneWords, without } from "../game";

export function scene(event: GameEvent, words: SceneWords): Scene {
  if (event.kind.case !== "durak") return {};
  const { case: kind, value } = event.kind.value.kind;
  if (kind === "transferred" && value.shown) {
    return {
      says: `${words.mover(value.seat)} transferred by showing ${words.cards([value.shown])}.`,
    };
  }
  switch (kind) {
    case "attacked":
    case "transferred":
      return {
        says: `${words.mover(value.seat)} ${kind} with ${words.cards(value.cards)}.`,
        flights: [flight(value.cards, value.cards.length, value.seat, "table")],
      };
    case "beat":
      return {
        says: `${words.mover(value.seat)} beat ${words.cards([value.target])} with ${words.cards([value.card])}.`,
        flights: [flight([value.card], 1, value.seat, "table")],
      };
    case "took":
      return { says: `${words.mover(value.seat)} chose to take.` };
    case "passed":
      return { says: `${words.mover(value.seat)} passed.` };
    case "pickedUp":
      return {
        says: `${words.seat(value.seat)} picked up ${count(value.cards.length, "card")}.`,
        sweep: value.seat,
      };
    case "beatenOff":
      return { says: "The attack was beaten off.", sweep: "discard" };
    case "drew":
      return { flights: [flight(value.cards, value.count, "stock", value.seat)] };
    case "wentOut":
      return { says: `${words.seat(value.seat)} went out.` };
    case "dealEnded":
      return {
        summary: [value.fool === undefined ? "A draw" : `The fool: ${words.side(value.fool)}`],
      };
    default:
      return {};
  }
}

export function lay(view: View, event: GameEvent): View {
  if (event.kind.case !== "durak" || view.game.case !== "durak") return view;
  const bout = view.game.value;
  const showing = (rest: View, change: Partial<typeof bout>): View => ({
    ...rest,
    game: { case: "durak", value: { ...bout, ...change } },
  });
  const { case: kind, value } = event.kind.value.kind;
  switch (kind) {
    case "attacked":
    case "transferred": {
      const added = value.cards.map((target) => create(DurakPairSchema, { target }));
      return showing(without(view, value.seat, value.cards), { table: [...bout.table, ...added] });
    }
    case "beat": {
      const { seat, target, card } = value;
      const table = bout.table.map((pair) => (pair.target === target ? { ...pair, card } : pair));
      return showing(without(view, seat, [card]), { table });
    }
    case "took":
      return showing(view, { taking: true });
    case "passed":
      return showing(view, { passed: [...bout.passed, value.seat] });
    default:
      return view;
  }
}
