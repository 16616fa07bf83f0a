import {
  type Card,
  equals,
  MoveReview_Mark as Mark,
  type MoveReview,
  MoveSchema,
  type Review,
} from "@kozyr/client";
import { useState } from "preact/hooks";
import { gameOf } from "../games";
import { useSession } from "../session";
import type { Playback } from "../table/playback";
import { useLoaded } from "../ui/hooks";

/** The marks, mildest first, each with its key in the texts and its class in the styles. */
export const MARKS = new Map<Mark, "inaccuracy" | "mistake" | "blunder">([
  [Mark.INACCURACY, "inaccuracy"],
  [Mark.MISTAKE, "mistake"],
  [Mark.BLUNDER, "blunder"],
]);

export interface Reviewing {
  review?: Review;
  progress?: { done: number; total: number };
  error?: string;
  retry(): void;
  /** The move that is about to be made on the table that is shown. */
  next?: MoveReview;
  /** Set if the expert would make another move there: the cards that it would play. */
  betterCards?: Card[];
  /** Shows the table on which a move was chosen. */
  show(move: MoveReview): void;
}

/** Asks for the review once it is wanted, and ties it to the place in the replay. */
export function useReview({ match, frames, frame, setStep }: Playback, wanted: boolean): Reviewing {
  const { client } = useSession();
  const [attempt, setAttempt] = useState(0);
  const [progress, setProgress] = useState<Reviewing["progress"]>();
  const onProgress = (done: number, total: number) => setProgress({ done, total });
  const { value: review, error } = useLoaded(
    async (signal) => (wanted ? client.review(match.matchId, { signal, onProgress }) : undefined),
    [wanted, attempt],
  );
  const isBefore = ({ version }: MoveReview, shown = frame) =>
    shown?.kind === "settled" && shown.update.version === version - 1;
  const next = review?.moves.find((move) => isBefore(move));
  const better = next && betterThan(next);
  return {
    review,
    progress,
    error,
    retry: () => setAttempt(attempt + 1),
    next,
    betterCards: better && gameOf(match).cardsOf(better),
    show: (move) =>
      setStep(
        Math.max(
          0,
          frames.findIndex((frame) => isBefore(move, frame)),
        ),
      ),
  };
}

function betterThan({ played, preferred }: MoveReview) {
  return played && preferred && !equals(MoveSchema, played, preferred) ? preferred : undefined;
}
