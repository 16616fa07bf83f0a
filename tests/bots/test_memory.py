"""The worlds that `hard` imagines agree with what its seat has seen."""

from functools import partial, reduce
from operator import or_
from random import Random

from msgspec.structs import replace

from kozyr.games import DURAK, KOZEL
from kozyr.games.durak.bot import position as durak
from kozyr.games.durak.bot.memory import recall
from kozyr.games.kozel.bot import masks as kozel
from kozyr.games.kozel.expert.deals import card_set
from kozyr.games.kozel.expert.unseen import of_sight, unseen_by_mover
from kozyr.games.kozel.model import Played
from kozyr.record.words import parse_cards
from tests.bots.tables import position, versions


def union(masks):
    """Of masks that must have no card in common."""
    assert sum(masks) == reduce(or_, masks)
    return sum(masks)


def sizes(masks):
    return [cards.bit_count() for cards in masks]


def test_durak_worlds_have_the_cards_that_are_still_in_play():
    for seed in range(10):
        for table, seat in versions(DURAK, seed):
            state, sight = table.state, table.sight(seat)
            hands, stock = DURAK.bot.search_problem(sight).imagine(Random(seed))
            memory = recall(sight)

            assert memory.past == replace(state.past, discard_size=0)
            for known, hand, imagined in zip(memory.held, state.hands, hands, strict=True):
                assert set(known) <= set(hand)
                assert not durak.mask(known, state.trump) & ~imagined
                assert imagined.bit_count() == len(hand)
            assert sizes(stock) == [1] * len(state.stock)
            assert not stock or stock[0] == durak.mask([state.trump], state.trump)
            in_play = union([*hands, *stock])
            if table.events[0].deal.leader is None:
                assert in_play == durak.mask(sum(state.hands, state.stock), state.trump)


def test_durak_remembers_a_pick_up_and_who_drew_the_trump_card():
    table = position(DURAK, ["7C 7D 8S 9S TS JS", "6C 6D"], trump="AH", stock="KD AH")
    table = table.after("0 attack 7C", "1 take", "0 attack 7D")
    assert recall(table.sight(0)).held[1] == parse_cards("7C 7D")
    assert recall(table.sight(1)).held[0] == parse_cards("AH")


def test_kozel_worlds_have_each_card_once_and_the_seen_ones_where_they_are():
    for seed in range(40):
        for table, seat in versions(KOZEL, seed):
            state, sight, trump = table.state, table.sight(seat), table.state.trump
            world = KOZEL.bot.search_problem(sight).imagine(Random(seed))
            mask = partial(kozel.mask, trump=trump, shokha=state.options.shokha)

            assert world.hands[seat] == mask(state.hands[seat])
            assert sizes(world.hands) == list(map(len, state.hands))
            assert sizes(world.piles) == list(map(len, state.piles))
            assert sizes(world.stock) == [1] * len(state.stock)
            assert world.face_down.bit_count() == sum(p.count for p in state.trick if p.face_down)
            shown = [mask(play.cards) for play in sight.view.detail.trick]
            union([*world.hands, *world.piles, *world.stock, world.face_down, *shown])
            seen = {card for e in sight.events if isinstance(e, Played) for card in e.cards}
            for pile, imagined in zip(state.piles, world.piles, strict=True):
                assert not mask(seen.intersection(pile)) & ~imagined
            if state.first_trick and state.stock:
                assert mask([trump]) in world.stock


def test_a_positions_unlisted_cards_are_seen_once_the_stock_has_run_out():
    table = position(DURAK, ["7C 7D", "6C 6D"], trump="AH", stock="KD AH")
    assert len(recall(table.sight(0)).unseen) == 33
    table = table.after("0 attack 7C", "1 take", "0 pass")
    assert recall(table.sight(0)).unseen == parse_cards("6C 6D")


def test_kozel_knows_the_other_hand_in_a_position_without_a_stock():
    sight = position(KOZEL, ["TC AH", "9C KH"], trump="6S").sight()
    other = parse_cards("9C KH")
    world = KOZEL.bot.search_problem(sight).imagine(Random(0))
    assert world.hands[1] == kozel.mask(other, sight.view.trump, shokha=False)
    assert unseen_by_mover(of_sight(sight))[0] == card_set(other, sight.view.trump, False)


def test_kozel_doubts_that_a_seat_which_discarded_holds_a_card_that_beats():
    hands = ["KC 7D 8D 9D", "6S 7S 8S 9S", "6C 7C 8C 9C"]
    table = position(KOZEL, hands, trump="6H", stock="JS QS 6H")
    problem, random = (
        KOZEL.bot.search_problem(table.after("0 lead KC", "1 discard 6S").sight()),
        Random(0),
    )
    worlds = [problem.imagine(random) for _ in range(200)]
    with_trumps = [sum(bool(w.hands[seat] & kozel.TRUMPS) for w in worlds) for seat in (0, 1)]
    assert with_trumps[1] < with_trumps[0] / 2
