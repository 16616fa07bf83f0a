import re
import signal
from functools import partial

import pytest

from kozyr.cli.terminal.drawing import terminal
from kozyr.cli.terminal.menu import Menu, Unclear, spelled
from kozyr.client import Client
from kozyr.match.encoder.updates import update_for
from kozyr.record.reader import parse_record
from kozyr.v1.match_pb2 import ENDING_RESIGNED, STATUS_ABORTED, STATUS_PLAYING
from tests.cli.screen import on_screen
from tests.support.calls import position
from tests.support.client_play import AGAINST_A_BOT
from tests.support.command_line import flags_for, run
from tests.support.log_builder import LogBuilder
from tests.support.servers import kozyr, token

CTRL_D = "\x04"

playing = partial(on_screen, "play")


@pytest.fixture
def shop(server):
    with Client(server.address, token(server.data_dir, "shop", "platform")) as client:
        yield client


def test_a_whole_match_against_bots_on_a_temporary_server_in_an_ascii_locale(tmp_path):
    env = {"TMPDIR": str(tmp_path), "PYTHONIOENCODING": "ascii"}
    arguments = "--game", "kozel", "--players", 4, "--rule", "teams", "--rule", "penalty_limit=2"

    game = kozyr("play", *arguments, "--bot", "easy", "--name", "Аня", input="1\n" * 500, env=env)

    assert (game.returncode, game.stderr) == (0, "")
    assert re.search(r"Your move:\n +1\) \w+ (10|\w)[♣♦♥♠]", game.stdout)
    assert "bot-1-easy & bot-3-easy" in game.stdout
    assert "Verified: " in game.stdout.partition("The match is over.")[2]
    assert list(tmp_path.iterdir()) == []


def test_typed_cards_mistakes_hints_and_resigning(server, shop):
    terms = {"rules": {"durak": {}}, "hints": True, "seats": [{}, {"bot": "BOT_LEVEL_EASY"}]}
    match = shop.create(terms, script=[position("7C 7D TH", "8C 6D AH")])

    with playing("--join", match.match_id, "--name", "[b]ann", *flags_for(server)) as ann:
        ann.shows(r"(?s)\[b\]ann +leads +7♣ 7♦ 10♥.*3\) attack 7♣ 7♦.*> ")
        ann.answers("9", "numbered from 1 to 4")
        ann.answers("shuffle", '"shuffle" is not a move')
        ann.answers("7c 10h", "(?i)one rank")
        ann.answers("hint", "A bot would play: attack")
        ann.answers("help", "give up the match")
        ann.answers("7♣", r"(?s)beats 7♣ with 8♣.*2\) pass")
        ann.answers("RESIGN", r"(?s)Lost by \[b\]ann.*Verified.*scripted")
        assert ann.exit_status() == 0


def test_coming_back_to_signed_play_is_no_change_of_device(server, shop, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    match_id = shop.create(AGAINST_A_BOT | {"signed_play": True}).match_id
    joining = "--join", match_id, "--name", "ann", *flags_for(server)
    for line in ("quit", "resign"):
        with playing(*joining) as ann:
            ann.shows("Trump: ")
            ann.answers(line, "Come back with" if line == "quit" else "Verified: ")
    assert shop.table(match_id).verify().seats[0][1:3] == (1, 0)


def test_a_guest_joins_by_invite_code_and_the_host_leaves_and_comes_back(server, shop, tmp_path):
    as_ann = "--name", "ann", *flags_for(server)
    as_guest = "--name", "Boris", "--server", server.address, "--data-dir", tmp_path

    with playing("--private", "--players", 4, "--clock", 600, *as_ann) as ann:
        match_id, code = ann.shows(r"match (\w{32})"), ann.shows(r"--join (\w{10}) ")
        ann.answers("start", "needs 2, 3 or 4 players, and has 1")
        ann.answers("1", "It is not your turn")
        with playing("--join", code.lower(), *as_guest) as boris:
            ann.shows("Boris sits down")
            boris.answers("start", "Only the host")
            ann.answers("bot", "Waiting for 1 more player")
            ann.answers("start", "Trump: ")
            ann.process.send_signal(signal.SIGINT)
            ann.shows(f"Come back with: kozyr play --join {match_id}")
            assert ann.exit_status() == 128 + signal.SIGINT
            assert shop.table(match_id).look().status == STATUS_PLAYING

            with playing("--join", match_id, *as_ann) as again:
                again.shows("(?s)You already sit here as ann.*Trump: ")
                boris.shows("Trump: ")
                boris.type(CTRL_D)
                boris.shows("A guest cannot come back, so you have resigned")
                again.shows("Lost by Boris")
                assert (boris.exit_status(), again.exit_status()) == (0, 0)
    assert shop.table(match_id).look().match.result.ending == ENDING_RESIGNED


def test_a_platforms_token_hosts_a_table_and_quitting_closes_it(server, shop, tmp_path):
    flags = "--server", server.address, "--token", token(server.data_dir, "shop", "platform")
    with playing("--host", "--name", "ann", *flags, "--data-dir", tmp_path) as ann:
        table = shop.table(ann.shows(r"--join (\w{32})"))
        assert table.look().match.seats[0].player_id == "ann"
        ann.answers("quit", "You have closed the table")
        assert ann.exit_status() == 0
    assert table.look().status == STATUS_ABORTED


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--players", 1], 2, "not 1"),
        (["--rule", "dek=24"], 2, 'did you mean "deck"'),
        (["--rule", "deck=25"], 2, "The option deck must be"),
        (["--rule", "teams", "--players", 3], 2, "needs 4 or 6 seats"),
        (["--bot", "cruel"], 2, "cruel"),
        (["--join", "ABCDEFGH23", "--players", 3], 2, "has its terms already"),
        (["--join", "ABCDEFGH23"], 1, "No match has that invite code"),
        (["--join", "0" * 32], 1, "no match"),
        (["--join", ""], 2, "match id or an invite code"),
        (["--name", "\udcff"], 2, "is not valid text"),
        (["--name", ""], 2, "required"),
    ],
)
def test_a_mistake_is_named(server, arguments, status, cause):
    game = run("play", *arguments, *flags_for(server))
    assert (game.exit_code, game.stdout) == (status, "")
    assert cause in game.stderr


def menu_at(game, hands, *moves, **rules):
    text = f'game = "{game}"\nplayers = ["a", "b"]\n[[deals]]\nleader = 0\ntrump = "6S"\n'
    script = [parse_record(f"{text}hands = {hands}").deals[0].deal]
    builder = LogBuilder(game, script=script, rules=rules).fill()
    for move in moves:
        builder.move(move)
    update = update_for(builder.versions[-1], builder.match.waiting_on[0], 0)
    return Menu(builder.game, update)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("1", "beat 7♣ 8♣"),
        ("8c", "beat 7♣ 8♣"),
        ("8c, 7c", "beat 7♣ 8♣"),
        ("Beat 8♣", "beat 7♣ 8♣"),
        ("7h", "transfer 7♥"),
        ("7d 7s", "beat 7♦ 7♠"),
        ("transfer 7s", "transfer 7♠"),
        ("take", "take"),
        ("beat 7c 9d", "beat 7♣ 9♦"),  # the server will say why not
    ],
)
def test_a_move_is_known_by_its_number_or_by_its_cards(typed, meant):
    menu = menu_at("durak", ["7C 7D 6C 6D 6H 8H", "8C 9D 7H 7S"], "0 attack 7C 7D", transfer=True)
    assert spelled(menu.meant(typed)) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ah", 'could be "beat A♥" or "discard A♥"'),
        ("0", "numbered from 1 to 3"),
        ("9" * 900, "numbered from 1 to 3"),
        ("kd", "no move with K♦"),
        (",", "no move with no cards"),
        ("1x", "is not a card"),
        ("beat", "cannot have 0 cards"),
    ],
)
def test_a_line_that_names_no_one_move_says_why(typed, cause):
    with pytest.raises(Unclear, match=cause):
        menu_at("kozel", ["KH 9C", "AH TC"], "0 lead KH").meant(typed)


def test_a_long_list_is_cut_but_every_move_can_be_typed(capsys):
    hand = " ".join(rank + suit for rank in "789" for suit in "CDHS")
    menu = menu_at("durak", [hand, "AC AD AH AS KC KD"])

    terminal().print(menu.drawn())

    assert "and 15 more" in capsys.readouterr().out
    assert spelled(menu.meant("9s 9h 9d 9c")) == "attack 9♣ 9♦ 9♥ 9♠"
