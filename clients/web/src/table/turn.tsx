import type { Card, Move } from "@kozyr/client";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { isEmbedded } from "../device/embedding";
import { gameOf } from "../games";
import type { Offer } from "../games/game";
import { useKeys } from "../ui/hooks";
import { useChoice } from "./choice";
import type { Frame } from "./frames";
import type { Choosing } from "./hand";

interface Props {
  frame: Frame;
  /** What the player may do now. */
  moves: Move[];
  /** Whether the others wait for them. */
  myTurn: boolean;
  onMove(move: Move): void;
  onPick(): void;
}

/** Turns clicks, drags and keys into moves, for a live match and for a lesson. */
export function useTurn({ frame, moves, myTurn, onMove, onPick }: Props) {
  const { match, update } = frame;
  const choice = useChoice(frame, moves);
  const play = (move: Move) => {
    choice.select([]);
    onMove(move);
  };
  useEffect(() => {
    if (frame.kind === "played") choice.select([]);
  }, [frame]);

  const beating = (update.legal && gameOf(match).beating?.(update.legal)) ?? [];
  const choosing: Choosing = {
    selected: choice.selected,
    playable: choice.playable,
    beating: beating.filter((card) => choice.playable.has(card)),
    toggle(card) {
      onPick();
      choice.toggle(card);
    },
    drop(card) {
      const cards = choice.selected.includes(card) ? choice.selected : [card];
      const [only, another] = choice.offersFor(cards);
      if (only && !another) play(only.move);
      else choice.select(cards);
      return !!only && !another;
    },
  };

  useKeys((key, target) => {
    if (key === "ArrowLeft" || key === "ArrowRight") return stepFocus(key === "ArrowLeft" ? -1 : 1);
    if (key === "Escape") choice.select([]);
    if (moves.length === 0) return false;
    let offer = choice.bare.find(({ shortcut }) => shortcut === key.toLowerCase());
    if (key === "Enter" && target.matches(".held")) {
      const focused: Card = Number(target.getAttribute("data-track"));
      const cards = choice.selected.length > 0 ? choice.selected : [focused];
      const [only, another] = choice.offersFor(cards);
      if (another) {
        choice.select(cards);
        setTimeout(() => document.querySelector<HTMLElement>(".moves button")?.focus());
        return true;
      }
      offer = only ?? choice.attempt;
    }
    if (offer) play(offer.move);
    return !!offer;
  });
  useLayoutEffect(() => {
    // The card or button that had the focus has gone with the last move. In a frame, the player
    // may be typing in the page around it.
    const isAdrift = document.activeElement === document.body;
    if (myTurn && isAdrift && (!isEmbedded || document.hasFocus())) stepFocus(1);
  }, [myTurn, update]);

  const button = ({ label, move, shortcut }: Offer, style: string) => (
    <button
      key={label}
      type="button"
      class={style}
      aria-keyshortcuts={shortcut}
      onClick={() => play(move)}
    >
      {label}
      {shortcut && (
        <span class="key" aria-hidden="true">
          {shortcut.toUpperCase()}
        </span>
      )}
    </button>
  );
  const buttons = [
    ...choice.offers.map((offer) => button(offer, "primary")),
    ...(choice.attempt ? [button(choice.attempt, "doubtful")] : []),
    ...choice.bare.map((offer) => button(offer, choice.playable.size > 0 ? "" : "primary")),
  ];
  return { choice, choosing, buttons };
}

/** Moves the focus along the hand. From outside it, the focus goes to what can be played. */
function stepFocus(step: number): boolean {
  const cards = [...document.querySelectorAll<HTMLElement>("button.held")];
  const index = cards.indexOf(document.activeElement as HTMLElement);
  const first = (selector: string) => document.querySelector<HTMLElement>(selector);
  const next =
    index < 0
      ? (first(".held.playable") ?? first(".moves button") ?? cards[0])
      : cards.at((index + step) % cards.length);
  next?.focus({ preventScroll: true });
  return !!next;
}
