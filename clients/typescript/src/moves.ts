import { create, type MessageInitShape } from "@bufbuild/protobuf";
import type { Card, Choice, Cover } from "./gen/kozyr/v1/cards_pb.js";
import type { DurakLegal, DurakMoveSchema } from "./gen/kozyr/v1/durak_pb.js";
import { type Legal, type Move, MoveSchema } from "./gen/kozyr/v1/games_pb.js";
import type { KozelLegal, KozelMoveSchema } from "./gen/kozyr/v1/kozel_pb.js";
import { Status, type Update } from "./gen/kozyr/v1/match_pb.js";

const MOST_MOVES = 10_000;

/** Whether the match waits on the viewer. With free throw-ins others may have a legal move too. */
export function isMyTurn(update: Update): boolean {
  return update.seat !== undefined && update.waitingOn.includes(update.seat) && !!update.legal;
}

/** Whether a match, or the version that an update shows, is finished or aborted. */
export function isOver({ status }: { status: Status }): boolean {
  return status === Status.FINISHED || status === Status.ABORTED;
}

/**
 * Every move that `legal` allows, each once. Of a family of more than 10,000, which takes Durak
 * without a cap, it gives those of few cards.
 */
export function legalMoves(legal: Legal | undefined): Move[] {
  switch (legal?.game.case) {
    case "durak":
      return Array.from(durakMoves(legal.game.value), (value) =>
        create(MoveSchema, { kind: { case: "durak", value } }),
      );
    case "kozel":
      return Array.from(kozelMoves(legal.game.value), (value) =>
        create(MoveSchema, { kind: { case: "kozel", value } }),
      );
    case "plain":
      return legal.game.value.families.flatMap(({ verb, choice }) =>
        chosen(choice).map((cards) =>
          create(MoveSchema, { kind: { case: "plain", value: { verb, cards } } }),
        ),
      );
    default:
      return [];
  }
}

function* durakMoves(legal: DurakLegal): Generator<MessageInitShape<typeof DurakMoveSchema>> {
  for (const cards of legal.attack.flatMap(chosen)) {
    yield { verb: { case: "attack", value: { cards } } };
  }
  for (const { target, cards } of legal.beat) {
    for (const card of cards) yield { verb: { case: "beat", value: { target, card } } };
  }
  for (const cards of chosen(legal.transfer)) {
    yield { verb: { case: "transfer", value: { cards } } };
  }
  for (const cards of chosen(legal.show)) yield { verb: { case: "show", value: { cards } } };
  if (legal.take) yield { verb: { case: "take", value: {} } };
  if (legal.passTurn) yield { verb: { case: "passTurn", value: {} } };
}

function* kozelMoves(legal: KozelLegal): Generator<MessageInitShape<typeof KozelMoveSchema>> {
  for (const cards of legal.lead.flatMap(chosen)) {
    yield { verb: { case: "lead", value: { cards } } };
  }
  for (const cards of coverings(legal.beat)) yield { verb: { case: "beat", value: { cards } } };
  for (const cards of chosen(legal.discard)) yield { verb: { case: "discard", value: { cards } } };
}

function chosen(choice: Choice | undefined): Card[][] {
  if (!choice) return [];
  const most = Math.min(choice.maxCount, largestListed(choice.cards.length));
  let sets: Card[][] = [[]];
  for (const card of choice.cards) {
    sets = sets.flatMap((set) => (set.length < most ? [set, [...set, card]] : [set]));
  }
  return sets.filter((set) => set.length >= choice.minCount);
}

/** The size up to which the subsets of so many cards number no more than the limit. */
function largestListed(cards: number): number {
  let [ways, total] = [1, 0];
  for (let size = 0; size < cards; size++) {
    ways = (ways * (cards - size)) / (size + 1);
    total += ways;
    if (total > MOST_MOVES) return size;
  }
  return cards;
}

/** The sets that take a different card from each cover. One set may pair off in several ways. */
function coverings(covers: Cover[]): Card[][] {
  if (covers.length === 0) return [];
  let sets: Card[][] = [[]];
  for (const { cards } of covers) {
    sets = sets.flatMap((set) =>
      cards.filter((card) => !set.includes(card)).map((card) => [...set, card]),
    );
  }
  return [...new Map(sets.map((set) => [String(set.sort((a, b) => a - b)), set])).values()];
}
