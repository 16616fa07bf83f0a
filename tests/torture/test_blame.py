"""The checker for P9 finds each way in which a player could pay for an outage or their node."""

import pytest

from kozyr.match.model import CLOCK
from kozyr.match.times import SECOND
from kozyr.v1.incident_pb2 import Incident
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import Update
from tests.support.log_builder import NAMES, LogBuilder
from tests.torture.blame import blame
from tests.torture.history import Attempt, Freeze, History, Log, Span, Stream

CLOCK_WITH_A_BANK = {"move_time": {"seconds": 10}, "bank": {"seconds": 300}}
FORFEITING = {"move_time": {"seconds": 10}, "on_timeout": "ON_TIMEOUT_FORFEIT"}


def black_out(builder, seconds):
    began = builder.now / SECOND
    builder.now += seconds * SECOND
    return Span(began, began + seconds)


def findings(builder, *blackouts, **more):
    return list(blame(History(logs={"m": Log(builder.entries)}, blackouts=blackouts, **more)))


@pytest.mark.parametrize("extended", [False, True])
@pytest.mark.parametrize("end_turn", [lambda b: b.play(1), LogBuilder.run_out_of_time])
def test_a_turn_that_an_outage_has_cut_must_begin_again(extended, end_turn):
    builder = LogBuilder(clock=CLOCK_WITH_A_BANK).fill()
    blackout = black_out(builder, 120)
    if extended:
        builder.send(CLOCK, extend=Command.Extend())
    end_turn(builder)

    found = findings(builder, blackout)

    assert ["lost 120.0 s" in finding for finding in found] == ([] if extended else [True])


@pytest.mark.parametrize("put_off", [False, True])
@pytest.mark.parametrize("started", [False, True])
def test_a_wait_must_be_put_off_by_the_outage(started, put_off):
    builder = LogBuilder(start_within={"seconds": 60}, abandon_after={"seconds": 60})
    blackout = black_out(builder.fill() if started else builder, 30)
    builder.now += (60 if put_off else 30) * SECOND
    builder.send(CLOCK, expire=Command.Expire())

    found = findings(builder, blackout)

    assert ["after only 30." in finding for finding in found] == ([] if put_off else [True])


def test_a_timeout_by_a_clock_that_is_ahead():
    builder = LogBuilder(clock=CLOCK_WITH_A_BANK).fill().run_out_of_time()
    shown = {("m", builder.match.version): builder.now / SECOND - 45}
    assert findings(builder, first_shown=shown) == [
        "m: version 4 was known 45.0 s before its own time"
    ]


def test_a_move_dated_by_a_clock_that_is_behind():
    builder = LogBuilder(clock=CLOCK_WITH_A_BANK).fill().play(1)
    sent = Attempt("r3", "m", b"", 0, began=builder.now / SECOND + 45)
    assert findings(builder, attempts=[sent]) == ["m: version 4 is dated 45.0 s before it was sent"]


def cut_off(builder, seconds, seat=None, node=0, back_after=None):
    """Node 0 fails, while the player in that seat, or else the awaited one, watches on `node`."""
    seat = builder.match.waiting_on[0] if seat is None else seat
    began, name = builder.now / SECOND, NAMES[seat]
    seen = [Update(seat=seat).SerializeToString()]
    streams = [Stream("m", name, node, 0, seen, began=began - 0.1)]
    if back_after is not None:
        streams.append(Stream("m", name, 1, 3, began=began + back_after))
    return {"streams": streams, "node_failures": [Span(began, began + seconds, node=0)]}


@pytest.mark.parametrize(
    ("failure", "lost"),
    [
        pytest.param({"seconds": 60}, "10.0", id="for the whole turn"),
        pytest.param({"seconds": 4}, "4.0", id="until the node came back"),
        pytest.param({"seconds": 60, "back_after": 5}, "5.0", id="until they went elsewhere"),
        pytest.param({"seconds": 60, "back_after": 0.5}, None, id="they went elsewhere at once"),
        pytest.param({"seconds": 60, "node": 2}, None, id="it was not their node"),
    ],
)
def test_a_player_whose_node_failed_must_not_time_out(failure, lost):
    builder = LogBuilder(clock=FORFEITING).fill()
    facts = cut_off(builder, **failure)

    found = findings(builder.run_out_of_time(), **facts)

    assert [f"lost {lost} s to its node" in finding for finding in found] == [True] * bool(lost)


def test_a_turn_that_began_again_after_the_failure_may_time_out():
    builder = LogBuilder(clock=FORFEITING).fill()
    facts = cut_off(builder, 12)
    builder.now += 12 * SECOND
    builder.send(CLOCK, extend=Command.Extend())
    assert findings(builder.run_out_of_time(), **facts) == []


def test_the_failure_of_the_opponents_node_is_no_excuse():
    builder = LogBuilder(clock=FORFEITING).fill()
    facts = cut_off(builder, 60, seat=1 - builder.match.waiting_on[0])
    assert findings(builder.run_out_of_time(), **facts) == []


@pytest.mark.parametrize(("seconds", "drew_on_the_bank"), [(5, False), (20, True)])
def test_a_player_whose_node_failed_keeps_their_bank(seconds, drew_on_the_bank):
    builder = LogBuilder(clock=CLOCK_WITH_A_BANK).fill()
    facts = cut_off(builder, seconds)
    builder.now += seconds * SECOND

    found = findings(builder.play(1), **facts)

    assert ["lost 20.0 s to its node" in finding for finding in found] == [True] * drew_on_the_bank


@pytest.mark.parametrize(
    ("extended", "kind", "found"),
    [
        (True, Incident.KIND_NODE_FAILED, []),
        (True, Incident.KIND_DISCONNECTED, ["m: its timeline does not show freeze 1"]),
        (False, Incident.KIND_NODE_FAILED, ["freeze 1: no turn was given back"]),
    ],
)
def test_a_freeze_must_give_a_turn_back_and_be_in_the_timeline(extended, kind, found):
    builder = LogBuilder(clock=FORFEITING).fill()
    began = builder.now // SECOND
    if extended:
        builder.send(CLOCK, extend=Command.Extend())
    incident = Incident(kind=kind, time={"seconds": began}, end_time={"seconds": began + 5})
    assert findings(builder, freezes=[Freeze(began, began + 20, {"m": [incident]})]) == found
