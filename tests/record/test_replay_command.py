"""`kozyr replay`"""

import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kozyr.cli.commands.replay import command
from kozyr.cli.terminal.drawing import Drawing, coloured
from kozyr.core.seats import OPEN_CARDS, SPECTATOR
from kozyr.games import GAMES, wire
from tests.support.random_play import random_match, some_setups
from tests.support.sample_matches import HONEST
from tests.support.sample_records import DURAK, KOZEL, SECOND_DEAL, SHORT_FIRST_DEAL, changed

TWO_DEALS = SHORT_FIRST_DEAL + SECOND_DEAL


@pytest.fixture
def replay(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*texts, options="--json"):
        names = [f"{number}.toml" for number in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            (tmp_path / name).write_text(text, encoding="utf-8")
        result = CliRunner().invoke(command, [*names, *options.split()], catch_exceptions=False)
        if "--json" in options:
            return result.exit_code, list(map(json.loads, result.stdout.splitlines()))
        return result.exit_code, result.output

    return run


def test_there_is_a_line_for_the_deal_and_for_each_move(replay):
    status, lines = replay(KOZEL)
    assert (status, [line["move"] for line in lines]) == (0, [0, 1, 2, 3, 4])
    assert lines[1] == {
        "file": "0.toml",
        "deal": 0,
        "move": 1,
        "hands": [["TC", "AH"], ["9C"]],
        "stock": 0,
        "legal": ["0 beat AH", "0 discard TC", "0 discard AH"],
        "scores": [2, 8],
        "deal_over": False,
        "losers": None,
        "points": None,
    }
    last = {key: lines[-1][key] for key in ("legal", "scores", "deal_over", "losers", "points")}
    assert list(last.values()) == [[], [2, 14], True, [1], [46, 0]]


def test_a_later_deal_starts_with_a_line_of_its_own(replay):
    steps = [(line["deal"], line["move"], line["deal_over"]) for line in replay(TWO_DEALS)[1]]
    assert steps == [(0, 0, False), (0, 1, False), (0, 2, True), (1, 0, False), (1, 1, False)]


@pytest.mark.parametrize(
    ("text", "move", "reason"),
    [
        (changed(DURAK, "beat TS KS", "beat TS 9S"), 1, "DOES_NOT_BEAT"),
        (changed(DURAK, "beat TS KS", "beat TS 6H"), 1, "CARD_NOT_HELD"),
        (changed(TWO_DEALS, '"1 take"', '"1 take", "1 resign"'), 2, "NOT_YOUR_TURN"),
        (changed(KOZEL, 'discard 9C"', 'discard 9C", "0 resign"'), 4, "MATCH_OVER"),
    ],
)
def test_an_illegal_move_ends_the_file(replay, text, move, reason):
    status, lines = replay(text)
    assert (status, len(lines)) == (1, move + 2)
    assert lines[-1] == {"file": "0.toml", "deal": 0, "move": move, "refused": reason}


@pytest.mark.parametrize(
    ("old", "new", "lines_before", "cause"),
    [
        ("dealer = 1", "dealer = 0", 3, "deal 2: the dealer must be seat 1, not seat 0"),
        (', "1 take"', "", 2, "deal 2: the deal before was not played to its end"),
        ("deals = 2", "deals = 1", 3, "deal 2: the match ended in the deal before"),
        ("1 take", "1 resign", 3, "deal 2: the match ended in the deal before"),
        ("0 attack 9C", "0 take 9C", 0, 'deal 2, move 1 ("0 take 9C"): take cannot have 1 card'),
    ],
)
def test_form_is_checked_first_and_the_order_of_deals_in_play(
    replay, old, new, lines_before, cause
):
    status, lines = replay(changed(TWO_DEALS, old, new))
    assert (status, lines[lines_before:]) == (2, [{"file": "0.toml", "error": f"0.toml: {cause}"}])


def test_every_file_is_played_and_the_worst_sets_the_status(replay):
    illegal = changed(DURAK, "0 take", "0 pass")
    assert replay(illegal, DURAK)[0] == 1
    status, lines = replay("", illegal, DURAK)
    assert (status, lines[-1]["file"], lines[-1]["move"]) == (2, "2.toml", 4)
    status, output = replay(illegal, options="")
    assert status == 1
    assert 'deal 1, move 3 ("0 pass") is refused as MOVE_NOT_ALLOWED: You cannot pass' in output


@pytest.mark.parametrize(("path", "cause"), [(".", "Is a directory"), ("none", "No such file")])
def test_a_file_that_cannot_be_read_is_an_error(replay, path, cause):
    status, lines = replay(options=f"--json {path}")
    assert status == 2
    assert lines[0]["error"].startswith(f"{path}: cannot be read: {cause}")


def test_the_table_is_drawn_for_a_person(replay):
    assert replay(DURAK, options="--seat 0 --at 2")[1].splitlines() == [
        "0.toml: Durak",
        "",
        "Deal 1, move 2",
        "Ann beats 10♠ with K♠.",
        "    Trump: K♥   Stock: 12 cards",
        "    Table: 10♦/__  10♠/K♠   Discard pile: 0 cards",
        "  > 0 Ann    defends  9♣ 10♣ 9♦ A♥ 9♠",
        "    1 Boris  leads    4 cards",
    ]
    assert (
        "The match is over. Lost by Boris. Places: 1. Ann, 2. Boris."
        in replay(KOZEL, options="")[1]
    )
    assert [span.style for span in coloured("10♦ K♠").spans] == ["bold red", "bold"]


def test_a_seat_is_shown_only_what_it_could_see(replay):
    assert "Boris draws K♣ A♣." in replay(DURAK, options="")[1]
    assert not any(card in replay(DURAK, options="--seat 0")[1] for card in ("K♣", "A♣", "J♣"))
    line = replay(DURAK, options="--json --seat 0 --at 0")[1][0]
    assert (line["hands"][1], line["legal"]) == (None, [])


@pytest.mark.parametrize(
    ("option", "cause"), [("--seat 2", "no seat 2"), ("--at 5", "only 4 moves")]
)
def test_a_seat_or_a_moment_that_is_not_there_is_an_error(replay, option, cause):
    status, output = replay(DURAK, options=option)
    assert (status, cause in output) == (2, True)


@pytest.mark.parametrize("name", ["scripted", "quitter", "bot-and-clock", "never-started"])
def test_at_shows_each_version_of_an_export(replay, name):
    builder = HONEST[name]()
    text = builder.export()
    for version, match_version in enumerate(builder.versions, start=1):
        (status, lines), table = (
            replay(text, options=f"--json --at {version}"),
            match_version.match.table,
        )
        hands = [[list(map(str, hand)) for hand in table.hands]] if table else []
        assert (status, [line["hands"] for line in lines[-1:]]) == (0, hands)
    assert replay(text, options=f"--at {version + 1}")[0] == 2
    assert "No cards have been dealt." in replay(text, options="--at 1")[1]


def test_names_stay_text(replay):
    output = replay(changed(DURAK, "Ann", "[red]:smile:\\u001b[2J"), options="")[1]
    assert "[red]:smile:\\x1b[2J takes." in output


def test_the_output_is_utf_8_whatever_the_locale(tmp_path):
    (tmp_path / "game.toml").write_text(changed(DURAK, "Ann", "Änn"), encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "kozyr.cli", "replay", tmp_path / "game.toml"],
        env={**os.environ, "PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert "Änn beats 10♠ with K♠." in done.stdout.decode()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_event_has_a_sentence_and_every_table_can_be_drawn(game):
    for setup, viewer in zip(some_setups(game), [0, SPECTATOR, OPEN_CARDS] * 3, strict=False):
        names = [f"player{seat}" for seat in range(setup.seats)]
        drawing = Drawing(
            wire.encode_rules(game, setup.options), names, viewer if viewer == 0 else None
        )
        for _, _, state, events in random_match(setup):
            told = drawing.events(wire.encode_event(game, game.redact(e, viewer)) for e in events)
            assert len(told.plain.splitlines()) == len(events)
            view = wire.encode_view(game, game.view(state, viewer))
            assert drawing.table(view, game.waiting(state)).plain.count(">") == len(
                game.waiting(state)
            )


def test_too_many_legal_moves_to_list_get_a_clear_message(replay):
    """Each beat brings a new rank, of which the attacker holds two more cards."""
    ranks = "23456789"
    bout = [(f"{ranks[i]}{'CD'[i % 2]}", f"{ranks[i + 1]}{'CD'[i % 2]}") for i in range(7)]
    attacker = [card for card, _ in bout] + [rank + suit for rank in ranks for suit in "HS"]
    defender = [card for _, card in bout] + [rank + suit for rank in "TJQK" for suit in "CDHS"]
    moves = [move for led, beat in bout for move in (f"0 attack {led}", f"1 beat {led} {beat}")]
    record = f"""
        game = "durak"
        players = ["Ann", "Boris"]
        rules = {{ deck = 52, cap = "none", first_bout = "six" }}
        [[deals]]
        leader = 0
        hands = {[" ".join(attacker), " ".join(defender)]}
        trump = "AS"
        moves = {moves}
    """
    status, lines = replay(record)
    assert status == 2
    assert "more than 10000 legal moves" in lines[-1]["error"].replace(",", "")
    assert replay(record, options="")[0] == 0
