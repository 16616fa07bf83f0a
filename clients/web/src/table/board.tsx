import { type Card, cardText, type Match } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { cardName } from "../cards/suits";
import { gameOf } from "../games";
import type { Words } from "../games/game";
import { useSeatNames } from "../names";
import { listed } from "../ui/text";
import type { Frame } from "./frames";
import { type Choosing, Hand, sorted } from "./hand";
import { Motion } from "./motion";
import { Outcome } from "./outcome";
import { scenesOf } from "./scenes";
import { Holding, Plate } from "./seat";

interface Props {
  frame: Frame;
  /** The viewer's own seat, which is called "You". */
  you?: number;
  present?: string[];
  choosing?: Choosing;
  /** What stands between the table and the hand: the prompt, and the buttons. */
  children?: ComponentChildren;
  /** What is offered under the result. */
  afterMatch?: ComponentChildren;
}

/** The table, as one frame shows it. The live match and the replay both draw it. */
export function Board({ frame, you, present, choosing, children, afterMatch }: Props) {
  const { match, view, update } = frame;
  const names = useSeatNames(match);
  if (!view) return null;
  const game = gameOf(match);
  const near = update.seat ?? 0;
  const seats = view.handSizes.length;
  const words = wordsFor(match, names, you, view.scores.length, cardText);
  const spoken = wordsFor(match, names, you, view.scores.length, cardName);
  const scenes = scenesOf(match, frame.events, words);
  const summary = scenes.flatMap((scene) => scene.summary ?? []);
  const aloud = scenesOf(match, frame.events, spoken);
  const handOf = (seat: number) => {
    const cards = view.openHands[seat]?.cards ?? (seat === update.seat ? view.hand : undefined);
    return cards && sorted(cards, view.trump, game);
  };
  const plate = (seat: number) => (
    <Plate frame={frame} seat={seat} name={names[seat] ?? ""} present={present} />
  );
  const others = Array.from({ length: seats - 1 }, (_, index) => (near + 1 + index) % seats);
  return (
    <Motion frame={frame} scenes={scenes}>
      <ul class={`others ${seats > 6 ? "many" : ""}`} aria-label="The other players, clockwise">
        {others.map((seat, index) => (
          <li
            key={seat}
            style={{ "--out": ((2 * index + 2 - seats) / Math.max(4, seats - 2)) ** 2 }}
          >
            {plate(seat)}
            <Holding seat={seat} size={view.handSizes[seat] ?? 0} cards={handOf(seat)} />
          </li>
        ))}
      </ul>
      <div class="centre">
        <game.Centre view={view} words={words} near={near} />
      </div>
      <p class="story" aria-hidden="true">
        {scenes.map((scene) => scene.says).join(" ")}
      </p>
      <p class="unseen" role="log">
        {aloud.flatMap((scene) => [scene.says, ...(scene.summary ?? [])]).join(" ")}
      </p>
      <div class="controls">{children}</div>
      <div class="near">
        {plate(near)}
        <Hand
          seat={near}
          cards={handOf(near) ?? Array.from({ length: view.handSizes[near] ?? 0 })}
          choosing={choosing}
        />
      </div>
      {frame.kind === "scored" && (
        <section class="notice">
          <h2>Deal {view.deal + 1}</h2>
          {summary.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </section>
      )}
      {match.result && (
        <Outcome match={match} names={names} you={you} lastDeal={summary}>
          {afterMatch}
        </Outcome>
      )}
    </Motion>
  );
}

export function wordsFor(
  match: Match,
  names: string[],
  you: number | undefined,
  sides: number,
  say: (card: Card) => string,
): Words {
  const seat = (seat: number) => (seat === you ? "You" : (names[seat] ?? ""));
  return {
    seat,
    owner: (other) => (other === you ? "Your" : `${seat(other)}’s`),
    side: (side) => (sides < match.seats.length ? `Team ${"AB"[side]}` : seat(side)),
    cards: (cards) => listed(cards.map(say)),
  };
}
