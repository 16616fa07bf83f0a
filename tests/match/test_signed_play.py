"""The rules of signed play, without a server."""

import random
from contextlib import contextmanager

import pytest

from kozyr.core.deals import Deal
from kozyr.core.refusals import Reason, Refusal
from kozyr.match.commands import clock
from kozyr.match.commands.devices import MOST_CHANGES
from kozyr.match.encoder.updates import encode_update
from kozyr.match.model import ABORTED, CLOCK, PLAYER, PLAYING, RECENT_COMMANDS, WAITING, Actor
from kozyr.match.times import HOUR, SECOND, timestamp
from kozyr.match.views.summary import summary
from kozyr.record.export import versions_of
from kozyr.v1 import match_pb2 as pb
from kozyr.v1.settings_pb2 import BOT_LEVEL_EASY, Clock, SeatPlan
from tests.support.devices import Phone
from tests.support.log_builder import NEW_YEAR_2026, PLATFORM_ACTOR, LogBuilder
from tests.support.signed_matches import (
    HONEST,
    STAND_IN,
    locked,
    reclaim_by_ann,
    signed,
    with_stand_in_for_ann,
)
from tests.support.tabletop import durak

ANN, BORIS = Actor(PLAYER, "ann"), Actor(PLAYER, "boris")
FREE = {"throw_order": "free"}


@contextmanager
def refused(reason):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.reason is Reason[reason]


def at(*hands, **terms):
    """Ann leads against Boris, with spades as trump."""
    table = durak(list(hands), trump="AS").state
    position = Deal(len(hands) - 1, table.hands, (), table.trump, leader=0)
    return signed(seats=len(hands), script=[position], **terms).fill()


def test_it_is_on_where_an_entry_is_required_unless_it_is_turned_off():
    def is_on(**settings):
        return LogBuilder(**settings).match.terms.signed_play

    assert (is_on(), is_on(signed_play=True), is_on(entry_required=True)) == (False, True, True)
    assert not is_on(entry_required=True, signed_play=False)
    assert LogBuilder(signed_play=False).entries == LogBuilder().entries


def test_the_lock_is_signed_and_the_cards_wait_for_the_last_seed():
    table = locked()
    assert (table.match.status, table.match.seeds_due_from) == (WAITING, ["ann", "boris"])
    assert table.versions[-1].signature
    assert table.reveal("boris").match.table is None
    assert table.reveal("ann").match.status == PLAYING


@pytest.mark.parametrize("honest", ["ann", "boris"])
def test_any_one_seed_changes_the_deal(honest):
    one, other = signed(), signed()
    other.phones[honest].seed = bytes(32)
    assert one.fill().match.table.hands != other.fill().match.table.hands


def test_no_update_shows_a_seed_before_the_end():
    table = signed().fill().play(3)
    shown = b"".join(encode_update(v, seat, 0) for v in table.versions for seat in (0, 1, -1))
    shown += summary(table.match).SerializeToString()
    assert not [chair for chair in table.match.chairs if chair.seed in shown]


def test_bots_alone_need_no_seed():
    assert signed(plans=[SeatPlan(bot=BOT_LEVEL_EASY)] * 2).match.status == PLAYING


def test_a_seed_is_taken_only_once_after_the_lock_and_only_the_one_that_was_promised():
    table = signed().join("ann")
    with refused("SEED_REFUSED"):
        table.reveal("ann")
    table.join("boris").reveal("ann")
    with refused("SEED_REFUSED"):
        table.reveal("ann")
    table.phones["boris"].seed = bytes(32)
    with refused("SEED_REFUSED"):
        table.reveal("boris")


def test_not_even_a_platform_reveals_a_seed_unsigned():
    table = locked()
    with refused("SIGNED_PLAY_REQUIRED"):
        table.send(PLATFORM_ACTOR, reveal={"player_id": "ann", "seed": table.phones["ann"].seed})


@pytest.mark.parametrize(
    ("terms", "wait"),
    [
        ({}, HOUR),
        ({"clock": Clock(move_time={"seconds": 1})}, 30 * SECOND),
        ({"clock": Clock(move_time={"seconds": 7200})}, 2 * HOUR),
    ],
)
def test_a_withheld_seed_ends_the_table_like_a_no_show(terms, wait):
    table = locked(**terms)
    due = table.match.time + wait
    assert clock.deadline(table.reveal("ann").match) == due
    result = table.run_out_of_time().match.result
    assert (result.ending, result.cause) == (pb.ENDING_NEVER_STARTED, pb.CAUSE_SEED_WITHHELD)
    assert result.player_ids == result.absent_player_ids == ["boris"]


def test_a_table_with_a_set_time_is_locked_then_and_waits_for_its_seeds():
    table = locked(start_at=timestamp(NEW_YEAR_2026 + HOUR))
    assert not table.match.locked_in
    assert table.run_out_of_time().match.seeds_due_from == ["ann", "boris"]
    assert table.run_out_of_time().match.result.cause == pb.CAUSE_SEED_WITHHELD


@pytest.mark.parametrize(
    ("actor", "command"),
    [
        (BORIS, {"leave": {"player_id": "boris"}}),
        (ANN, {"leave": {"player_id": "ann"}}),
        (ANN, {"remove": {"player_id": "boris"}}),
        (PLATFORM_ACTOR, {"eject": {"player_id": "boris", "reason": "Abuse"}}),
    ],
)
def test_a_locked_seat_never_opens_again(actor, command):
    assert locked(creator=ANN).reveal("ann").send(actor, **command).match.status == ABORTED


def test_nothing_that_feeds_the_shuffle_changes_after_the_lock():
    table = locked(seats=3, min_seats=2).send(PLATFORM_ACTOR, start={})
    with refused("MATCH_FULL"):
        table.join("clara")
    with refused("MATCH_FULL"):
        table.send(PLATFORM_ACTOR, add_bot={"level": BOT_LEVEL_EASY})
    with refused("MATCH_STARTED"):
        table.send(PLATFORM_ACTOR, start={})
    with refused("MATCH_NOT_STARTED"):
        table.change_device("boris")


@pytest.mark.parametrize("join", [{}, {"seed": bytes(32)}])
def test_a_client_that_cannot_sign_is_told_so(join):
    with refused("SIGNED_PLAY_REQUIRED"):
        signed().send(ANN, join={"player_id": "ann", **join})
    with refused("SIGNED_PLAY_REQUIRED"):
        signed().fill().send(ANN, play={"move": {"resign": {}}})


@pytest.mark.parametrize(
    "change",
    [
        {"public_key": b""},
        {"public_key": b"\x04" + bytes(64)},
        {"public_key": b"\x02" + Phone("ann").public_key[1:33]},
        {"seed_hash": bytes(31)},
    ],
)
def test_a_device_must_be_whole(change):
    device = {"public_key": Phone("ann").public_key, "seed_hash": bytes(32)} | change
    with refused("INVALID_FIELD"):
        signed().send(ANN, join={"player_id": "ann", "device": device})


def test_an_ordinary_match_takes_no_part_of_it():
    table = LogBuilder()
    with refused("INVALID_FIELD"):
        table.send(ANN, join={"player_id": "ann", "device": Phone("ann").device(table.match_id)})
    table.fill()
    for attempt in (
        lambda: table.send(**table.signed_move("0 resign")),
        lambda: table.change_device("ann"),
        lambda: table.reveal("ann"),
    ):
        with refused("INVALID_FIELD"):
            attempt()


def test_a_signature_fits_one_move_one_seat_and_one_match():
    table = at("7C 7D", "8C 8D")
    other_move = table.signed_move("0 attack 7C")
    other_move["play"]["move"] = table.signed_move("0 attack 7D")["play"]["move"]
    other_match = at("7C 7D", "8C 8D", seed=1).signed_move("0 attack 7C")
    for command in (other_move, other_match):
        with refused("SIGNATURE_INVALID"):
            table.send(**command)
    table.change_device("boris", "ann")
    with refused("SIGNATURE_INVALID"):
        table.send(**table.signed_move("0 resign") | {"actor": BORIS})


def test_a_signature_that_is_changed_anywhere_is_refused():
    table, dice = signed().fill(), random.Random(0)
    command = table.signed_move("0 resign")
    whole = command["play"]["signature"]
    flips = [(int.from_bytes(whole) ^ 1 << dice.randrange(512)).to_bytes(64) for _ in range(20)]
    for command["play"]["signature"] in (*flips, whole[:-1], whole + b"\0", bytes(64)):
        with refused("SIGNATURE_INVALID"):
            table.send(**command)


def test_throw_ins_that_race_both_count():
    table = (
        at("7C 7D 6H", "8C 8D 8H 9H", "7H 6D", rules=FREE).move("0 attack 7C").move("1 beat 7C 8C")
    )
    racing = [table.signed_move("0 attack 7D"), table.signed_move("2 attack 7H")]
    for command in racing:
        table.send(**command)
    assert [len(hand) for hand in table.match.table.hands] == [1, 3, 1]


def test_a_throw_in_may_race_the_defence():
    table = at("7C 7D 6H", "8C 8D 9H").move("0 attack 7C")
    throw_in = table.signed_move("0 attack 7D")
    assert len(table.move("1 beat 7C 8C").send(**throw_in).match.table.hands[0]) == 1


def test_a_pass_cannot_be_kept_for_a_later_turn_of_the_same_bout():
    table = (
        at("7C 7D 6H", "8C 9D 8H 9H", "9C 6D", rules=FREE).move("0 attack 7C").move("1 beat 7C 8C")
    )
    assert 2 in table.match.waiting_on
    held_back = table.signed_move("2 pass")
    table.move("0 attack 7D").move("1 beat 7D 9D")
    with refused("STALE_MOVE"):
        table.send(**held_back)
    table.move("2 pass")


def test_a_move_is_void_once_its_player_or_the_clock_has_made_another():
    for instead in (lambda t: t.move("0 attack 7C"), lambda t: t.run_out_of_time()):
        table = at("7C 7D 9H", "8C 8D 8H", clock=STAND_IN)
        held_back = table.signed_move("0 attack 7D")
        instead(table)
        with refused("STALE_MOVE"):
            table.send(**held_back)


def test_a_command_is_not_taken_twice():
    table = with_stand_in_for_ann(signed(clock=STAND_IN).fill())
    reclaim = reclaim_by_ann(table)
    with_stand_in_for_ann(table.send(**reclaim))
    with refused("STALE_MOVE"):
        table.send(**reclaim)


def test_the_version_that_is_signed_may_be_only_so_far_behind():
    table = signed().fill()
    too_old = table.signed_move("0 resign")
    oldest = table.send(CLOCK, extend={}).signed_move("0 resign")
    for _ in range(RECENT_COMMANDS):
        table.send(CLOCK, extend={})
    with refused("STALE_MOVE"):
        table.send(**too_old)
    assert table.send(**oldest).match.over


def test_a_new_device_takes_the_seat_from_the_old_one_but_gains_no_time():
    table = at("7C 7D", "8C 8D", clock=STAND_IN)
    before, by_the_old = table.match, table.signed_move("0 attack 7C")
    table.change_device("ann")
    assert clock.deadline(table.match) == clock.deadline(before)
    assert table.match.chairs[0].seed_hash == before.chairs[0].seed_hash
    with refused("SIGNATURE_INVALID"):
        table.send(**by_the_old)
    table.send(**table.signed_move("0 attack 7C", seen=before))


def test_devices_change_only_so_often():
    table = signed().join("ann")
    for _ in range(MOST_CHANGES):
        table.change_device("ann")
    with refused("LIMIT_REACHED"):
        table.change_device("ann")


@pytest.mark.parametrize("name", HONEST)
def test_a_replay_knows_all_that_a_signature_is_checked_against(name):
    table = HONEST[name]()
    for replayed, decided in zip(versions_of(table.entries), table.versions, strict=True):
        for field in ("chairs", "locked_in", "recent_commands"):
            assert getattr(replayed.match, field) == getattr(decided.match, field)
