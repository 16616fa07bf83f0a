"""What holds for every game. Registering one enrols it here."""

import random
from dataclasses import fields, is_dataclass, replace
from functools import reduce
from itertools import chain, combinations, islice

import pytest
from high_card import HIGH_CARD
from msgspec import Struct
from msgspec.structs import astuple

from kozyr.core.cards import ALL_CARDS, Card, in_order
from kozyr.core.moves import RESIGN, Move
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.seats import OPEN_CARDS, SPECTATOR
from kozyr.core.table import Dealt
from kozyr.games import GAMES, wire
from kozyr.v1.games_pb2 import GameEvent
from tests.support.random_play import every_setup, random_match, some_setups

FACE_DOWN_VERBS = ("discard",)


def games(*more):
    return pytest.mark.parametrize("game", [*GAMES.values(), *more], ids=lambda game: game.name)


def cards_in(value):
    if isinstance(value, Card):
        return [value]
    if isinstance(value, Struct):
        value = astuple(value)
    if is_dataclass(value):
        value = tuple(getattr(value, field.name) for field in fields(value))
    return [card for part in value for card in cards_in(part)] if isinstance(value, tuple) else []


def places_of_cards(game, state):
    """The cards that can be named with open cards, and how many more are only counted."""
    view = game.view(state, OPEN_CARDS)
    named = [*chain(*view.open_hands), *view.open_stock, *cards_in(view.detail)]
    return named, getattr(view.detail, "discard_size", 0)


@games(HIGH_CARD)
def test_every_match_ends_and_keeps_its_cards_and_its_events_fold_to_its_state(game):
    for setup in every_setup(game):
        deck = set(game.deck(setup.options, setup.seats))
        folded = game.new_table(setup.options, setup.seats)
        for number, turn in enumerate(random_match(setup)):
            folded = reduce(game.evolve, turn.events, folded)
            assert folded == turn.state, setup
            # A card that is lost or doubled stays so until the next deal.
            if number % 16 == 0 or folded.deal_over:
                named, counted = places_of_cards(game, folded)
                assert len(deck.intersection(named)) == len(named) == len(deck) - counted, setup
        places, losers = game.outcome(folded)
        assert (len(places), min(places)) == (len(folded.scores), 1)
        assert not losers or places.index(max(places)) in losers
        assert game.waiting(folded) == ()


def any_card(state):
    return state.trump or ALL_CARDS[-1]


def attempts(game, state, seat, rng):
    """Well-formed moves, most of them illegal, with the seat's own cards and others."""
    hand = state.hands[seat]
    others = [any_card(state), *cards_in(game.view(state, seat).detail)[:3]]
    pool = [*rng.sample(hand, min(len(hand), 6)), *others]
    for verb, counts in game.verbs.items():
        for size in counts[:4]:
            picks = list(combinations(pool, size))
            for cards in rng.sample(picks, min(len(picks), 12)):
                yield Move(seat, verb, tuple(rng.sample(cards, size)))


def refusal_of(game, state, move):
    try:
        game.play(state, move)
    except Refusal as refusal:
        return refusal.reason, str(refusal)
    return None


@games(HIGH_CARD)
def test_exactly_the_legal_moves_are_accepted(game):
    rng = random.Random(1)
    for setup in some_setups(game):
        turns = list(random_match(setup, seed=1))
        for turn in rng.sample(turns, min(len(turns), 10)):
            for seat in range(setup.seats):
                state, legal = turn.state, game.legal_moves(turn.state, seat)
                assert len(set(legal)) == len(legal)
                assert legal or seat not in game.waiting(state)
                for move in chain(legal, attempts(game, state, seat, rng)):
                    refusal = refusal_of(game, state, move)
                    tidy = game.notation.tidy(move)
                    assert (refusal is None) == (tidy in legal), (setup, move)
                    if refusal and game.outcome(state) is None:
                        assert (refusal[0] is Reason.NOT_YOUR_TURN) == (not legal), (setup, move)


@games(HIGH_CARD)
def test_a_seat_that_is_waited_on_can_time_out_or_resign(game):
    for setup in some_setups(game):
        for turn in islice(random_match(setup, seed=2), 40):
            for seat in game.waiting(state := turn.state):
                assert game.timeout_move(state, seat) in game.legal_moves(state, seat)
                ended = game.play(state, Move(seat, RESIGN)).state
                places, losers = game.outcome(ended)
                assert (losers, places[losers[0]]) == ((state.sides[seat],), len(places))
                assert (ended.scores, game.waiting(ended)) == (state.scores, ())


@games(HIGH_CARD)
def test_moves_events_and_options_survive_the_wire(game, monkeypatch):
    monkeypatch.setitem(GAMES, game.name, game)
    for setup in some_setups(game):
        assert wire.decode_rules(wire.encode_rules(game, setup.options)) == (game, setup.options)
        folded = game.new_table(setup.options, setup.seats)
        for _, move, state, events in random_match(setup, seed=3):
            if move:
                assert wire.decode_move(game, move.seat, wire.encode_move(game, move)) == move
            for event in events:
                stored = wire.encode_event(game, event).SerializeToString()
                folded = game.evolve(folded, wire.decode_event(game, GameEvent.FromString(stored)))
            assert folded == state


def received(game, state, events, viewer):
    """All that an update or a refusal is made from."""
    shown = [game.redact(event, viewer) for event in events]
    own = []
    if viewer != SPECTATOR:
        tries = [
            Move(viewer, verb, (any_card(state),) * size)
            for verb, counts in game.verbs.items()
            for size in counts[:2]
        ]
        own = [game.legal(state, viewer), *(refusal_of(game, state, move) for move in tries)]
    return shown, game.view(state, viewer), game.waiting(state), game.points(state), own


def reshuffled(turns, viewer, rng, trumps_too):
    """The same deal and moves, with the cards that the viewer has not met changing places."""
    deal = turns[0].events[0].deal
    met = {deal.trump}
    for turn in turns:
        met.update(turn.state.hands[viewer] if viewer != SPECTATOR else ())
        met.update(turn.move.cards if turn.move and turn.move.verb not in FACE_DOWN_VERBS else ())
    hidden = [
        card
        for card in chain(*deal.hands, deal.stock)
        if card not in met and (trumps_too or card.suit != deal.trump.suit)
    ]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hands = tuple(in_order(swapped(hand)) for hand in deal.hands)
    moves = [turn.move._replace(cards=swapped(turn.move.cards)) for turn in turns[1:]]
    return deal._replace(hands=hands, stock=swapped(deal.stock)), moves


def check_secrecy(game):
    rng, compared = random.Random(4), 0
    for setup in some_setups(game):
        whole = list(random_match(setup, seed=4))
        ends = next(index for index, turn in enumerate(whole) if turn.state.deal_over)
        for viewer in (SPECTATOR, *rng.choices(range(setup.seats), k=3)):
            turns, trumps_too = whole[: rng.randint(1, ends)], rng.random() < 0.5
            deal, moves = reshuffled(turns, viewer, rng, trumps_too)
            step = game.begin(turns[0].before, deal)
            for turn, move in zip(turns, [None, *moves], strict=True):
                step = game.play(step.state, move) if move else step
                # D3 and K4 let hidden trumps choose a round's leader. Nothing else may show.
                new_round = any(isinstance(e, (Dealt, *game.round_ends)) for e in step.events)
                if (
                    trumps_too
                    and new_round
                    and game.waiting(step.state) != game.waiting(turn.state)
                ):
                    break
                assert received(game, *step, viewer) == received(game, *turn[2:], viewer), setup
                compared += step.state != turn.state
    assert compared


@games(HIGH_CARD)
def test_reshuffling_the_cards_that_a_viewer_cannot_see_changes_nothing_that_it_gets(game):
    check_secrecy(game)


@games(HIGH_CARD)
@pytest.mark.parametrize("leak", ["view", "redact"])
def test_the_secrecy_check_catches_a_leak(game, leak):
    honest = getattr(game, leak)
    with pytest.raises(AssertionError, match=game.name):
        check_secrecy(replace(game, **{leak: lambda shown, viewer: honest(shown, OPEN_CARDS)}))
