"""`kozyr review`"""

import json
import re

import pytest

from tests.support.command_line import run
from tests.support.sample_records import DURAK, KOZEL, changed

BLUNDER = """\
game = "kozel"
players = ["Ann", "[red]Boris\\u001b"]

[[deals]]
leader = 0
hands = ["TC 7D 8D 9D", "AC 6D 6C 7C"]
stock = "6S 7S 8S 9S JS QS KS 9H"
trump = "9H"
moves = ["0 lead TC", "1 discard AC"]
"""


@pytest.fixture
def review(tmp_path):
    def of(text, *flags):
        (path := tmp_path / "match.toml").write_text(text)
        return run("review", path, *flags)

    return of


def test_a_blunder_is_shown_with_the_better_move_and_names_stay_text(review):
    shown = review(BLUNDER, "--seat", 1).stdout
    assert re.search(r"\[red\]Boris\S* +discard A♣ +\d+% +beat A♣ +\d+% +blunder", shown)
    assert re.search(r"Boris\S* +\d+ +0 +0 +1 +deal 1, move 2", shown)
    assert "the deal in Durak, and the whole match in Kozel" in " ".join(shown.split())
    assert "\x1b" not in shown
    assert "Ann" not in shown


def test_json_has_every_move_and_seat(review):
    found = json.loads(review(KOZEL, "--json").stdout)
    assert [(move["number"], move["seat"], move["version"]) for move in found["moves"]] == [
        (1, 1, 0),
        (2, 0, 0),
        (3, 0, 0),
        (4, 1, 0),
    ]
    assert [seat["seat"] for seat in found["seats"]] == [0, 1]


def test_all_lists_unmarked_moves_too(review):
    assert "pass" in review(DURAK, "--all").stdout


@pytest.mark.parametrize(
    ("text", "flags", "code", "complaint"),
    [
        (changed(DURAK, "0 beat TS KS", "0 beat TS 9C"), (), 1, "move 2"),
        (DURAK, ("--seat", 2), 2, "there is no seat 2"),
        ("game = ", (), 2, "match.toml"),
    ],
)
def test_what_cannot_be_reviewed_is_named(review, text, flags, code, complaint):
    ran = review(text, *flags)
    assert (ran.exit_code, ran.stdout) == (code, "")
    assert complaint in ran.stderr
