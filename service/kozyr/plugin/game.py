"""From an author's few rules to all that Kozyr asks of a game."""

from dataclasses import replace
from functools import partial

from kozyr.core import plain
from kozyr.core.cards import ALL_CARDS, NO_TRUMP, Cards
from kozyr.core.deals import Deal, bad_deal, check_layout, check_whole_deal, deal_hands
from kozyr.core.game import AnyGame, Game, Pick
from kozyr.core.seats import Seat
from kozyr.plugin import playing, views
from kozyr.plugin.playouts import Playouts
from kozyr.plugin.rules import Rules, events_of, options_of
from kozyr.plugin.table import Options, empty_table


def make_game(rules: Rules) -> AnyGame:
    """The object that an entry point in the group `kozyr.games` names."""
    version, wire = 2 if rules.had_trump else 1, plain.wire(*events_of(rules))
    game: AnyGame = Game(
        name=rules.name,
        rules_version=version,
        rules_version_for=lambda options: version,
        options=partial(options_of, rules),
        option_values=rules.options,
        seat_counts=lambda options: sorted(rules.seats),
        new_table=empty_table,
        deck=lambda options, seats: rules.deck(options),
        deal=partial(_deal, rules),
        check_deal=partial(_check_deal, rules),
        next_dealer=lambda table: (table.dealer + 1) % table.seats,
        trumpless_from=None if rules.trump else version,
        verbs=dict.fromkeys(rules.verbs, range(len(ALL_CARDS) + 1)),
        decide=partial(playing.decide, rules),
        consequence=partial(playing.consequence, rules),
        evolve=partial(playing.evolve, rules),
        legal=partial(playing.legal, rules),
        moves=plain.moves,
        waiting=partial(playing.waiting, rules),
        timeout_move=partial(playing.first_move, rules),
        round_ends=(rules.deal_end,),
        deal_end=rules.deal_end,
        points=lambda table: None,
        outcome=partial(playing.outcome, rules),
        view=views.view,
        redact=partial(views.redact, rules.secret_events),
        wire=replace(wire, encode_detail=lambda detail: wire.encode_detail(detail.face_up)),
        notation=plain.NOTATION,
        bot=plain.BOT,
    )
    if rules.deal_unseen is None:
        return game
    playouts = partial(Playouts, game, rules.deal_unseen)
    return replace(game, bot=replace(plain.BOT, search_problem=playouts))


def _deal(rules: Rules, shuffled: Cards, seats: int, dealer: Seat, pick: Pick) -> Deal:
    hands, stock = deal_hands(shuffled, seats, dealer, rules.hand_size)
    return Deal(dealer, hands, stock, shuffled[-1] if rules.trump else NO_TRUMP)


def _check_deal(rules: Rules, options: Options, seats: int, given: Deal) -> None:
    if given.trump and not (rules.trump or rules.had_trump):
        raise bad_deal("{game} has no trumps", game=rules.name)
    check_layout(given, rules.deck(options), seats, needs_trump=rules.trump)
    check_whole_deal(given, rules.deck(options), rules.hand_size)
