"""Durak's endgame solver, against trying every legal move through the rules."""

from functools import cache
from random import Random

import pytest

from kozyr.core.cards import in_order
from kozyr.core.deals import Deal
from kozyr.games import DURAK
from kozyr.games.durak.bot.endgame import DRAW, LOSS, WIN, Endgame, Unsolved
from kozyr.games.durak.bot.position import mask, position_of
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
    return result_for_seat_0(after._replace(past=after.past._replace(bouts=1, discard_size=0)))


def solved(state, move):
    """The result for seat 0."""
    state = DURAK.evolve(state, DURAK.decide(state, move))
    endgame, bout = Endgame(state.options, lambda: True), state.bout
    hands = [mask(state.hands[seat], state.trump) for seat in (bout.leader, bout.defender)]
    forced = [endgame.attacker_can_force(aim, position_of(state), *hands) for aim in (DRAW, WIN)]
    return (sum(forced) - 1) * (-1 if bout.leader else 1)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"transfer": True},
        {"transfer": True, "transfer_from": "second_bout", "show_transfer": True},
        {"transfer": True, "show_transfer": True, "cap": "none", "no_draws": True},
    ],
)
def test_every_move_of_a_small_endgame_gets_its_true_result(rules):
    options, results = DURAK.make_options({"deck": 24, **rules}), set()
    for seed in range(36):
        random = Random(seed)
        cards = random.sample([c for c in DURAK.deck(options, 2) if c.rank < 12], 7)
        split = random.randint(2, 5)
        hands = in_order(cards[:split]), in_order(cards[split:])
        state = Table.dealt(DURAK, options, Deal(0, hands, (), cards[0], leader=0)).state
        state = state._replace(past=state.past._replace(idle_takes=random.choice([0, 0, 48])))
        while not state.deal_over:
            moves = DURAK.legal_moves(state, DURAK.waiting(state)[0])
            for move in moves:
                assert solved(state, move) == result_after(state, move), (seed, move)
                results.add(result_after(state, move))
            state = DURAK.play(state, random.choice(moves)).state
    assert results == {LOSS, DRAW, WIN}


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
    state = DURAK.evolve(table.state, DURAK.decide(table.state, table.choice("easy")))
    hands = [mask(hand, state.trump) for hand in state.hands]
    with pytest.raises(Unsolved):
        Endgame(state.options, lambda: False).attacker_can_force(WIN, position_of(state), *hands)


def test_a_position_is_not_solved_while_the_other_hand_could_be_any_of_the_missing_cards():
    table = position(DURAK, ["6C AD", "7C 8D"], "AH")
    candidates = DURAK.bot.puzzle(table.sight()).candidates(lambda: True)
    assert list(map(str, candidates)) == ["0 attack 6C", "0 attack AD"]
