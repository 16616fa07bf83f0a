"""What is spliced from parts is what protobuf itself would have written."""

from typing import NamedTuple

import pytest
from msgspec.structs import asdict, replace

from kozyr.core.cards import ALL_CARDS
from kozyr.core.seats import OPEN_CARDS, SPECTATOR
from kozyr.core.splicing import nested, part, unsigned
from kozyr.core.table import Dealt
from kozyr.games import wire
from kozyr.match.encoder.replies import (
    encode_session_response,
    encode_watch_response,
)
from kozyr.match.encoder.updates import update_for
from kozyr.match.times import duration, timestamp
from kozyr.match.views.updates import seen_by, seen_by_all
from kozyr.record.export import versions_of
from kozyr.v1.log_pb2 import Entry, EntryBody
from kozyr.v1.match_pb2 import Event, Turn, Update
from kozyr.v1.match_service_pb2 import SessionResponse, WatchResponse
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
    version.match.table = replace(version.match.table, hands=(ALL_CARDS, ()))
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


def event_message(game, event):
    return event if type(event) is Event else Event(game=wire.encode_event(game, event))


def turn_message(turn):
    if turn is None:
        return None
    times = {"deadline": timestamp(turn.deadline), "banks": map(duration, turn.banks)}
    return Turn(**asdict(turn) | times)


def update_without_splicing(version, viewer, now):
    """The update, filled in field by field and with none of the encoder's code."""
    game, seen = version.match.terms.game, seen_by(version, viewer)
    fields = asdict(seen_by_all(version)) | {"turn": turn_message(version.match.turn)}
    for name in ("time", "stand_in_deadline"):
        fields[name] = fields[name] and timestamp(fields[name])
    update = Update(**fields)
    update.events.extend(event_message(game, event) for event in seen.events)
    if seen.seat is not None:
        update.seat = seen.seat
    if seen.view is not None:
        update.view.CopyFrom(wire.encode_view(game, seen.view))
    if seen.legal is not None:
        getattr(update.legal, game.wire.field).MergeFromString(game.wire.encode_legal(seen.legal))
    if version.match.turn is not None:
        update.server_time.FromMilliseconds(now)
    return update


@pytest.mark.parametrize("name", HONEST)
def test_every_entry(name):
    turn = None
    for version in HONEST[name]().versions:
        match, (actor, command, request_id) = version.match, version.known_envelope
        body = EntryBody(
            time_ms=match.time,
            actor={"role": actor.role, "subject": actor.subject},
            request_id=request_id,
            command=command,
            events=[event_message(match.terms.game, event) for event in version.events],
        )
        if match.turn is not None and match.turn is not turn:
            body.events.add(turn_timed=turn_message(turn := match.turn))
        assert version.body == body.SerializeToString()


def test_the_replies_of_a_watch_and_a_session():
    update, signed_in = Update(version=300), {"subject": "ann"}
    expected = SessionResponse(
        signed_in=signed_in,
        replies=[{"tag": 0, "update": update}, {"tag": 70_000, "played": {"version": 300}}],
    )
    replies = [
        (0, "update", update.SerializeToString()),
        (0, "signed_in", expected.signed_in.SerializeToString()),
        (70_000, "played", expected.replies[1].played.SerializeToString()),
    ]
    assert SessionResponse.FromString(encode_session_response(replies)) == expected
    assert encode_watch_response(replies[0]) == WatchResponse(update=update).SerializeToString()


@pytest.mark.parametrize("name", HONEST)
def test_every_update_from_a_decided_entry_and_from_a_replayed_one(name):
    builder = HONEST[name]()
    for decided, replayed in zip(builder.versions, versions_of(builder.entries), strict=True):
        match = decided.match
        assert list(match.deal_events) == list(replayed.match.deal_events)
        assert match.turn == replayed.match.turn
        for viewer in (SPECTATOR, OPEN_CARDS, *range(len(match.chairs))):
            expected = update_without_splicing(decided, viewer, now=1)
            assert expected.time.ToMilliseconds() == match.time
            assert update_for(decided, viewer, now=1) == expected
            assert update_for(replayed, viewer, now=1) == expected


def test_a_match_remembers_the_events_of_its_deal_and_no_others():
    since_dealt = []
    for version in LogBuilder(rules={"deals": 2}).fill().play().versions:
        for event in version.events:
            if type(event) is Dealt:
                since_dealt = []
            if type(event) is not Event:
                since_dealt.append(event)
        assert list(version.match.deal_events) == since_dealt
