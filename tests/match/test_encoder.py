"""What is spliced from parts is what protobuf itself would have written."""

from typing import NamedTuple

import pytest

from kozyr.core.cards import ALL_CARDS
from kozyr.core.seats import OPEN_CARDS, SPECTATOR
from kozyr.core.table import Dealt
from kozyr.games.wire import encode_view
from kozyr.match.encoder.splicing import nested, part, unsigned
from kozyr.match.encoder.updates import update_for
from kozyr.record.export import versions_of
from kozyr.v1.log_pb2 import Entry, EntryBody
from kozyr.v1.match_pb2 import Event
from tests.support.log_builder import LogBuilder
from tests.support.sample_matches import HONEST


@pytest.mark.parametrize("size", [1, 127, 128, 319, 320, 16_383, 16_384, 3_000_000])
def test_a_nested_field_of_any_size(size):
    content = b"%" * size
    assert nested(Entry.BODY_FIELD_NUMBER, content) == Entry(body=content).SerializeToString()


def test_a_field_whose_number_needs_two_bytes():
    assert nested(16, b"x") == b"\x82\x01\x01x"


@pytest.mark.parametrize("number", [0, 1, 127, 128, 300, 2**21, 2**32 - 1])
def test_a_number_of_any_size(number):
    assert unsigned(Entry.VERSION_FIELD_NUMBER, number) == Entry(version=number).SerializeToString()


def test_a_hand_of_every_card():
    version = LogBuilder().fill().versions[-1]
    version.match.table = version.match.table._replace(hands=(ALL_CARDS, ()))
    assert [update_for(version, seat, 0).view.hand for seat in (0, 1)] == [list(ALL_CARDS), []]


def test_two_kinds_of_event_with_equal_fields_are_not_confused():
    class Took(NamedTuple):
        seat: int

    class Passed(NamedTuple):
        seat: int

    encode = part(lambda event: Entry(key_id=type(event).__name__))
    assert [Entry.FromString(encode(kind(1))).key_id for kind in (Took, Passed)] == [
        "Took",
        "Passed",
    ]


@pytest.mark.parametrize("name", HONEST)
def test_every_entry(name):
    for version in HONEST[name]().versions:
        assert EntryBody.FromString(version.entry.body).SerializeToString() == version.entry.body


@pytest.mark.parametrize("name", HONEST)
def test_updates_are_the_same_from_a_decided_entry_as_from_a_replayed_one(name):
    builder = HONEST[name]()
    for decided, replayed in zip(builder.versions, versions_of(builder.entries), strict=True):
        match = decided.match
        assert list(match.deal_events) == list(replayed.match.deal_events)
        for viewer in (SPECTATOR, OPEN_CARDS, *range(len(match.chairs))):
            update = update_for(decided, viewer, now=1)
            assert update.server_time.ToMilliseconds() == (match.turn is not None)
            assert update == update_for(replayed, viewer, now=1)
            assert update.time.ToMilliseconds() == match.time
            if match.table is not None:
                game = match.terms.game
                assert update.view == encode_view(game, game.view(match.table, viewer))


def test_a_match_remembers_the_events_of_its_deal_and_no_others():
    since_dealt = []
    for version in LogBuilder(rules={"deals": 2}).fill().play().versions:
        for event in version.events:
            if type(event) is Dealt:
                since_dealt = []
            if type(event) is not Event:
                since_dealt.append(event)
        assert list(version.match.deal_events) == since_dealt
