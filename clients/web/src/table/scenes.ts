import type { Event, Match } from "@kozyr/client";
import { gameOf } from "../games";
import { flight, type Game, type Scene, type SceneWords, type Words } from "../games/game";

const AT_SEAT = {
  timedOut: "ran out of time",
  botTookOver: "handed over to a bot",
  playerReturned: "came back",
  playerQuit: "quit, and a bot plays on",
  playerEjected: "got ejected",
};

/** A scene for each event of one version. */
export function scenesOf(match: Match, events: Event[], words: Words): Scene[] {
  const has = (name: string) => events.some(({ kind }) => kind.case === name);
  // The rules know a forfeit as a resignation, though the player did not choose it.
  const gaveUp = has("timedOut") || has("playerEjected") ? "forfeited" : "resigned";
  const mover = (seat: number) => {
    if (has("timedOut")) return `${words.owner(seat)} clock`;
    const byBot = match.seats[seat]?.standIn && !has("playerReturned");
    return byBot ? `${words.owner(seat)} bot` : words.seat(seat);
  };
  return events.map((event) => sceneOf(gameOf(match), event, { ...words, mover }, gaveUp));
}

function sceneOf(game: Game, { kind }: Event, words: SceneWords, gaveUp: string): Scene {
  switch (kind.case) {
    case "timedOut":
    case "botTookOver":
    case "playerReturned":
    case "playerQuit":
    case "playerEjected":
      return { says: `${words.seat(kind.value.seat)} ${AT_SEAT[kind.case]}.` };
    case "game":
      break;
    default:
      return {};
  }
  const event = kind.value.kind;
  if (event.case === "resigned") return { says: `${words.seat(event.value.seat)} ${gaveUp}.` };
  if (event.case !== "dealt") return game.scene(kind.value, words);
  const { dealer = 0, hands = [] } = event.value.deal ?? {};
  return {
    says: `${words.seat(dealer)} dealt.`,
    flights: hands.map(({ cards }, seat) => flight(cards, cards.length || 3, "stock", seat)),
  };
}
