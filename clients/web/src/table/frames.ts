import {
  type Card,
  type Event,
  type Match,
  timestampMs,
  type Update,
  type View,
} from "@kozyr/client";
import { gameOf } from "../games";
import { scenesOf } from "./scenes";
import { wordsFor } from "./words";

/** One picture of the table. */
export interface Frame {
  update: Update;
  match: Match;
  view?: View;
  /** What has happened since the frame before. */
  events: Event[];
  /** "settled" shows the update's own view. The others are stills on the way to it. */
  kind: "settled" | "played" | "scored";
  /** The cards that have been shown since the table was last swept. */
  shown: Card[];
  /** When the turn's time runs out, by this device's clock. */
  deadline?: number;
}

/**
 * An update's view comes after all that followed from the move, so the card that ends a bout or a
 * trick is never in it. Such an update gets a still of the full table first, and one of the score,
 * unless the next deal's clock would run behind that.
 */
export function framesOf(update: Update, last: Frame | undefined, isLive = false): Frame[] {
  const match = update.match ?? last?.match;
  if (!match) throw new Error("The server sent a table without its match");
  const { events, view } = update;
  const game = gameOf(match);
  const scenes = scenesOf(match, events, wordsFor(match, []));
  const swept = scenes.findIndex(({ sweep }) => sweep !== undefined);
  const shown = [...(last?.shown ?? []), ...scenes.flatMap(({ shown }) => shown ?? [])];
  const settled: Frame = {
    update,
    match,
    view,
    events,
    kind: "settled",
    shown: swept < 0 ? shown : [],
    deadline: isLive ? deadline(update) : undefined,
  };
  if (!last?.view || swept < 0) return [settled];

  const laid = events
    .slice(0, swept)
    .reduce(
      (view, { kind }) => (kind.case === "game" ? game.lay(view, kind.value) : view),
      last.view,
    );
  const still = { update, match: last.match, view: laid, shown };
  const played: Frame = { ...still, kind: "played", events: events.slice(0, swept) };
  const scored = scenes.findIndex(({ summary }) => summary) + 1;
  if (!scored || match.result || settled.deadline)
    return [played, { ...settled, events: events.slice(swept) }];
  return [
    played,
    { ...still, kind: "scored", events: events.slice(swept, scored) },
    { ...settled, events: events.slice(scored) },
  ];
}

/** The device's clock may be wrong, so only the time that is left is taken from the server. */
function deadline({ turn, standInDeadline, serverTime }: Update): number | undefined {
  const due = standInDeadline ?? turn?.deadline;
  return due && serverTime && Date.now() + timestampMs(due) - timestampMs(serverTime);
}
