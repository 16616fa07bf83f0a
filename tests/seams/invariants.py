"""What must hold after every step. A new feature adds its own here."""

import asyncio
from collections import Counter

from sqlalchemy import create_engine, insert, select

from kozyr.features.feed import events
from kozyr.features.ratings import rerating
from kozyr.features.ratings.ledger import Ledger
from kozyr.features.ratings.tables import Standing, history, rank_marks, standings, standings_of
from kozyr.match.model import LOBBY, PLATFORM, PLAYER
from kozyr.match.times import DAY, milliseconds
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.store.log.tables import erasures
from kozyr.v1.friend_service_pb2 import Friend
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from kozyr.v1.match_pb2 import STATUS_ABORTED, STATUS_FINISHED, STATUS_PLAYING, STATUS_WAITING
from kozyr.v1.player_service_pb2 import Counted
from kozyr.v1.tournament_pb2 import Entrant, Tournament
from tests.seams.world import PLAYERS
from tests.support.platform_calls import ids_in
from tests.support.stakes import ENDED, assert_told_once

OVER = STATUS_FINISHED, STATUS_ABORTED
NOT_COUNTED = Counted.RULE_VOIDED, Counted.RULE_SCRIPTED, Counted.RULE_ABORTED


def people_at(match):
    return {seat.player_id for seat in match.seats if seat.player_id and not seat.bot}


def blocks_at(world, match):
    """Those that should have kept two of its players apart."""
    placed = {plan.player_id for plan in match.settings.seats}
    if match.creator.subject == LOBBY.subject:
        placed = placed if match.labels.get("kozyr/asked_by") == "shop" else set()
    elif match.creator.role != PLATFORM:
        placed = set()
    pairs = (set(pair) for pair, must_part in world.blocks.items() if must_part)
    return [pair for pair in pairs if pair <= people_at(match) and not pair <= placed]


def no_suspended_or_blocked_player_gains_a_seat(world, news):
    for event in news:
        if event.type == "kozyr.match.seat_taken":
            assert not world.is_suspended(event.player_id)
        if event.type in ("kozyr.match.seat_taken", events.STARTED):
            assert not blocks_at(world, event.match)


def the_feed_tells_each_fact_once(world):
    assert [int(event.cursor) for event in world.feed] == [*range(1, len(world.feed) + 1)]
    once = {"kozyr.match.created", events.STARTED, events.FINISHED, events.VOIDED, events.REPORTED}
    once |= {events.TOURNAMENT_CREATED, events.TOURNAMENT_STARTED, events.TOURNAMENT_FINISHED}
    endings = {
        events.ABORTED: events.FINISHED,
        events.TOURNAMENT_CANCELLED: events.TOURNAMENT_FINISHED,
    }
    told = Counter(
        (kind, event.match.match_id or event.report_id or event.tournament.tournament_id)
        for event in world.feed
        if (kind := endings.get(event.type, event.type)) in once
    )
    assert max(told.values(), default=1) == 1
    assert all((events.REPORTED, report_id) in told for report_id in world.reports)


async def the_lists_agree_with_the_feed(world):
    listed = (await world.shop.ListMatches(page_size=200)).matches
    assert {m.match_id: m.status for m in listed} == {i: m.status for i, m in world.matches.items()}
    statuses = [STATUS_WAITING, STATUS_PLAYING]
    for player in map(world.id_of, PLAYERS):
        own = await world.shop.ListMatches(player_ids=[player], statuses=statuses, page_size=200)
        assert ids_in(own) == [
            m.match_id for m in listed if m.status in statuses and player in people_at(m)
        ]


async def no_table_waits_for_what_cannot_come(world):
    policy = world.policy
    for table in (await world.shop.ListMatches(statuses=[STATUS_WAITING], page_size=200)).matches:
        assert not any(map(world.is_suspended, people_at(table)))
        assert people_at(table) <= set(map(world.id_of, PLAYERS))  # no erased guest
        assert not blocks_at(world, table)
        assert table.creator.subject != LOBBY.subject or all(seat.player_id for seat in table.seats)
        if table.creator.role == PLAYER or "kozyr/direct" in table.labels:
            assert not policy.get("reserve_create")
        if pool := table.labels.get("kozyr/pool"):
            assert table.settings.public_labels == policy["pools"][pool].get("public_labels", {})


async def no_ticket_waits_for_what_cannot_come(world):
    policy = world.policy
    for ticket in world.tickets:
        pool = policy.get("pools", {}).get(ticket.pool)
        is_reserved = policy.get("reserve_create") or policy.get("reserve_join")
        is_gone = world.is_suspended(ticket.player) or ticket.player not in map(
            world.id_of, PLAYERS
        )
        if (
            ticket.waiting.done()
            or is_gone
            or pool != ticket.terms
            or (is_reserved and ticket.is_direct)
        ):
            await asyncio.wait_for(ticket.waiting, 30)
    world.tickets = [ticket for ticket in world.tickets if not ticket.waiting.done()]


async def every_entry_ends_once_and_none_is_left_behind(world):
    ends = [e.entry for e in world.feed if e.type in (events.ENTRY_USED, events.ENTRY_RELEASED)]
    holds = list(world.holds)
    listed = (await world.backend.ListGrantedEntries(hold_ids=holds)).entries if holds else []
    for entry in listed:
        holder = world.holds[entry.hold_id]
        is_renamed = holder in world.erased and entry.player_id.startswith(PSEUDONYM)
        assert entry.player_id == holder or is_renamed
        assert_told_once(entry, [end for end in ends if end.hold_id == entry.hold_id])
        if entry.state not in ENDED:
            assert not world.is_suspended(entry.player_id)
            assert entry.player_id in map(world.id_of, PLAYERS)
            assert not entry.pool or world.policy["pools"][entry.pool]["entry_required"]
            assert not entry.match_id or world.matches[entry.match_id].status == STATUS_WAITING
    for match in (each for each in world.matches.values() if each.settings.entry_required):
        is_running = match.HasField("start_time")
        if is_running or match.status == STATUS_WAITING:
            state = GrantedEntry.STATE_USED if is_running else GrantedEntry.STATE_SEATED
            paid = {
                world.holds[e.hold_id]: e.hold_id
                for e in listed
                if (e.match_id, e.state) == (match.match_id, state)
            }
            sat = {
                seat.player_id: seat.hold_id for seat in match.seats if seat.taken and not seat.bot
            }
            assert sat == paid if is_running else sat.keys() <= paid.keys()


def no_reserved_seat_changes_hands(news):
    for event in (each for each in news if each.type == "kozyr.match.seat_taken"):
        if event.match.creator.role == PLATFORM:
            reserved = {plan.player_id for plan in event.match.settings.seats} - {""}
            assert reserved <= people_at(event.match)


def locked_seats_stay_and_every_seed_is_in_the_deal(news):
    for event in news:
        if event.type in ("kozyr.match.seat_taken", events.SEAT_LEFT) and event.match.seats_locked:
            assert event.type == events.SEAT_LEFT or event.receipt.version == event.match.version
            assert all(seat.taken for seat in event.match.seats)
        if event.type == events.STARTED and event.match.settings.signed_play:
            assert all(seat.seeded or seat.bot for seat in event.match.seats)


async def tournaments_pair_nobody_twice_and_keep_no_entry_waiting(world):
    holds = list(world.holds)
    listed = (await world.backend.ListGrantedEntries(hold_ids=holds)).entries if holds else []
    for made in world.tournaments:
        shown = await world.shop.GetTournament(tournament_id=made.tournament_id)
        tables = [
            match
            for match in world.matches.values()
            if match.settings.public_labels.get("kozyr/tournament") == made.tournament_id
        ]
        seated = [
            player for match in tables if match.status not in OVER for player in people_at(match)
        ]
        assert len(seated) == len(set(seated))
        players = [player for entrant in shown.standings for player in entrant.player_ids]
        assert len(players) == shown.tournament.player_count
        assert sum(e.points for e in shown.standings) <= 2 * sum(
            m.status == STATUS_FINISHED for m in tables
        )
        own = [entry for entry in listed if entry.tournament_id == made.tournament_id]
        if shown.tournament.status >= Tournament.STATUS_FINISHED:
            assert all(entry.state in ENDED for entry in own)
        else:
            playing = (e for e in shown.standings if e.state == Entrant.STATE_IN)
            assert not any(world.is_suspended(p) for e in playing for p in e.player_ids)
        if made.terms.entry_required:
            paid = (GrantedEntry.STATE_SEATED, GrantedEntry.STATE_USED)
            assert sorted(players) == sorted(e.player_id for e in own if e.state in paid)


async def friends_agree_and_no_block_lies_between_them(world):
    pairs = set()
    for player in map(world.id_of, PLAYERS):
        listed = (await world.shop.ListFriends(player_id=player)).friends
        assert not [
            f
            for f in listed
            if {(player, f.player_id), (f.player_id, player)} & world.blocks.keys()
        ]
        pairs |= {(player, f.player_id) for f in listed if f.state == Friend.STATE_FRIEND}
    assert pairs == {(other, one) for one, other in pairs}


async def a_rank_is_the_leaderboard_s_line(world):
    for entry in (await world.shop.ListLeaderboard(game="durak")).entries[-1:]:
        assert (await world.shop.GetPlayer(player_id=entry.player_id)).player.stats[
            0
        ].rank == entry.rank


async def evidence_stays(world):
    for report_id, first in world.reports.items():
        if world.clock.now() - milliseconds(first.report.create_time) < 29 * DAY:
            kept = await world.shop.GetReport(report_id=report_id)
            assert kept.report == first.report
            assert all(signal in kept.signals for signal in first.signals)


def standings_without_voided_matches(world, players, erased):
    """A fresh fold of a feed in which they were never played."""
    endings = [e for e in world.feed if e.type in (events.FINISHED, events.ABORTED)]
    kept = [
        e
        for e in endings
        if e.match.HasField("start_time") and not world.matches[e.match.match_id].voided
    ]
    with (engine := create_engine("sqlite://")).begin() as connection:
        standings.metadata.create_all(connection, [standings, history, erasures, rank_marks])
        for row in erased:
            connection.execute(insert(erasures), row._asdict())
        Ledger(connection, "default").enter(kept)
        found = standings_of(connection, "default", players)
    engine.dispose()
    return found


async def ratings_are_as_if_voided_matches_had_never_counted(world):
    store, players = world.members[0].node.matches.store, list(map(world.id_of, PLAYERS))
    await rerating.catch_up(store)
    stored = await store.read(standings_of, "default", players)
    counted = {key: standing for key, standing in stored.items() if standing != Standing()}
    erased = await store.read(lambda connection: connection.execute(select(erasures)).all())
    assert counted == standings_without_voided_matches(world, players, erased)


async def history_explains_the_statistics(world):
    player, season = world.id_of(PLAYERS[len(world.feed) % 4]), world.policy.get("season", "")
    items = (await world.shop.ListHistory(player_id=player, page_size=200)).matches
    assert all(item.counted.rule for item in items)
    assert all(item.match.rated for item in items if item.HasField("rating_after"))
    own = [
        i
        for i in items
        if i.counted.rule not in NOT_COUNTED and (i.counted.season, i.counted.pool) == (season, "")
    ]
    rated = [item.rating_after for item in own if item.HasField("rating_after")]
    stats = (await world.shop.GetPlayer(player_id=player)).player.stats
    told = [(each.played, each.won, each.lost, each.rated) for each in stats]
    sums = len(own), sum(i.counted.won for i in own), sum(i.counted.lost for i in own), len(rated)
    assert told == ([sums] if own else [])
    assert not rated or stats[0].rating == rated[0]


async def no_list_names_an_erased_player(world):
    for match in (await world.shop.ListMatches(statuses=OVER, page_size=200)).matches:
        created = milliseconds(match.create_time)
        assert not [each for each in people_at(match) if created <= world.erased.get(each, 0)]


OF_THE_STATE = [
    no_list_names_an_erased_player,
    the_lists_agree_with_the_feed,
    no_table_waits_for_what_cannot_come,
    every_entry_ends_once_and_none_is_left_behind,
    tournaments_pair_nobody_twice_and_keep_no_entry_waiting,
    friends_agree_and_no_block_lies_between_them,
    a_rank_is_the_leaderboard_s_line,
    evidence_stays,
    ratings_are_as_if_voided_matches_had_never_counted,
    history_explains_the_statistics,
]


async def check_all(world):
    await no_ticket_waits_for_what_cannot_come(world)
    news = await world.read_feed()
    while True:
        no_suspended_or_blocked_player_gains_a_seat(world, news)
        no_reserved_seat_changes_hands(news)
        locked_seats_stay_and_every_seed_is_in_the_deal(news)
        the_feed_tells_each_fact_once(world)
        try:
            for check in OF_THE_STATE:
                await check(world)
        except AssertionError:
            if not (news := await world.read_feed()):  # else a bot or the clock has moved meanwhile
                raise
        else:
            return
