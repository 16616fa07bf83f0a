"""What a review says of moves whose worth is known."""

from itertools import count
from statistics import fmean

import pytest

from kozyr.bots.levels import LEVELS
from kozyr.bots.review.decisions import Decision
from kozyr.bots.review.judging import judge
from kozyr.bots.review.summary import summed_up
from kozyr.games import DURAK, KOZEL
from kozyr.games.wire import decode_move
from kozyr.record.words import parse_move
from kozyr.v1.review_pb2 import MoveReview
from tests.bots.tables import position, two_seats


def verdict_on(table, move):
    if isinstance(move, str):
        move = parse_move(table.game, move, len(table.state.hands))
    return judge(Decision(0, 1, 0, False, table.sight(move.seat), move))


def preferred(table, verdict):
    return str(decode_move(table.game, verdict.seat, verdict.preferred))


@pytest.mark.parametrize(
    ("game", "rules", "stride"),
    [(DURAK, {"transfer": True}, 2), (KOZEL, {}, 1)],  # Durak has twice as many moves in a deal
    ids=["durak", "kozel"],
)
def test_accuracy_ranks_the_four_levels_in_order(game, rules, stride):
    """Each level is asked in the same positions, so that few are enough."""
    verdicts = {level: [] for level in LEVELS}
    for seed in range(8):
        table, numbers = two_seats(game, seed, **rules), count()
        while not table.state.deal_over:
            moves = {"normal": table.choice("normal")}
            if next(numbers) % stride == 0 and len(game.legal_moves(table.state, table.mover)) > 1:
                budgets = {"easy": 1, "hard": 600, "expert": 10}
                moves |= {level: table.choice(level, budget=n) for level, n in budgets.items()}
                if len(different := set(moves.values())) > 1:
                    judged = {move: verdict_on(table, move) for move in different}
                    for level, move in moves.items():
                        verdicts[level].append(judged[move])
            table = table.after(moves["normal"])
    accuracy = [
        fmean(seat.accuracy for seat in summed_up(verdicts[level], 2).seats) for level in LEVELS
    ]
    assert accuracy == sorted(set(accuracy))


def test_leading_the_best_trump_into_a_full_stock_is_marked():
    stock = "6S 7S 8S 9S TS JS QS KS AS 9C TC JC QC KC 7H"
    table = position(DURAK, ["6C 7D 8D JD QD AH", "7C 8C 6D 9D TD 6H"], "7H", stock)
    verdict = verdict_on(table, "0 attack AH")
    assert verdict.mark >= MoveReview.MARK_MISTAKE
    assert verdict.chance - verdict.chance_after > verdict.noise > 0
    assert not verdict_on(table, preferred(table, verdict)).mark


def test_discarding_an_ace_where_a_ten_could_be_taken_is_a_blunder():
    stock = "6S 7S 8S 9S JS QS KS 9H"
    table = position(KOZEL, ["TC 7D 8D 9D", "AC 6D 6C 7C"], "9H", stock).after("0 lead TC")
    verdict = verdict_on(table, "1 discard AC")
    assert (verdict.mark, preferred(table, verdict)) == (MoveReview.MARK_BLUNDER, "1 beat AC")


def test_the_only_lead_that_saves_a_position_is_found_by_the_review_and_the_searching_bots():
    table = position(DURAK, ["6C JC TD JD AD", "KC"], "8D")
    saving, losing = verdict_on(table, "0 attack TD"), verdict_on(table, "0 attack JC")
    assert (saving.solved, saving.chance_after, saving.mark) == (True, 1, 0)
    assert (losing.chance_after, losing.mark) == (0, MoveReview.MARK_BLUNDER)
    assert preferred(table, losing) == "0 attack TD"
    for level in ("hard", "expert"):
        assert str(table.choice(level, budget=1000)) == "0 attack TD"


def endgames():
    for seed in range(40):
        table = two_seats(DURAK, seed, deck=24)
        while not table.state.deal_over:
            if len(table.state.stock) <= 1 and sum(map(len, table.state.hands)) <= 7:
                yield table
            table = table.after(table.choice("normal"))


def test_a_won_endgame_that_is_thrown_away_is_an_exact_blunder():
    verdicts = [
        verdict_on(table, move)
        for table in endgames()
        for move in DURAK.legal_moves(table.state, table.mover)
    ]
    assert all(verdict.solved and not verdict.noise for verdict in verdicts)
    assert {(each.chance, each.chance_after, each.loss, each.mark) for each in verdicts} == {
        (1, 1, 0, MoveReview.MARK_UNSPECIFIED),
        (0, 0, 0, MoveReview.MARK_UNSPECIFIED),
        (1, 1, 0.5, MoveReview.MARK_BLUNDER),  # a win becomes a draw
        (1, 0, 0.5, MoveReview.MARK_BLUNDER),
        (1, 0, 1, MoveReview.MARK_BLUNDER),
    }


def test_a_summary_counts_only_a_seats_own_choices():
    def move(loss, mark=0, **fields):
        return MoveReview(loss=loss, mark=mark, **fields)

    moves = [
        move(0.05, MoveReview.MARK_INACCURACY),
        move(0.9, MoveReview.MARK_BLUNDER, by_server=True),
        move(0.12, MoveReview.MARK_MISTAKE),
        move(0, forced=True),
        move(0.04, MoveReview.MARK_INACCURACY),
        move(0.27, MoveReview.MARK_BLUNDER),
        *[move(0)] * 12,
        move(0, seat=1, forced=True),
    ]
    first, second = summed_up(moves, 2).seats
    assert (first.choices, first.inaccuracies, first.mistakes, first.blunders) == (16, 2, 1, 1)
    assert (first.accuracy, first.turning_points) == (50, [0, 2, 5])
    assert not second.HasField("accuracy")
