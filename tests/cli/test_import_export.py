import json
from dataclasses import replace
from pathlib import Path

import pytest

from kozyr.audit.verify import verify
from kozyr.client import Client
from kozyr.node.process import ServerProcess
from kozyr.record.reader import parse_record, read_record
from kozyr.v1.match_pb2 import STATUS_PLAYING
from tests.support.client_play import DURAK as SETTINGS
from tests.support.command_line import flags_for, run, spawn
from tests.support.log_builder import LogBuilder
from tests.support.proxy import Proxy
from tests.support.sample_records import DURAK, SHORT_FIRST_DEAL, changed
from tests.support.servers import kozyr, token

EXPORTS = sorted((Path(__file__).parents[1] / "vectors" / "good").glob("*.toml"))
RESIGNED = changed(DURAK, '"1 pass",', '"1 pass", "0 resign"')


def game_in(record):
    return replace(record, match={}, proof={})


def saved(folder, text, name="record.toml"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def matches_of(server, tenant):
    with Client(server.address, token(server.data_dir, "shop", "platform", tenant)) as client:
        return list(client.matches.all_matches())


def test_every_kind_of_exported_match_is_imported_and_comes_back_the_same(server, tmp_path):
    flags = "--server", server.address, "--token", token(server.data_dir, "shop", "platform")

    imported = run("import", *EXPORTS, *flags, "--data-dir", tmp_path / "none")

    assert (imported.exit_code, imported.stderr) == (0, "")
    assert len(EXPORTS) > 10
    for path, match_id in zip(EXPORTS, imported.stdout.splitlines(), strict=True):
        export = run("export", match_id, *flags).stdout_bytes
        assert game_in(parse_record(export)) == game_in(read_record(path)), path.name
        assert verify(export).verified
    assert list(tmp_path.iterdir()) == []


def test_a_game_survives_kill_9_during_its_import_and_after_it(tmp_path, database_url):
    original = LogBuilder(seed=1, rules={"deals": 2}).fill().play().export()
    env = {"KOZYR_DATABASE_URL": database_url} if database_url else {}
    with (
        ServerProcess(tmp_path / "data", "--bot-workers", "0", env=env) as server,
        Proxy(server.address) as proxy,
    ):

        def crash():
            server.kill()
            server.start()
            return True

        proxy.lose_reply(b"boris\x22", until=crash)  # his id, and then a move
        flags = "--server", proxy.address, "--data-dir", server.data_dir
        imported = run("import", saved(tmp_path, original), *flags)
        assert (imported.exit_code, proxy.sprung) == (0, 1)

        crash()
        export = run("export", imported.stdout.strip(), *flags).stdout_bytes

        assert game_in(parse_record(export)) == game_in(parse_record(original))
        assert verify(export).verified
        assert len(matches_of(server, "default")) == 1


def test_an_import_waits_for_a_server_that_is_not_up_yet(server, tmp_path):
    with Proxy(server.address) as proxy:
        proxy.down = True
        flags = "--server", proxy.address, "--data-dir", server.data_dir
        with spawn("import", saved(tmp_path, RESIGNED), *flags) as importing:
            assert "Trying for up to a minute" in importing.stderr.readline()
            proxy.down = False
            printed, complaints = importing.communicate()
    assert (importing.returncode, len(printed), complaints) == (0, 33, "")


def test_unfinished_matches_stay_in_play_and_each_import_is_a_new_match(server, tmp_path):
    files = saved(tmp_path, DURAK, "a.toml"), saved(tmp_path, SHORT_FIRST_DEAL, "b.toml")
    flags = flags_for(server, "unfinished")

    ids = [*run("import", *files, *flags).stdout.split(), run("import", files[0], *flags).stdout]

    listed = matches_of(server, "unfinished")
    assert {match.match_id for match in listed} == {each.strip() for each in ids}
    assert [(match.status, match.settings.scripted) for match in listed] == [
        (STATUS_PLAYING, True)
    ] * 3
    export = run("export", ids[0], *flags)
    assert (export.exit_code, export.stdout) == (1, "")
    assert "until the match is over" in export.stderr


def test_names_in_any_script_come_back_as_utf_8_on_any_terminal(server, tmp_path):
    text = changed(RESIGNED, '"Ann", "Boris"', '"Аня [b]", "花子 \\"🃏\\""')
    match_id = run("import", saved(tmp_path, text), *flags_for(server)).stdout.strip()
    env = {"KOZYR_SERVER": server.address, "KOZYR_DATA_DIR": str(server.data_dir)}

    export = kozyr("export", match_id, env=env | {"PYTHONIOENCODING": "ascii"}, encoding="utf-8")

    assert game_in(parse_record(export.stdout)) == game_in(parse_record(text))


@pytest.mark.parametrize(
    ("old", "new", "status", "cause"),
    [
        ('"0 take"', '"0 attack 9C"', 1, 'deal 1, move 3 ("0 attack 9C") is refused as'),
        ('"Boris"', '"Ann"', 2, 'seats 0 and 1 are both named "Ann"'),
        ('"Boris"', '""', 2, "the name of seat 1 is required"),
        ('"Boris"', '"Bo\\u001bris"', 2, "the name of seat 1 has a control character"),
        ('"Boris"', f'"{"я" * 65}"', 2, "has 130 bytes, and the limit is 128"),
        ("trump", "tramp", 2, "trump"),
    ],
    ids=["illegal", "twins", "nameless", "control", "long", "misspelt"],
)
def test_a_fault_in_any_file_is_found_before_anything_is_created(
    server, tmp_path, old, new, status, cause
):
    good, bad = saved(tmp_path, DURAK, "good.toml"), saved(tmp_path, changed(DURAK, old, new))

    imported = run("import", good, bad, *flags_for(server, "faults"))

    assert (imported.exit_code, imported.stdout) == (status, "")
    assert imported.stderr.startswith(f"{bad}: ")
    assert cause in imported.stderr
    assert matches_of(server, "faults") == []


def test_without_a_way_to_sign_in_it_says_what_to_give_and_makes_no_key(server, tmp_path):
    importing = "import", saved(tmp_path, DURAK), "--server", server.address
    folder = tmp_path / "data"

    assert "There is no token, and no key" in run(*importing, "--data-dir", folder).stderr
    assert not folder.exists()
    token(folder, "so that the folder has a key")
    assert "is not this server's" in run(*importing, "--data-dir", folder).stderr
    as_player = run(*importing, "--token", token(server.data_dir, "ann"))
    assert (as_player.exit_code, as_player.stderr) == (
        1,
        "Error: Importing needs a platform's token\n",
    )


@pytest.fixture(scope="module")
def played(server):
    """Matches by name. All but the last are over."""
    plans = {
        "first": (["ann", "boris"], "cup"),
        "second": (["ann", "clara"], "cup"),
        "aborted": (["boris", "ann"], "club"),
        "in play": (["ann", "boris"], "cup"),
    }
    ids = {}
    with Client(server.address, token(server.data_dir, "shop", "platform", "bulk")) as shop:
        for name, (players, event) in plans.items():
            ids[name] = shop.create(SETTINGS, labels={"event": event}).match_id
            tables = [shop.join(ids[name], player_id=player) for player in players]
            if name == "aborted":
                shop.matches.abort_match(match_id=ids[name], reason="Closing time")
            elif name != "in play":
                tables[1].resign()
    return ids


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        (["--all"], ["first", "second", "aborted"]),
        (["--player", "ann", "--player", "boris"], ["first", "aborted"]),
        (["--label", "event=cup"], ["first", "second"]),
        (["--public-label", "event=cup"], []),
        (["--ending", "aborted"], ["aborted"]),
        (["--ending", "resigned", "--player", "boris", "--since", "2020-01-01"], ["first"]),
        (["--before", "2020-01-01"], []),
        (["--before", "1970-01-01"], []),
        (["--since", "9999-12-31T23:59-12:00"], []),
        (["--game", "kozel"], []),
    ],
)
def test_an_auditor_exports_in_bulk_by_filters(server, played, tmp_path, filters, expected):
    auditor = token(server.data_dir, "audit", "auditor", "bulk")

    export = run(
        "export", *filters, "--out", tmp_path, "--server", server.address, "--token", auditor
    )

    files = [tmp_path / f"{played[name]}.toml" for name in expected]
    assert export.exit_code == 0
    assert set(map(Path, export.stdout.split())) == set(tmp_path.iterdir()) == set(files)
    assert all(verify(file.read_bytes()).match_id == file.stem for file in files)


def test_json_lines_have_each_move_with_its_time_and_sender(server, played):
    export = run("export", "--label", "event=cup", "--jsonl", *flags_for(server, "bulk"))

    moves = [json.loads(line) for line in export.stdout.splitlines()]
    assert {(m["match_id"], m["player"], m["move"], m["sender"]) for m in moves} == {
        (played["first"], "boris", "1 resign", "shop"),
        (played["second"], "clara", "1 resign", "shop"),
    }
    assert all(move["time"].endswith("Z") for move in moves)


def test_a_match_that_cannot_be_exported_does_not_stop_the_others(server, played, tmp_path):
    ids = "0" * 32, played["in play"], played["first"].upper()

    export = run("export", *ids, "--out", tmp_path / "new", *flags_for(server, "bulk"))

    assert (export.exit_code, len(export.stderr.splitlines())) == (1, 2)
    assert [file.stem for file in (tmp_path / "new").iterdir()] == [played["first"]]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ([], 2, "either match ids, or filters"),
        (["0" * 32, "--all"], 2, "either match ids, or filters"),
        (["--all"], 2, "--out FOLDER or --jsonl"),
        (["../secret"], 2, "is not a match id"),
        (["--jsonl", "--label", "cup"], 2, "KEY=VALUE"),
        (["--jsonl", "--since", "yesterday"], 2, "is not a date"),
        (["--jsonl", "--player", "\udcff"], 2, "is not valid text"),
        (["--jsonl", "--player", "x" * 200], 1, "the limit is 128"),
        (["--all", "--out", Path(__file__) / "folder"], 1, "Not a directory"),
    ],
)
def test_a_mistake_in_an_export_is_named(server, played, arguments, status, cause):
    export = run("export", *arguments, *flags_for(server, "bulk"))
    assert (export.exit_code, export.stdout) == (status, "")
    assert cause in export.stderr


def test_an_export_into_a_closed_pipe_ends_quietly(server, played):
    with spawn("export", played["first"], *flags_for(server, "bulk")) as export:
        export.stdout.close()
        assert export.stderr.read() == ""
