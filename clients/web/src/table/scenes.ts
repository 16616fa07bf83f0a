import type { Event, Match, View } from "@kozyr/client";
import { gameOf } from "../games";
import { flight, type Game, type Scene, type SceneWords, type Words } from "../games/game";
import { t } from "../language";
import { contained } from "../ui/text";

/** A scene for each event of one version. */
export function scenesOf(match: Match, events: Event[], words: Words, view?: View): Scene[] {
  const has = (name: string) => events.some(({ kind }) => kind.case === name);
  // The rules know a forfeit as a resignation, though the player did not choose it.
  const gaveUp = has("timedOut") || has("playerEjected") ? "forfeited" : "resigned";
  const mover = (seat: number) => {
    const player = words.seat(seat);
    if (has("timedOut")) return { name: t.names.clockOf(player), you: false };
    const byBot = match.seats[seat]?.standIn && !has("playerReturned");
    return byBot ? { name: t.names.botOf(player), you: false } : player;
  };
  return events.map((event) => sceneOf(gameOf(match), event, { ...words, mover }, gaveUp, view));
}

function sceneOf(
  game: Game,
  { kind }: Event,
  words: SceneWords,
  gaveUp: "forfeited" | "resigned",
  view: View | undefined,
): Scene {
  switch (kind.case) {
    case "timedOut":
    case "botTookOver":
    case "playerReturned":
    case "playerQuit":
      return { says: t.events[kind.case](words.seat(kind.value.seat)) };
    case "playerEjected":
      return { says: withReason(t.events.playerEjected(words.seat(kind.value.seat)), kind.value) };
    case "voided":
      return { says: withReason(`${t.outcome.voided}.`, kind.value) };
    case "game":
      break;
    default:
      return {};
  }
  const event = kind.value.kind;
  if (event.case === "resigned") return { says: t.events[gaveUp](words.seat(event.value.seat)) };
  if (event.case !== "dealt") return game.scene(kind.value, words, view);
  const { dealer = 0, hands = [] } = event.value.deal ?? {};
  return {
    says: t.events.dealt(words.seat(dealer)),
    flights: hands.map(({ cards }, seat) => flight(cards, cards.length || 3, "stock", seat)),
  };
}

function withReason(sentence: string, { reason }: { reason: string }): string {
  return reason ? `${sentence} ${t.outcome.reason(contained(reason))}` : sentence;
}
