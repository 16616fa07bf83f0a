"""What all plug-in games do alike: turns, refusals, resigning and places."""

from kozyr.core import plain
from kozyr.core.cards import in_order, without
from kozyr.core.moves import RESIGN, Choice, Move, not_your_turn, require_held, verb_not_open
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import Seat
from kozyr.core.table import Dealt, Outcome, Resigned, conceded, places
from kozyr.core.text import counted
from kozyr.plugin.rules import Rules
from kozyr.plugin.table import Table, empty_table

AnyEvent = Dealt | Resigned | plain.Event


def waiting(rules: Rules, table: Table) -> tuple[Seat, ...]:
    return (rules.turn(table),) if _goes_on(table) else ()


def legal(rules: Rules, table: Table, seat: Seat) -> plain.Legal | None:
    if seat not in waiting(rules, table):
        return None
    return tuple(
        (verb, Choice(in_order(cards), least, min(most, len(cards))))
        for verb, (cards, least, most) in rules.choices(table, seat).items()
        if least <= min(most, len(cards))
    )


def first_move(rules: Rules, table: Table, seat: Seat) -> Move:
    return next(plain.moves(seat, legal(rules, table, seat) or ()))


def decide(rules: Rules, table: Table, move: Move) -> AnyEvent:
    seat, verb, cards = move
    if verb == RESIGN:
        return Resigned(seat)
    if (choices := legal(rules, table, seat)) is None:
        raise not_your_turn()
    if (choice := dict(choices).get(verb)) is None:
        raise verb_not_open(verb)
    require_held(cards, table.hands[seat] + choice.cards)
    if barred := without(cards, choice.cards):
        sentence = "You cannot {verb} {card} now"
        raise Refusal(Reason.MOVE_NOT_ALLOWED, sentence, verb=verb, card=barred[0].pretty)
    if not choice.least <= len(cards) <= choice.most:
        sentence = "You cannot {verb} {cards} now"
        raise Refusal(
            Reason.MOVE_NOT_ALLOWED, sentence, verb=verb, cards=counted(len(cards), "card")
        )
    return rules.verbs[verb](seat, in_order(cards))


def consequence(rules: Rules, table: Table) -> AnyEvent | None:
    return rules.consequence(table) if _goes_on(table) else None


def evolve(rules: Rules, table: Table, event: AnyEvent) -> Table:
    if isinstance(event, plain.Event):
        table = rules.evolve(table, event)
        return table._replace(deal_over=True) if type(event) is rules.deal_end else table
    if isinstance(event, Resigned):
        return table._replace(resigned=event.seat)
    return empty_table(table.options, table.seats)._replace(
        scores=table.scores,
        hands=event.deal.hands,
        stock=event.deal.stock,
        trump=event.deal.trump,
        dealer=event.deal.dealer,
        deal=table.deal + 1,
        deal_over=False,
    )


def outcome(rules: Rules, table: Table) -> Outcome | None:
    """The seats with the highest score lose, unless all have it."""
    if table.resigned is not None:
        return conceded(table.scores, [table.resigned])
    if table.deal < 0 or not table.deal_over or not rules.is_over(table):
        return None
    last = tuple(seat for seat, score in enumerate(table.scores) if score == max(table.scores))
    return Outcome(places(table.scores), last if len(last) < table.seats else ())


def _goes_on(table: Table) -> bool:
    return not table.deal_over and table.resigned is None
