"""A row leaves out what follows from earlier entries, and gives back the very same entry."""

import pytest

from kozyr.core.refusals import Reason, Refusal
from kozyr.runtime.matches.rows import entries_of, replay_rows, row_of
from kozyr.v1.log_pb2 import EntryBody
from tests.support.log_builder import LogBuilder
from tests.support.sample_matches import HONEST
from tests.torture.rows import whole_entries


def rows_of(builder):
    befores = [None, *(version.match for version in builder.versions)]
    return list(map(row_of, befores, builder.versions))


def replayed(rows):
    return (version.entry for version in replay_rows(rows))


def assert_comes_back(builder):
    rows = rows_of(builder)
    assert entries_of(rows) == list(replayed(rows)) == builder.entries
    assert list(whole_entries(bytes.fromhex(builder.match.terms.match_id), rows)) == builder.entries


@pytest.mark.parametrize("name", HONEST)
def test_every_kind_of_match_comes_back_byte_for_byte(name):
    assert_comes_back(HONEST[name]())


@pytest.mark.parametrize("by_platform", [False, True])
@pytest.mark.parametrize(
    "players",
    [
        ["a", "aa", "aaa"],
        ["studio", "stud", "r1"],  # the creator's id, a part of it, and a request id
        ['"', "*", "0"],  # each is also a tag of protobuf's
        ["я" * 64, "x" * 128, "x" * 127],
        [f"player {seat}" for seat in range(8)],
    ],
)
def test_ids_of_any_shape_come_back(players, by_platform):
    builder = LogBuilder("kozel" if len(players) > 6 else "durak", len(players))
    for player in players:
        builder.join(player)
    assert_comes_back(builder.play(80, by_platform))


def test_a_move_is_stored_without_the_ids_that_the_match_already_has():
    builder = LogBuilder().fill().play(1, by_platform=True)
    mover = builder.versions[-1].envelope.command.play.player_id.encode()
    body, row = builder.entries[-1].body, rows_of(builder)[-1]
    sender = EntryBody(actor=EntryBody.FromString(body).actor).SerializeToString()
    assert len(row.body) == len(body) - len(sender) - len(mover) + 4


@pytest.mark.parametrize("read", [entries_of, lambda rows: list(replayed(rows))])
def test_any_changed_byte_is_found_in_its_own_entry(read):
    rows = rows_of(LogBuilder().fill().play(3, by_platform=True))
    for index in (1, 4):
        row = rows[index]
        changed = [row._replace(hash_prefix=each) for each in (b"", bytes(4), row.hash_prefix[:3])]
        changed += [row._replace(body=each) for each in (b"", b"\0", bytes(5000), row.body[2:])]
        for at, byte in enumerate(row.body):
            changed.append(
                row._replace(body=row.body[:at] + bytes([byte ^ 1]) + row.body[at + 1 :])
            )
        for damaged in changed:
            with pytest.raises(Refusal) as caught:
                read([*rows[:index], damaged, *rows[index + 1 :]])
            assert caught.value.reason is Reason.MATCH_DAMAGED
            assert caught.value.values["version"] == str(row.version)
