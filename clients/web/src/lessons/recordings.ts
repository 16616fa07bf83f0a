/** The records beside this file, as the server showed them to seat 0. `make lessons` renews them. */
import { fromJson, type Move, MoveSchema, type Update, UpdateSchema } from "@kozyr/client";
import type { BuiltInGame } from "../games/game";
import durak from "./durak.json";
import kozel from "./kozel.json";

/** What the learner sees up to their next move, and that move. The last step has none. */
export interface Step {
  updates: Update[];
  move?: Move;
}

export function stepsOf({ name }: BuiltInGame): Step[] {
  const recorded: { updates: unknown[]; move?: unknown }[] = { durak, kozel }[name];
  return recorded.map(({ updates, move }) => ({
    updates: updates.map((update) => fromJson(UpdateSchema, update as never)),
    move: move ? fromJson(MoveSchema, move as never) : undefined,
  }));
}
