"""Matches with signed play, and the ways in which a server could cheat at it."""

from contextlib import contextmanager
from unittest.mock import DEFAULT, patch

from kozyr.match.commands import playing, starting
from kozyr.match.model import CLOCK, PLAYER, Actor
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import BOT_LEVEL_EASY, Clock, SeatPlan
from tests.support.devices import Phone
from tests.support.log_builder import PLATFORM_ACTOR, LogBuilder

STAND_IN = Clock(move_time={"seconds": 30}, on_timeout=Clock.ON_TIMEOUT_BOT)


def signed(game="durak", seats=2, **terms):
    return LogBuilder(game, seats, signed_play=True, **terms)


def locked(**terms):
    return signed(**terms).join("ann").join("boris")


def with_stand_in_for_ann(builder):
    while not builder.match.chairs[0].stand_in:
        builder.run_out_of_time() if builder.match.waiting_on[0] == 0 else builder.play(1)
    return builder


def reclaim_by_ann(builder):
    signature = builder.phones["ann"].signed(builder.match_id, builder.match, 0, "reclaim")
    return {"actor": Actor(PLAYER, "ann"), "reclaim": {"player_id": "ann", **signature}}


def _every_sender():
    plans = [SeatPlan(), SeatPlan(), SeatPlan(bot=BOT_LEVEL_EASY)]
    builder = signed("kozel", 3, seed=21, plans=plans, clock=STAND_IN).fill().play(3)
    with_stand_in_for_ann(builder).play(3)
    builder.send(**reclaim_by_ann(builder)).change_device("boris").play(3)
    return builder.play(3, by_platform=True).move("0 resign")


def _closed_up():
    builder = signed("durak", 4, seed=22, min_seats=2).join("clara").join("ann").join("boris")
    builder.send(Actor(PLAYER, "clara"), leave={"player_id": "clara"}).change_device("ann")
    return builder.send(PLATFORM_ACTOR, start=Command.Start()).fill().play(2).move("1 resign")


HONEST = {
    "signed-durak": lambda: signed(seed=20, rules={"deck": 24}).fill().play(),
    "signed-by-every-sender": _every_sender,
    "signed-seats-closed-up": _closed_up,
    "signed-seed-withheld": lambda: locked(seed=23).reveal("ann").run_out_of_time(),
}


@contextmanager
def signatures_unchecked():
    checks = patch.multiple(playing, require_signed=DEFAULT, _check_seen=DEFAULT)
    with checks, patch.object(starting, "require_signed"):
        yield


def _tries_seeds():
    """The house's Boris has seen Ann's seed, and picks another of his own."""
    builder = locked().reveal("ann")
    builder.phones["boris"].seed = bytes(32)
    with patch.object(starting, "seat_seed_hash", return_value=builder.match.chairs[1].seed_hash):
        return builder.reveal("boris")


def _reorders_seats():
    shown = locked().reveal("ann").versions[-1].envelope
    builder = signed().join("boris").join("ann")
    return builder.send(shown.actor, reveal=shown.command.reveal).reveal("boris")


def _restarts():
    """The same seats, and another seed for Boris."""
    shown, builder = locked().reveal("ann").versions[-1].envelope, signed()
    builder.phones["boris"].seed = bytes(32)
    builder.join("ann").join("boris")
    return builder.send(shown.actor, reveal=shown.command.reveal).reveal("boris")


def _asks_early():
    builder = signed().join("ann")
    before_the_lock = builder.match
    return builder.join("boris").reveal("ann", before_the_lock).reveal("boris")


def _forges_a_move():
    builder = signed().fill()
    builder.phones["ann"] = Phone("the house")
    return builder.move("0 resign")


def _leaves_out_a_signature():
    builder = signed().fill()
    resignation = builder.signed_move("0 resign")
    del resignation["play"]["signature"]
    return builder.send(**resignation)


def _replays():
    builder = with_stand_in_for_ann(signed(clock=STAND_IN).fill())
    reclaim = reclaim_by_ann(builder)
    return with_stand_in_for_ann(builder.send(**reclaim)).send(**reclaim)


def _holds_back():
    """Ann's resignation was never answered, and she has played on since."""
    builder = signed().fill()
    resignation = builder.signed_move("0 resign")
    return builder.play(4).send(CLOCK, extend={}).send(**resignation)


def _cheating(cheat):
    def export():
        with signatures_unchecked():
            builder = cheat()
        return (builder if builder.match.over else builder.abort()).export()

    return export


# With each: the check that catches it, and at which entry.
DISHONEST = {
    "signed-tried-seed": (_cheating(_tries_seeds), "players", 5),
    "signed-reordered-seats": (_cheating(_reorders_seats), "players", 4),
    "signed-restarted-table": (_cheating(_restarts), "players", 4),
    "signed-early-seed": (_cheating(_asks_early), "players", 4),
    "signed-forged-move": (_cheating(_forges_a_move), "players", 6),
    "signed-unsigned-move": (_cheating(_leaves_out_a_signature), "players", 6),
    "signed-replayed-command": (_cheating(_replays), "players", 18),
    "signed-held-back-move": (_cheating(_holds_back), "players", 11),
}
