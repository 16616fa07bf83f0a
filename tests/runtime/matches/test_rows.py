"""A row gives back the very same entry: plain, sealed, or shortened as release 0.1.0 wrote it."""

import pytest

from kozyr.core.refusals import Reason, Refusal
from kozyr.runtime.matches.projections import change_for
from kozyr.runtime.matches.rows import entries_of, replay_rows, row_of
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.v1.log_pb2 import EntryBody
from tests.support.log_builder import SIGNER, LogBuilder
from tests.support.sample_matches import HONEST
from tests.torture.rows import whole_entries

KEYS = WrappingKeys([SIGNER])


def plain(builder):
    return [row_of(version) for version in builder.versions]


def sealed(builder):
    key = KEYS.new_match_key(SIGNER.key_id, builder.match.terms.match_id)
    steps = zip([None, *builder.versions], builder.versions, strict=False)
    return [change_for(before and before.match, version, key).row for before, version in steps]


def shortened(builder):
    first, *rows = plain(builder)
    creator = EntryBody(actor=EntryBody.FromString(first.body).actor).SerializeToString()
    for index, before in enumerate(builder.versions[:-1]):
        body, players = rows[index].body, [chair.player.encode() for chair in before.match.chairs]
        for which, known in enumerate([creator, *players[:7]]):
            if known and 0 <= (at := body.find(known)) < 256:
                body = bytes((which, at)) + body.replace(known, b"", 1)
        rows[index] = rows[index]._replace(body=body)
    return [first, *rows]


def replayed(rows):
    return [version.entry for version in replay_rows(rows)]


def assert_comes_back(builder):
    match_id = builder.match.terms.match_id
    for stored in (plain, sealed, shortened):
        rows = KEYS.open_log(match_id, stored(builder))
        assert entries_of(rows) == replayed(rows) == builder.entries
    for rows in (plain(builder), sealed(builder)):
        again = whole_entries(bytes.fromhex(match_id), rows, signing_key=bytes(range(32)))
        assert list(again) == builder.entries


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


def test_no_two_rows_share_a_nonce_even_at_one_version():
    builder = LogBuilder().fill().play(20)
    assert len({row.nonce for row in sealed(builder) + sealed(builder)}) == 2 * 23


def test_a_sealed_row_opens_only_in_its_own_place():
    builder = LogBuilder().fill().play(2).abort()
    match_id, rows = builder.match.terms.match_id, sealed(builder)
    moved = [*rows[:3], rows[4]._replace(version=4), *rows[4:]]
    for other_id, other_rows in ((match_id, moved), ("0" * 32, rows)):
        with pytest.raises(Refusal, match="cannot be decrypted"):
            KEYS.open_log(other_id, other_rows)


@pytest.mark.parametrize("stored", [plain, sealed, shortened])
@pytest.mark.parametrize("read", [entries_of, replayed])
def test_any_changed_byte_is_found_in_its_own_entry(read, stored):
    builder = LogBuilder().fill().play(3, by_platform=True)
    match_id, rows = builder.match.terms.match_id, stored(builder)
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
                read(KEYS.open_log(match_id, [*rows[:index], damaged, *rows[index + 1 :]]))
            assert caught.value.reason is Reason.MATCH_DAMAGED
            assert caught.value.values["version"] == str(row.version)
