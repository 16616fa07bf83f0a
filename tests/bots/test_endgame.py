"""Durak's endgame solver, against trying every legal move through the rules."""

from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from kozyr.core.cards import in_order
from kozyr.core.deals import Deal
from kozyr.games import DURAK
from kozyr.games.durak.bot.endgame import DRAW, LOSS, WIN, Endgame, Unsolved
from tests.bots.tables import Table, position, two_seats


@cache
def result_for_seat_0(state):
    if state.deal_over:
        return {None: DRAW, 0: LOSS, 1: WIN}[state.fool]
    seat, results = DURAK.waiting(state)[0], set()
    for move in DURAK.legal_moves(state, seat):
        results.add(result_after(state, move))
        if (LOSS if seat else WIN) in results:
            break
    return min(results) if seat else max(results)


def result_after(state, move):
    after = DURAK.play(state, move).state
    # The count of bouts changes nothing here, and would keep equal states apart.
    return result_for_seat_0(replace(after, past=replace(after.past, bouts=1, discard_size=0)))


def solved(state, move):
    """The result for seat 0."""
    endgame = Endgame(state.options, lambda: True)
    forced = [endgame.move_forces(aim, state, move) for aim in (DRAW, WIN)]
    return (sum(forced) - 1) * (-1 if move.seat else 1)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"transfer": True},
        {"transfer": True, "transfer_from": "second_bout", "show_transfer": True},
        {"transfer": True, "show_transfer": True, "cap": "none", "no_draws": True},
    ],
)
@pytest.mark.parametrize("stock", [0, 1])
def test_every_move_of_a_small_endgame_gets_its_true_result(rules, stock):
    options, results = DURAK.make_options({"deck": 24, **rules}), set()
    for seed in range(36):
        random = Random(seed)
        # With a stock, one deal in six has a full hand, which does not draw.
        size = 7 if not stock else 6 if seed % 6 else 8
        cards = random.sample([c for c in DURAK.deck(options, 2) if c.rank < 12], size)
        split = random.choice([2, 7]) if size == 8 else random.randint(2, 5)
        hands = in_order(cards[stock:split]), in_order(cards[split:])
        deal = Deal(0, hands, tuple(cards[:stock]), cards[0], leader=0)
        state = Table.dealt(DURAK, options, deal).state
        state = replace(state, past=replace(state.past, idle_takes=random.choice([0, 0, 48])))
        while not state.deal_over:
            moves = DURAK.legal_moves(state, DURAK.waiting(state)[0])
            for move in moves:
                assert solved(state, move) == result_after(state, move), (seed, move)
                results.add(result_after(state, move))
            state = DURAK.play(state, random.choice(moves)).state
    assert results == ({LOSS, WIN} if stock and options.no_draws else {LOSS, DRAW, WIN})


def test_hard_ends_a_real_deal_perfectly_where_normal_does_not():
    slips = {"normal": 0, "hard": 0}
    for seed in range(100):
        table = two_seats(DURAK, seed, deck=24, transfer=seed % 2 == 0)
        while not (state := table.state).deal_over:
            if not state.stock and sum(map(len, state.hands)) + len(state.bout.cards) <= 8:
                for level in slips:
                    move = table.choice(level, budget=200)
                    slips[level] += result_after(state, move) != result_for_seat_0(state)
            table = table.after(table.choice("normal"))
    assert slips["hard"] == 0
    assert slips["normal"] > 0


def test_the_solver_gives_up_when_its_time_is_over():
    table = position(DURAK, ["6C 7D 8S 9C TD JS QC KD", "6D 7S 8C 9D TS JC QD KS 6H"], "AH")
    with pytest.raises(Unsolved):
        Endgame(table.state.options, lambda: False).move_forces(
            WIN, table.state, table.choice("easy")
        )


def test_a_position_without_a_stock_is_solved_since_its_unlisted_cards_are_discards():
    table = position(DURAK, ["6C AD", "7C 8D"], "AH")
    candidates = DURAK.bot.search_problem(table.sight()).candidates(lambda: True)
    assert list(map(str, candidates)) == ["0 attack AD"]
