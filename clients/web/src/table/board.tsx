import type { Card, PlayedMatch } from "@kozyr/client";
import type { ComponentChildren } from "preact";
import { gameOf } from "../games";
import { t } from "../language";
import type { Frame } from "./frames";
import { type Choosing, Hand, sorted } from "./hand";
import { Motion } from "./motion";
import { Outcome } from "./outcome";
import { scenesOf } from "./scenes";
import { Holding, Plate } from "./seat";
import { wordsFor } from "./words";

interface Props {
  frame: Frame;
  /** By seat. */
  names: string[];
  /** The viewer's own seat, which is called "You". */
  you?: number;
  present?: string[];
  /** What each seat has just said. */
  bubbles?: (string | undefined)[];
  choosing?: Choosing;
  /** Cards to point out, wherever they are held. */
  marked?: Card[];
  /** What stands between the table and the hand: the prompt, and the buttons. */
  children?: ComponentChildren;
  /** What is offered under the result. */
  afterMatch?: ComponentChildren;
  /** How the match counted for the viewer. The result waits while this is "pending". */
  played?: PlayedMatch | "pending";
}

/** The table, as one frame shows it. The live match and the replay both draw it. */
export function Board(props: Props) {
  const { frame, names, you, present, bubbles, choosing, marked, children, afterMatch } = props;
  const { played } = props;
  const { match, view, update } = frame;
  if (!view) return null;
  const game = gameOf(match);
  const near = update.seat ?? 0;
  const seats = view.handSizes.length;
  const words = wordsFor(match, names, you);
  const spoken = wordsFor(match, names, you, true);
  const scenes = scenesOf(match, frame.events, words, view);
  const summary = scenes.flatMap((scene) => scene.summary ?? []);
  const aloud = scenesOf(match, frame.events, spoken, view);
  const handOf = (seat: number) => {
    const cards = view.openHands[seat]?.cards ?? (seat === update.seat ? view.hand : undefined);
    return cards && sorted(cards, view.trump, game);
  };
  const plate = (seat: number) => (
    <Plate
      frame={frame}
      seat={seat}
      name={names[seat] ?? ""}
      present={present}
      says={bubbles?.[seat]}
    />
  );
  const others = Array.from({ length: seats - 1 }, (_, index) => (near + 1 + index) % seats);
  return (
    <Motion frame={frame} scenes={scenes}>
      <ul class={`others ${seats > 6 ? "many" : ""}`} aria-label={t.table.others}>
        {others.map((seat, index) => (
          <li
            key={seat}
            style={{ "--out": ((2 * index + 2 - seats) / Math.max(4, seats - 2)) ** 2 }}
          >
            {plate(seat)}
            <Holding
              seat={seat}
              size={view.handSizes[seat] ?? 0}
              cards={handOf(seat)}
              marked={marked}
            />
          </li>
        ))}
      </ul>
      <div class="centre">
        <game.Centre view={view} words={words} near={near} shown={frame.shown} />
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
          marked={marked}
        />
      </div>
      {frame.kind === "scored" && (
        <section class="notice">
          <h2>{t.table.deal(view.deal + 1)}</h2>
          {summary.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </section>
      )}
      {match.result && played !== "pending" && (
        <Outcome match={match} names={names} you={you} played={played} lastDeal={summary}>
          {afterMatch}
        </Outcome>
      )}
    </Motion>
  );
}
