"""The record of a match, from its entries."""

import json
import tomllib

import pytest

from kozyr.audit.moves import move_lines
from kozyr.core.refusals import Reason, Refusal
from kozyr.record.reader import parse_record
from kozyr.record.replay import replay
from kozyr.v1.log_pb2 import Entry
from tests.support.log_builder import PUBLIC_KEYS, LogBuilder, export_record
from tests.support.sample_matches import HONEST, short_durak


def match_table(name):
    return tomllib.loads(HONEST[name]().export())["match"]


@pytest.mark.parametrize("name", HONEST)
def test_an_export_replays_to_the_same_table_and_can_be_played_again_as_a_script(name):
    builder = HONEST[name]()
    record = parse_record(builder.export())
    frames = list(replay(record))
    assert (frames[-1].state if frames else None) == builder.match.table
    if frames:
        script = [deal for deal, _ in record.deals]
        again = LogBuilder(
            record.game.name, len(record.players), rules=record.options._asdict(), script=script
        )
        again.fill()
        for _, moves in record.deals:
            for move in moves:
                again.move(move)
        assert again.match.table == builder.match.table


def test_it_says_how_and_when_the_match_ended():
    table = match_table("never-started")
    assert table["created"] == "2026-01-01T00:00:00.000Z"
    assert table["ended"].startswith("2026-01-01T01:00:00.")
    assert (table["ending"], "started" in table, table["moves"]) == ("never_started", False, [])
    assert match_table("bot-and-clock")["reason"] == "The table was closed"
    assert match_table("forfeit")["ending"] == "forfeited"


def test_it_says_who_sent_each_move():
    def senders(name):
        return {(move["role"], move.get("sender")) for move in match_table(name)["moves"]}

    assert senders("bot-and-clock") == {("bot", None), ("clock", None)}
    assert senders("seats-closed-up") == {("platform", "studio"), ("player", "boris")}


def test_quitting_is_listed_but_is_no_move_of_the_deal():
    exported = tomllib.loads(HONEST["quitter"]().export())
    first, *others = exported["match"]["moves"]
    assert (first["move"], first["quit"]) == ("0 resign", True)
    assert exported["deals"][0]["moves"] == [move["move"] for move in others]


def test_labels_are_shown_only_with_their_annex():
    entries = short_durak(labels={"stake": "500"}).entries
    assert parse_record(export_record(entries, PUBLIC_KEYS)).match["labels"] == {"stake": "500"}
    entries[0].ClearField("annex")
    assert "stake" not in export_record(entries, PUBLIC_KEYS)


def test_a_match_that_is_not_over_or_is_damaged_is_not_exported():
    entries = short_durak().entries
    changed = Entry(version=10, body=entries[-1].body, hash=bytes(32))
    for given, reason in [
        (entries[:-1], Reason.MATCH_NOT_OVER),
        ([*entries[:-1], changed], Reason.MATCH_DAMAGED),
        ([], Reason.MATCH_DAMAGED),
    ]:
        with pytest.raises(Refusal) as refused:
            export_record(given, PUBLIC_KEYS)
        assert refused.value.reason is reason


def test_json_lines_have_a_move_with_its_time_and_sender_on_each():
    builder = LogBuilder().fill().move("0 resign", by_platform=True)
    table = parse_record(builder.export()).match
    assert list(map(json.loads, move_lines(builder.export()))) == [
        {
            "match_id": table["id"],
            "game": "durak",
            "version": 4,
            "deal": 0,
            "move": "0 resign",
            "time": table["ended"],
            "role": "platform",
            "sender": "studio",
            "quit": False,
            "seat": 0,
            "player": "ann",
        }
    ]
