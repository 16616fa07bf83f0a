"""Reading an update. There are no rules here: the server says what is legal."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, product

from kozyr.v1.cards_pb2 import Cards, Choice, Cover
from kozyr.v1.durak_pb2 import DurakLegal, DurakMove, DurakPair
from kozyr.v1.games_pb2 import Legal, Move
from kozyr.v1.kozel_pb2 import KozelLegal, KozelMove
from kozyr.v1.match_pb2 import STATUS_ABORTED, STATUS_FINISHED, Match, Update


def is_over(shown: Match | Update) -> bool:
    return shown.status in (STATUS_FINISHED, STATUS_ABORTED)


def legal_moves(legal: Legal) -> list[Move]:
    """Every move that `legal` allows, each once. Resigning is not among them."""
    match legal.WhichOneof("game"):
        case "durak":
            return [Move(durak=move) for move in _durak_moves(legal.durak)]
        case "kozel":
            return [Move(kozel=move) for move in _kozel_moves(legal.kozel)]
    return []


def _durak_moves(legal: DurakLegal) -> Iterator[DurakMove]:
    yield from (DurakMove(attack=cards) for cards in _chosen(legal.attack))
    for cover in legal.beat:
        yield from (DurakMove(beat=DurakPair(target=cover.target, card=c)) for c in cover.cards)
    yield from (DurakMove(transfer=cards) for cards in _chosen([legal.transfer]))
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
        for count in range(max(choice.min_count, 1), min(choice.max_count, len(choice.cards)) + 1):
            yield from (Cards(cards=cards) for cards in combinations(choice.cards, count))


def _coverings(covers: Sequence[Cover]) -> list[Cards]:
    """A different card from each cover. One set of cards may pair off in several ways."""
    picks = {tuple(sorted(set(pick))) for pick in product(*(cover.cards for cover in covers))}
    return [Cards(cards=pick) for pick in sorted(picks) if pick and len(pick) == len(covers)]
