import type { Match } from "@kozyr/client";
import { faceOf } from "../cards/suits";
import { rulesOf } from "../games";
import type { Words } from "../games/game";
import { t } from "../language";

/** How a match's seats, sides and cards are named to one viewer, in print or aloud. */
export function wordsFor(match: Match, names: string[], you?: number, aloud = false): Words {
  const seat = (seat: number) => ({
    name: seat === you ? t.names.you : (names[seat] ?? ""),
    you: seat === you,
  });
  return {
    seat,
    side: (side) => (rulesOf(match).teams ? t.names.team(side) : seat(side).name),
    cards: (cards) => ({ faces: cards.map(faceOf), aloud }),
  };
}
