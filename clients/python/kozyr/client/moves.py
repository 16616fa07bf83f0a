"""Reading an update. There are no rules here: the server says what is legal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product
from math import comb

from kozyr.core.moves import MOST_MOVES
from kozyr.v1.cards_pb2 import Card, Cards, Choice, Cover
from kozyr.v1.durak_pb2 import DurakLegal, DurakMove, DurakPair
from kozyr.v1.games_pb2 import Legal, Move
from kozyr.v1.kozel_pb2 import KozelLegal, KozelMove
from kozyr.v1.match_pb2 import STATUS_ABORTED, STATUS_FINISHED, Match, Update
from kozyr.v1.plain_pb2 import PlainMove


def is_over(shown: Match | Update) -> bool:
    return shown.status in (STATUS_FINISHED, STATUS_ABORTED)


def legal_moves(legal: Legal) -> list[Move]:
    """Every move that `legal` allows, each once. Resigning is not among them.

    Of a family of more than 10,000, which takes Durak without a cap, it gives those of few cards.
    """
    match legal.WhichOneof("game"):
        case "durak":
            return [Move(durak=move) for move in _durak_moves(legal.durak)]
        case "kozel":
            return [Move(kozel=move) for move in _kozel_moves(legal.kozel)]
        case "plain":
            return [
                Move(plain=PlainMove(verb=family.verb, cards=cards))
                for family in legal.plain.families
                for cards in _sets_in(family.choice)
            ]
    return []


def _durak_moves(legal: DurakLegal) -> Iterator[DurakMove]:
    yield from (DurakMove(attack=cards) for cards in _chosen(legal.attack))
    for cover in legal.beat:
        yield from (DurakMove(beat=DurakPair(target=cover.target, card=c)) for c in cover.cards)
    yield from (DurakMove(transfer=cards) for cards in _chosen([legal.transfer]))
    yield from (DurakMove(show=cards) for cards in _chosen([legal.show]))
    if legal.take:
        yield DurakMove(take=DurakMove.Take())
    if legal.pass_turn:
        yield DurakMove(pass_turn=DurakMove.Pass())


def _kozel_moves(legal: KozelLegal) -> Iterator[KozelMove]:
    yield from (KozelMove(lead=cards) for cards in _chosen(legal.lead))
    yield from (KozelMove(beat=cards) for cards in _coverings(legal.beat))
    yield from (KozelMove(discard=cards) for cards in _chosen([legal.discard]))


def _chosen(choices: Iterable[Choice]) -> Iterator[Cards]:
    for choice in choices:
        yield from (Cards(cards=cards) for cards in _sets_in(choice) if cards)


def _sets_in(choice: Choice) -> Iterator[tuple[Card.ValueType, ...]]:
    total = 0
    for count in range(choice.min_count, min(choice.max_count, len(choice.cards)) + 1):
        if (total := total + comb(len(choice.cards), count)) > MOST_MOVES:
            return
        yield from combinations(choice.cards, count)


def _coverings(covers: Sequence[Cover]) -> list[Cards]:
    """A different card from each cover. One set of cards may pair off in several ways."""
    picks = {tuple(sorted(set(pick))) for pick in product(*(cover.cards for cover in covers))}
    return [Cards(cards=pick) for pick in sorted(picks) if pick and len(pick) == len(covers)]
