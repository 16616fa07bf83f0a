"""Which moves a seat has in Durak, and why any other is refused."""

from collections.abc import Iterator

from msgspec import Struct

from kozyr.core.cards import ALL_CARDS, SUIT_SYMBOLS, Card, Cards, in_order, pretty
from kozyr.core.moves import RESIGN, Choice, Cover, Move, not_your_turn, require_held, verb_not_open
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.table import Resigned
from kozyr.games.durak.flow import bout_limit, next_opponent, throwers_in_turn, transfers_are_open
from kozyr.games.durak.model import (
    Attacked,
    Beat,
    Bout,
    Passed,
    Played,
    State,
    Took,
    Transferred,
)

# A beat's two cards are its target, and then the card that beats it.
VERBS = {
    "attack": range(1, len(ALL_CARDS) + 1),
    "beat": range(2, 3),
    "transfer": range(1, len(ALL_CARDS) + 1),
    "show": range(1, 2),
    "take": range(1),
    "pass": range(1),
}


class Legal(Struct, frozen=True):
    attack: tuple[Choice, ...] = ()
    beat: tuple[Cover, ...] = ()
    transfer: tuple[Choice, ...] = ()  # at most one
    take: bool = False
    pass_turn: bool = False
    show: tuple[Choice, ...] = ()  # at most one, of one card


def beats(card: Card, target: Card, trump: Card) -> bool:
    """G3"""
    return card > target if card.suit == target.suit else card.suit == trump.suit


def open_verbs(state: State, seat: Seat) -> tuple[str, ...]:
    """D6, D9 to D12, D19: the verbs that are open to a seat, whatever cards it holds."""
    bout = state.bout
    if state.phase != "bout" or state.resigned is not None:
        return ()
    if not bout.attacks:
        return ("attack",) if seat == bout.leader else ()
    if seat == bout.defender:
        if bout.settled:
            return ()
        if not transfers_are_open(state) or any(bout.defences):
            return ("beat", "take")
        return ("beat", "take", "transfer", *(["show"] if state.options.show_transfer else []))
    if seat in throwers_in_turn(state):
        return ("attack", "pass") if bout.settled else ("attack",)
    return ()


def legal(state: State, seat: Seat) -> Legal | None:
    verbs = open_verbs(state, seat)
    if not verbs:
        return None
    bout, hand, trump = state.bout, state.hands[seat], state.trump
    if not bout.attacks:
        return Legal(attack=_openings(hand, bout.limit))
    if "take" in verbs:
        covers = [
            Cover(target, cards)
            for target in bout.unbeaten
            if (cards := tuple([card for card in hand if beats(card, target, trump)]))
        ]
        limit = bout_limit(state, next_opponent(state, seat)) if "transfer" in verbs else 0
        shows = _shows(state, hand, limit) if "show" in verbs else ()
        transfers = _additions(bout, hand, limit)
        return Legal(beat=tuple(covers), transfer=transfers, take=True, show=shows)
    throw_ins = _additions(bout, hand, bout.limit)
    return Legal(throw_ins, pass_turn="pass" in verbs) if throw_ins or "pass" in verbs else None


def _openings(hand: Cards, limit: int) -> tuple[Choice, ...]:
    """D6"""
    by_rank: dict[int, Cards] = {}
    for card in hand:
        by_rank[card.rank] = (*by_rank.get(card.rank, ()), card)
    return tuple([Choice(cards, 1, min(len(cards), limit)) for _, cards in sorted(by_rank.items())])


def _additions(bout: Bout, hand: Cards, limit: int) -> tuple[Choice, ...]:
    """D8, D12"""
    room = limit - len(bout.attacks)
    cards = _of_ranks_on_table(bout, hand) if room > 0 else ()
    return (Choice(cards, 1, min(len(cards), room)),) if cards else ()


def _shows(state: State, hand: Cards, limit: int) -> tuple[Choice, ...]:
    """D19"""
    cards = _of_ranks_on_table(state.bout, hand) if len(state.bout.attacks) <= limit else ()
    return tuple([Choice((card,), 1, 1) for card in cards if _can_be_shown(state, card)])


def _can_be_shown(state: State, card: Card) -> bool:
    return card.suit == state.trump.suit and card not in state.past.shown


def _of_ranks_on_table(bout: Bout, cards: Cards) -> Cards:
    ranks = {card.rank for card in bout.cards}
    return tuple([card for card in cards if card.rank in ranks])


def moves(seat: Seat, options: Legal) -> Iterator[Move]:
    families = {"attack": options.attack, "transfer": options.transfer, "show": options.show}
    for verb, choices in families.items():
        for choice in choices:
            yield from choice.moves(seat, verb)
    for target, cards in options.beat:
        yield from (Move(seat, "beat", (target, card)) for card in cards)
    if options.take:
        yield Move(seat, "take")
    if options.pass_turn:
        yield Move(seat, "pass")


def decide(state: State, move: Move) -> Played:
    seat, verb, cards = move
    if verb == RESIGN:
        if not state.in_play(seat):
            raise Refusal(Reason.NOT_YOUR_TURN, "You are out of this deal, so you cannot resign")
        return Resigned(seat)
    verbs = open_verbs(state, seat)
    # A seat that may only attack has no move at all when it holds nothing to throw in.
    if not verbs or (verbs == ("attack",) and state.bout.attacks and not legal(state, seat)):
        raise not_your_turn()
    if verb not in verbs:
        raise verb_not_open(verb)
    match verb:
        case "attack":
            _check_attack(state, seat, cards, state.bout.limit)
            return Attacked(seat, in_order(cards))
        case "beat":
            return _beat(state, seat, *cards)
        case "transfer":
            defender = next_opponent(state, seat)
            limit = bout_limit(state, defender)
            _check_attack(state, seat, cards, limit)
            return Transferred(seat, in_order(cards), defender, limit)
        case "show":
            return _show(state, seat, *cards)
        case "take":
            return Took(seat)
        case _:
            return Passed(seat)


def _check_attack(state: State, seat: Seat, cards: Cards, limit: int) -> None:
    """D6, D8, D12"""
    _check_cards(state, seat, cards)
    _check_limit(len(state.bout.attacks) + len(cards), limit)


def _show(state: State, seat: Seat, card: Card) -> Transferred:
    """D19"""
    _check_cards(state, seat, (card,))
    if not _can_be_shown(state, card):
        sentence = "Only a trump can be shown, and each once in a deal, so {card} cannot"
        raise Refusal(Reason.CANNOT_SHOW, sentence, card=card.pretty)
    defender = next_opponent(state, seat)
    limit = bout_limit(state, defender)
    _check_limit(len(state.bout.attacks), limit)
    return Transferred(seat, (), defender, limit, shown=card)


def _check_cards(state: State, seat: Seat, cards: Cards) -> None:
    bout = state.bout
    require_held(cards, state.hands[seat])
    if not bout.attacks:
        if len({card.rank for card in cards}) > 1:
            sentence = "A bout opens with cards of one rank, and {cards} are not"
            raise Refusal(Reason.MIXED_RANKS, sentence, cards=pretty(cards))
    elif strangers := set(cards).difference(_of_ranks_on_table(bout, cards)):
        sentence = "No card of the same rank as {card} is on the table"
        raise Refusal(Reason.RANK_NOT_ON_TABLE, sentence, card=min(strangers).pretty)


def _check_limit(count: int, limit: int) -> None:
    if count > limit:
        sentence = "That would make {count} attacking cards, and the limit is {limit}"
        raise Refusal(Reason.TOO_MANY_CARDS, sentence, count=count, limit=limit)


def _beat(state: State, seat: Seat, target: Card, card: Card) -> Beat:
    """D9"""
    require_held((card,), state.hands[seat])
    if target not in state.bout.unbeaten:
        sentence = "{target} is not an unbeaten attacking card"
        raise Refusal(Reason.NO_SUCH_TARGET, sentence, target=target.pretty)
    if not beats(card, target, state.trump):
        raise Refusal(
            Reason.DOES_NOT_BEAT,
            "{card} does not beat {target} (trump is {trump})",
            card=card.pretty,
            target=target.pretty,
            trump=SUIT_SYMBOLS[state.trump.suit],
        )
    return Beat(seat, target, card)


def timeout_move(state: State, seat: Seat) -> Move:
    """A take or a pass, whatever the seat holds (G5). Only a leader has to give up a card."""
    if state.bout.attacks:
        return Move(seat, "take" if seat == state.bout.defender else "pass")
    lowest = min(state.hands[seat], key=lambda card: (card.suit == state.trump.suit, card.rank))
    return Move(seat, "attack", (lowest,))
