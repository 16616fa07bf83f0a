"""Stored matches, event by event. A logged match must replay alike for good, so any change to
these files needs a new `rules_version`. To add one: `python -m tests.games.test_playthroughs`."""

from pathlib import Path

import pytest
from google.protobuf.text_format import MessageToString

from kozyr.games import GAMES
from kozyr.games.wire import encode_event
from tests.support.random_play import Setup, random_match

FOLDER = Path(__file__).with_name("playthroughs")
TABLES = {
    "durak-classic": (2, {}),
    "durak-transfer": (3, {"deck": 24, "transfer": True, "throw_order": "free", "deals": 2}),
    "durak-teams": (4, {"deck": 24, "teams": True, "first_bout": "until_discard"}),
    "durak-crowd": (6, {"throwers": "neighbours", "throw_order": "leader_first"}),
    "durak-team-transfer": (4, {"deck": 24, "teams": True, "transfer": True}),
    "durak-show": (3, {"transfer": True, "transfer_from": "second_bout", "show_transfer": True}),
    "durak-no-cap": (2, {"cap": "none", "no_draws": True, "deals": 2, "next_lead": "at_fool"}),
    "durak-lowest-trump": (2, {"deck": 24, "deals": 2, "next_lead": "lowest_trump"}),
    "kozel-molodka": (9, {"hammer": "any_trick", "molodka": True}),
    "kozel-shokha": (2, {"leads": "suit_or_rank", "shokha": True, "penalty_limit": 6}),
    "kozel-classic": (2, {"penalty_limit": 6}),
    "kozel-teams": (4, {"teams": True, "hammer": "any_trick", "tie": "double", "penalty_limit": 4}),
    "kozel-crowd": (7, {"six_for": "no_tricks"}),
}


def playthrough(name):
    game, (seats, rules) = GAMES[name.partition("-")[0]], TABLES[name]
    lines = []
    for _, move, state, events in random_match(Setup(game, game.make_options(rules), seats)):
        counts = [len(game.legal_moves(state, seat)) for seat in range(seats)]
        lines.append(f"{move or 'deal'} -> waiting on {list(game.waiting(state))}, legal {counts}")
        for event in events:
            message = encode_event(game, event)
            text = MessageToString(message, as_one_line=True, use_short_repeated_primitives=True)
            lines.append(f"  {text.replace('CARD_', '')}")
    return "\n".join([*lines, str(game.outcome(state)), ""])


@pytest.mark.parametrize("name", TABLES)
def test_the_rules_have_not_drifted(name):
    assert playthrough(name) == (FOLDER / f"{name}.txt").read_text()


def test_every_game_has_a_playthrough():
    assert {name.partition("-")[0] for name in TABLES} == set(GAMES)


if __name__ == "__main__":
    for table in TABLES:
        if not (path := FOLDER / f"{table}.txt").exists():
            path.write_text(playthrough(table))
