"""Each checker passes an honest history, and finds each way of breaking its promise."""

from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from kozyr.audit.updates import updates_for
from kozyr.match.views.feed import feed_events
from kozyr.v1.cards_pb2 import Card
from kozyr.v1.match_pb2 import Update
from tests.support.log_builder import LogBuilder
from tests.torture import checkers
from tests.torture.faults import FAULTS, schedule
from tests.torture.history import (
    NO_ANSWER,
    OK,
    Attempt,
    Backup,
    History,
    Log,
    Migration,
    Span,
    Stall,
    Stream,
)
from tests.torture.leaks import leaks
from tests.torture.plan import FULL, SHORT

DEALT, MIDWAY = 3, 10  # versions
LATER = 2**32  # seconds, after all that is in a history
RULES = {"durak": {"deals": 2}, "kozel": {"penalty_limit": 8}}


@cache
def played(game):
    return LogBuilder(game, 2, rules=RULES[game]).fill().play()


@cache
def honest(game):
    """Each command is sent once, at the time of its entry, and all is watched."""
    builder = played(game)
    match_id, log = builder.match.terms.match_id, Log(builder.entries)
    history = History(logs={match_id: log})
    for version, body in enumerate(log.bodies, start=1):
        content = body.command.play.move.SerializeToString() or body.command.join.seed
        time = body.time_ms / 1000
        sent = Attempt(body.request_id, match_id, content, 0, time - 0.05, time + 0.05)
        history.attempts.append(replace(sent, outcome=OK, version=version, answer=b"%d" % version))
    for viewer in ("ann", "boris", ""):
        received = [update.SerializeToString() for update in updates_for(log.entries, viewer)]
        history.streams.append(Stream(match_id, viewer, 0, 0, received, OK))
    unread = Stream(match_id, "", 0, 0, received[:MIDWAY], "READER_TOO_SLOW", resume_after=MIDWAY)
    history.streams.append(unread)
    began, ended = history.attempts[MIDWAY - 1].began, history.attempts[2 * MIDWAY].began
    history.stalls.append(Stall(0, began, ended, [unread], [history.streams[2]]))
    history.greeds.append(Span(began, ended, node=0))
    others = [replace(history.attempts[MIDWAY + 5], node=node) for node in (1, 2)]
    history.attempts[-1:-1] = others
    history.migration = Migration(Span(began, ended), longest_wait=0.1)
    history.backup = Backup(history.attempts[MIDWAY].began, {match_id: Log(log.entries[:MIDWAY])})
    befores = [None, *(match_version.match for match_version in builder.versions)]
    for before, match_version in zip(befores, builder.versions, strict=False):
        history.feed += feed_events(before, match_version)
    renumber(history)
    history.deliveries = [("last", history.feed[-1].cursor)] * 2
    return history


def renumber(history):
    history.feed = [deepcopy(event) for event in history.feed]
    for place, event in enumerate(history.feed, start=1):
        event.cursor = str(place)
    history.feed_afterwards = deepcopy(history.feed)


@pytest.fixture
def history():
    return deepcopy(honest("durak"))


def log_of(history):
    (log,) = history.logs.values()
    return log


def store(history, entries):
    history.logs = dict.fromkeys(history.logs, Log(entries))


def edit_update(stream, version, edit):
    update = Update.FromString(stream.received[version - 1])
    edit(update)
    stream.received[version - 1] = update.SerializeToString()


def retry(history, **changes):
    first = history.attempts[MIDWAY - 1]
    history.attempts.append(replace(first, **{"began": LATER, "ended": LATER + 1} | changes))


def finds(checker, history, words):
    findings = list(checker(history))
    assert any(words in finding for finding in findings), findings


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("claim", checkers.CHECKERS)
def test_an_honest_history_passes(claim, game):
    assert list(checkers.CHECKERS[claim](honest(game))) == []


def test_p1_an_acknowledged_move_is_missing(history):
    history.streams.clear()
    store(history, log_of(history).entries[:-1])
    finds(checkers.losses, history, f"{history.attempts[-1].request_id} is lost")


def test_p1_another_command_has_taken_an_acknowledged_version(history):
    history.attempts[MIDWAY].request_id = "overwritten"
    finds(checkers.losses, history, "overwritten is lost")


def test_p1_a_move_that_was_only_shown_is_missing(history):
    history.attempts.clear()
    store(history, log_of(history).entries[:-1])
    finds(checkers.losses, history, "was shown, and is lost")


def test_p1_a_version_was_shown_that_the_log_has_otherwise(history):
    edit_update(history.streams[0], MIDWAY, lambda update: setattr(update, "hash", bytes(32)))
    finds(checkers.losses, history, f"version {MIDWAY} was shown")


def test_p1_a_whole_match_is_missing(history):
    history.logs.clear()
    finds(checkers.losses, history, "is lost from version 1")


def test_p2_a_command_is_in_the_log_twice(history):
    entries = log_of(history).entries
    store(history, [*entries[:MIDWAY], *entries[MIDWAY - 1 :]])
    finds(checkers.repeats, history, "applied twice")


def test_p2_one_creation_made_two_matches(history):
    history.logs["twin"] = Log(log_of(history).entries[:1])
    finds(checkers.repeats, history, "applied twice")


def test_p2_the_log_has_a_command_that_nobody_sent(history):
    del history.attempts[MIDWAY]
    finds(checkers.repeats, history, "nobody sent")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"answer": b"another"}, "two different answers"),
        ({"outcome": "NOT_YOUR_TURN"}, "later got NOT_YOUR_TURN"),
        ({"outcome": "REQUEST_ID_REUSED"}, "later got REQUEST_ID_REUSED"),
        ({"content": b"another"}, "another command, and got OK"),
        ({"content": b"another", "outcome": "STALE_MOVE"}, "another command, and got STALE_MOVE"),
        ({"request_id": "new", "outcome": "INTERNAL"}, "got INTERNAL"),
    ],
)
def test_p2_a_wrong_answer(history, changes, words):
    retry(history, **changes)
    finds(checkers.repeats, history, words)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"outcome": NO_ANSWER},
        {"content": b"another", "outcome": "REQUEST_ID_REUSED"},
        {"outcome": "NOT_YOUR_TURN", "began": 1, "ended": 2},  # refusals are not remembered
    ],
)
def test_p2_a_right_answer(history, changes):
    retry(history, **changes)
    assert list(checkers.repeats(history)) == []


@pytest.mark.parametrize(
    ("versions", "words"),
    [
        ([1, 2, 4], "version 4 after 2"),
        ([1, 2, 2, 3], "version 2 after 2"),
        ([1, 3, 2], "version 2 after 3"),
        ([2, 3], "version 2 after 0"),
        ([1, 2, 3], "ended at version 3, before the match did"),
    ],
)
def test_p3_a_stream_out_of_order(history, versions, words):
    stream = history.streams[0]
    stream.received = [stream.received[version - 1] for version in versions]
    finds(checkers.disorder, history, words)


def test_p3_a_stream_cannot_be_resumed(history):
    history.streams.append(Stream(history.streams[0].match_id, "", 1, 5, [], "VERSION_NOT_FOUND"))
    finds(checkers.disorder, history, "could not go on after version 5")


def test_p3_a_slow_reader_is_told_to_skip_a_version(history):
    history.streams[-1].resume_after += 1
    finds(checkers.disorder, history, "said to resume after")


def first_deal(history):
    events = log_of(history).bodies[DEALT - 1].events
    return next(event.game.dealt.deal for event in events if event.game.HasField("dealt"))


@pytest.mark.parametrize("game", RULES)
@pytest.mark.parametrize("viewer", ["ann", ""])
def test_p4_a_viewer_gets_another_seats_stream(game, viewer):
    history = deepcopy(honest(game))
    history.streams[1].viewer = viewer
    card = Card.Name(first_deal(history).hands[1].cards[0])
    finds(leaks, history, f"version {DEALT} showed {card} to {viewer or 'a spectator'}")


@pytest.mark.parametrize(
    "place",
    [
        lambda update: update.view.open_stock,
        lambda update: update.view.open_hands.add().cards,
        lambda update: update.legal.durak.beat.add().cards,
        lambda update: update.events.add().game.durak.drew.cards,
    ],
)
def test_p4_the_next_card_of_the_stock_is_shown(history, place):
    card = first_deal(history).stock[0]
    edit_update(history.streams[0], DEALT + 1, lambda update: place(update).append(card))
    finds(leaks, history, f"showed {Card.Name(card)} to ann")


def test_p4_a_face_down_discard_is_shown():
    history = deepcopy(honest("kozel"))
    version, event = next(
        (version, event)
        for version, body in enumerate(log_of(history).bodies, start=1)
        for event in body.events
        if event.game.kozel.HasField("discarded")
    )
    edit_update(history.streams[2], version, lambda update: update.events.append(event))
    finds(leaks, history, f"showed {Card.Name(event.game.kozel.discarded.cards[0])}")


def test_p4_cards_that_were_seen_in_one_deal_are_hidden_in_the_next():
    history = deepcopy(honest("kozel"))
    version, hand = [
        (version, event.game.dealt.deal.hands[0].cards)
        for version, body in enumerate(log_of(history).bodies, start=1)
        for event in body.events
        if event.game.HasField("dealt")
    ][1]
    edit_update(history.streams[2], version, lambda update: update.view.hand.extend(hand))
    finds(leaks, history, f"version {version} showed {Card.Name(hand[0])}")


def test_p4_a_seed_is_shown_before_the_end(history):
    created, joined = (body.events[0] for body in log_of(history).bodies[:2])
    edit_update(history.streams[1], MIDWAY, lambda update: update.events.extend([created, joined]))
    finds(leaks, history, "the seed of the server to boris")
    finds(leaks, history, "the seed of ann to boris")


def test_p5_a_cache_has_drifted_from_the_log(history):
    edit_update(history.streams[0], MIDWAY, lambda update: update.view.scores.append(1))
    finds(checkers.drift, history, f"version {MIDWAY} is not what the log gives")


def test_p7_a_match_never_ends(history):
    store(history, log_of(history).entries[:MIDWAY])
    finds(checkers.stuck_matches, history, f"stuck at version {MIDWAY}")


def test_p8_updates_are_queued_without_end(history):
    history.stalls[0].unread = [history.streams[2]]
    finds(checkers.hold_ups, history, "never cut off")


def test_p8_other_readers_wait_for_the_stalled_one(history):
    del history.stalls[0].beside[0].received[MIDWAY:]
    finds(checkers.hold_ups, history, "no further")


def test_p8_moves_wait_for_the_stalled_reader(history):
    for attempt in history.attempts[MIDWAY:]:
        attempt.ended += 60
    finds(checkers.hold_ups, history, "stall 1 on node 0: the node acknowledged no command")
    finds(checkers.hold_ups, history, "greed 1 on node 0: it acknowledged no command")


@pytest.mark.parametrize(
    ("deliveries", "words"),
    [
        ([], "event None where"),
        ([("a", "last"), ("b", "last")], "where None was due"),
        ([("a", "last"), ("a", "1")], "share a webhook-id"),
    ],
)
def test_a_webhook_drops_or_repeats_an_event_or_reuses_an_id(history, deliveries, words):
    last = history.feed[-1].cursor
    history.deliveries = [(name, cursor.replace("last", last)) for name, cursor in deliveries]
    finds(checkers.webhook_faults, history, words)


def test_the_lobby_seats_a_player_twice_or_not_at_all():
    def booked():
        log = Log(LogBuilder(plans=[{"player_id": "ann"}]).entries)
        log.bodies[0].actor.subject = checkers.LOBBY
        return log

    history = History(quick_matches={"ann": "first"}, logs={"first": booked()})
    assert list(checkers.lobby_faults(history)) == []
    history.logs["second"] = booked()
    finds(checkers.lobby_faults, history, "a seat in ['first', 'second']")
    history.logs.clear()
    finds(checkers.lobby_faults, history, "a seat in []")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda feed: feed[:-1],
        lambda feed: feed[:2] + feed[1:],
        lambda feed: [feed[1], feed[0], *feed[2:]],
        lambda feed: [],
    ],
)
def test_the_feed_drops_repeats_or_swaps_events(history, spoil):
    history.feed = spoil(history.feed)
    renumber(history)
    finds(checkers.feed_faults, history, "the feed told")


def test_the_feed_tells_of_a_match_that_is_lost(history):
    history.logs.clear()
    finds(checkers.feed_faults, history, "the log has []")


def test_the_feed_skips_a_cursor(history):
    history.feed[-1].cursor = "99"
    finds(checkers.feed_faults, history, "has the cursor 99")


def test_the_feed_changes_behind_its_reader(history):
    history.feed_afterwards.reverse()
    finds(checkers.feed_faults, history, "differently")


@pytest.mark.parametrize("outcome", sorted(checkers.OPERATORS_FAULT))
def test_p10_a_player_is_refused_for_the_operators_work(history, outcome):
    retry(history, request_id="refused", outcome=outcome)
    finds(checkers.harm_by_the_operator, history, f"refused got {outcome}")


def test_p10_a_query_waits_for_the_migration(history):
    history.migration.longest_wait = 1.5
    finds(checkers.harm_by_the_operator, history, "waited 1.5 s")


def test_p10_a_node_serves_nobody_while_the_migration_waits(history):
    history.attempts = [attempt for attempt in history.attempts if attempt.node != 2]
    finds(checkers.harm_by_the_operator, history, "node 2 acknowledged no command")


def test_p10_the_backup_lacks_an_earlier_move(history):
    log_of(history.backup).entries.pop()
    finds(checkers.harm_by_the_operator, history, f"the backup lacks version {MIDWAY}")


def test_p10_the_backup_lacks_a_match(history):
    history.backup.logs.clear()
    finds(checkers.harm_by_the_operator, history, "the backup lacks version 1")


def test_p10_the_backup_has_another_history(history):
    log_of(history.backup).entries[-1] = played("kozel").entries[MIDWAY - 1]
    finds(checkers.harm_by_the_operator, history, "not the beginning of its log")


def injections(seed, count):
    return [
        [(injection.fault, injection.node) for injection in together]
        for together in schedule(seed, count)
    ]


@pytest.mark.parametrize("seed", range(5))
def test_the_short_run_has_every_kind_of_fault(seed):
    assert {fault for together in injections(seed, SHORT.faults) for fault, _ in together} == {
        *FAULTS
    }


def test_some_node_outlives_each_promotion():
    for together in injections(1, 5000):
        names = " ".join(fault.name for fault, _ in together)
        assert not ("kill all nodes" in names and "promote" in names)


def test_the_seed_decides_the_faults_and_some_fall_together():
    rounds = injections(1, FULL.faults)
    assert rounds == injections(1, FULL.faults) != injections(2, FULL.faults)
    assert len(rounds) < sum(map(len, rounds)) == FULL.faults
