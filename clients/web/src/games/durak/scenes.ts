import { create, DurakPairSchema, type GameEvent, type View } from "@kozyr/client";
import { t } from "../../language";
import { flight, type Scene, type SceneWords, without } from "../game";

const { events } = t.durak;

export function scene(event: GameEvent, words: SceneWords, view?: View): Scene {
  if (event.kind.case !== "durak") return {};
  const { case: kind, value } = event.kind.value.kind;
  if (kind === "transferred" && value.shown) {
    return {
      says: events.showed(words.mover(value.seat), words.cards([value.shown])),
      shown: value.shown,
    };
  }
  const first = view?.game.case === "durak" && view.game.value.table[0]?.target;
  const isThrowIn = kind === "attacked" && !value.cards.some((card) => card === first);
  switch (kind) {
    case "attacked":
    case "transferred":
      return {
        says: events[isThrowIn ? "threwIn" : kind](
          words.mover(value.seat),
          words.cards(value.cards),
        ),
        flights: [flight(value.cards, value.cards.length, value.seat, "table")],
      };
    case "beat":
      return {
        says: events.beat(
          words.mover(value.seat),
          words.cards([value.target]),
          words.cards([value.card]),
        ),
        flights: [flight([value.card], 1, value.seat, "table")],
      };
    case "took":
    case "passed":
      return { says: events[kind](words.mover(value.seat)) };
    case "pickedUp":
      return {
        says: events.pickedUp(words.seat(value.seat), value.cards.length),
        sweep: value.seat,
      };
    case "beatenOff":
      return { says: events.beatenOff, sweep: "discard" };
    case "drew":
      return { flights: [flight(value.cards, value.count, "stock", value.seat)] };
    case "wentOut":
      return { says: events.wentOut(words.seat(value.seat)) };
    case "dealEnded":
      return {
        summary: [value.fool === undefined ? t.outcome.draw : events.fool(words.side(value.fool))],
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
