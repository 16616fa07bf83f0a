"""The checker for P9 finds each way in which a player could pay for an outage."""

import pytest

from kozyr.match.model import CLOCK
from kozyr.match.times import SECOND
from kozyr.v1.log_pb2 import Command
from tests.support.log_builder import LogBuilder
from tests.torture.blame import blame
from tests.torture.history import Attempt, History, Log, Span

CLOCK_WITH_A_BANK = {"move_time": {"seconds": 10}, "bank": {"seconds": 300}}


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
