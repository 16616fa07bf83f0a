import asyncio
import random

import pytest
from openskill.models import PlackettLuce
from sqlalchemy import text

from kozyr.features.ratings import folding as standings
from kozyr.features.ratings.first_rules import new_skills
from kozyr.features.ratings.places import skills_by_place
from kozyr.features.ratings.tables import UNIT, Skill
from kozyr.match.times import DAY
from kozyr.node.databases import DatabaseSettings
from kozyr.node.keyring import Keyring
from kozyr.v1 import match_pb2
from kozyr.v1.player_service_pb2 import Counted
from tests.support.calls import position, refused
from tests.support.platform_calls import beat, feed_of, on_sqlite, quick, resign, seated, stats_of
from tests.support.servers import eventually


def counts(stats):
    return stats.played, stats.won, stats.lost, stats.rated


async def test_ratings_are_openskills_in_the_order_of_the_feed(users, shop):
    players, choose = [users(name) for name in ("ann", "boris", "vera")], random.Random(1)
    await asyncio.gather(*(beat(*choose.sample(players, 2), shop) for _ in range(12)))

    model = PlackettLuce()
    expected = {player.name: model.rating() for player in players}
    for event in await feed_of(shop):
        if event.type == "kozyr.match.finished":
            winner, loser = (seat.player_id for seat in event.match.seats)
            [expected[winner]], [expected[loser]] = model.rate(
                [[expected[winner]], [expected[loser]]]
            )
    for player in players:
        got, due = (await stats_of(player)).rating, expected[player.name]
        assert (got.mu, got.sigma, got.value) == pytest.approx(
            (due.mu, due.sigma, due.ordinal()), abs=1e-4
        )


@on_sqlite
async def test_a_match_that_is_played_out_is_rated_by_its_places(users, shop):
    players = [users(name) for name in ("ann", "boris", "vera")]
    match_id = await seated(shop, *players, options={"deck": 24})
    seen, *_ = await asyncio.gather(*(player.play_out(match_id) for player in players))

    places = seen[-1].match.result.seat_places
    expected = skills_by_place([[0], [1], [2]], places, [Skill()] * 3)
    for player, due, side in zip(players, expected, seen[-1].match.result.sides, strict=True):
        stats = await stats_of(player)
        assert stats.rating.mu == pytest.approx(due.mu / UNIT)
        assert counts(stats) == (1, side.place == 1, side.lost, 1)


@on_sqlite
async def test_partners_win_and_lose_together_and_each_game_has_its_own_rating(users, shop):
    players = [users(f"player-{seat}") for seat in range(4)]
    match_id = await seated(shop, *players, game="kozel", options={"teams": True})
    await resign(players[1], match_id)

    mus = [(await stats_of(player, "kozel")).rating.mu for player in players]
    assert mus[0] == mus[2] > 25 > mus[1] == mus[3]
    assert await stats_of(players[0], "durak") is None


@on_sqlite
async def test_scripts_hints_bots_and_aborts_move_no_rating(ann, boris, shop):
    await beat(ann, boris, shop, script=[position("7C 7D", "8C 6D")])
    await beat(ann, boris, hints=True)
    with_bot = await boris.create(seats=[{}, {"bot": "BOT_LEVEL_EASY"}])
    await boris.JoinMatch(match_id=with_bot.match_id)
    await resign(boris, with_bot.match_id)
    await shop.AbortMatch(match_id=await seated(ann, ann, boris), reason="Maintenance")
    await boris.AbortMatch(match_id=(await boris.create()).match_id)

    stats = await stats_of(boris)
    assert (counts(stats), stats.rating.mu) == ((2, 0, 2, 0), 25)
    history = (await boris.ListHistory()).matches
    assert [item.HasField("rating_after") for item in history] == [False] * 4
    rules = [Counted.RULE_ABORTED, *[Counted.RULE_UNRATED] * 2, Counted.RULE_SCRIPTED]
    assert [item.counted.rule for item in history] == rules
    assert not (await ann.ListLeaderboard(game="durak")).entries
    assert not (await ann.GetPlayer(player_id="bot-1-easy")).player.stats


@on_sqlite
async def test_walking_away_from_a_match_without_a_clock_is_a_loss(ann, boris, vera, users, clock):
    await beat(users("gleb"), vera)
    match_id = await seated(ann, ann, boris)
    (seat,) = (await ann.look(match_id)).waiting_on
    absent, other = (ann, boris) if seat == 0 else (boris, ann)
    clock.advance(DAY + 1)

    assert await eventually(lambda: stats_of(absent)) == await stats_of(vera)
    assert await stats_of(other) is None


def ended(ending, places, sides, quitter=None):
    match = match_pb2.Match(result={"ending": ending})
    for seat in range(sum(map(len, sides))):
        side = next(index for index, seats in enumerate(sides) if seat in seats)
        match.seats.add(player_id=str(seat), quit=seat == quitter)
        match.result.seat_places.append(max(places) + 1 if seat == quitter else places[side])
    for seats, place in zip(sides, places, strict=True):
        match.result.sides.add(seats=seats, place=place, lost=place == max(places))
    return match


@pytest.mark.parametrize("seats", range(2, 7))
def test_resigning_costs_as_much_as_coming_last(seats):
    sides, skills = [[seat] for seat in range(seats)], [Skill()] * seats
    played_out = ended("ENDING_PLAYED_OUT", range(1, seats + 1), sides)
    resigned = ended("ENDING_RESIGNED", [1] * (seats - 1) + [seats], sides)
    assert new_skills(resigned, skills)[seats - 1] == new_skills(played_out, skills)[seats - 1]


def test_one_who_quits_on_a_partner_loses_even_if_their_side_wins():
    match = ended("ENDING_PLAYED_OUT", [1, 2], [[0, 2], [1, 3]], quitter=2)
    after = new_skills(match, [Skill()] * 4)
    assert after[0].mu > Skill().mu > after[2].mu == after[1].mu


async def test_voiding_takes_back_what_the_match_gave(ann, boris, vera, shop):
    await beat(ann, boris, shop)
    before = await stats_of(ann), await stats_of(boris)
    match_id = await beat(boris, ann, shop)
    assert await stats_of(ann) != before[0]
    await shop.VoidMatch(match_id=match_id, reason="Collusion")
    await shop.VoidMatch(match_id=await beat(vera, ann), reason="At once")

    assert (await stats_of(ann), await stats_of(boris)) == before
    assert [item.match.voided for item in (await ann.ListHistory()).matches] == [True, True, False]
    board = (await ann.ListLeaderboard(game="durak")).entries
    assert [line.player_id for line in board] == ["ann", "boris"]


async def test_history_is_paged_and_hides_the_platforms_labels(ann, boris, shop):
    played = [await beat(ann, boris, shop, labels={"stake": "5"}) for _ in range(3)]
    other = await beat(ann, boris, game="kozel")

    first = await ann.ListHistory(game="durak", page_size=2)
    second = await ann.ListHistory(game="durak", page_token=first.next_page_token)
    items = [*first.matches, *second.matches]
    assert [item.match.match_id for item in items] == played[::-1]
    assert not second.next_page_token
    assert not any(item.match.labels for item in items)
    assert items[0].rating_before == items[1].rating_after
    assert items[0].rating_after == (await stats_of(ann)).rating
    assert (await ann.ListHistory()).matches[0].match.match_id == other
    with refused("INVALID_FIELD"):
        await ann.ListHistory(page_token=first.next_page_token)


async def test_the_leaderboard_is_paged_through_equal_ratings(users, ann, shop):
    for pair in "abc":
        await beat(users(f"{pair}1"), users(f"{pair}2"), shop)
    await users("b1").SetDisplayName(display_name="Bea")

    lines, token = [], ""
    while token or not lines:
        page = await ann.ListLeaderboard(game="durak", page_size=2, page_token=token)
        lines, token = [*lines, *page.entries], page.next_page_token
    assert [line.player_id for line in lines] == ["a1", "b1", "c1", "a2", "b2", "c2"]
    assert [line.rank for line in lines] == [1, 2, 3, 4, 5, 6]
    assert lines[1].display_name == "Bea"
    for game in ("", "poker"):
        with refused("INVALID_FIELD"):
            await ann.ListLeaderboard(game=game)


async def test_ratings_are_rebuilt_to_the_same_values(
    users, tmp_path, database_url, monkeypatch, clock, operator
):
    players = [users(name, tenant=tenant) for tenant in ("a", "b") for name in ("x", "y", "z")]
    for tenant, own in (("a", players[:3]), ("b", players[3:])):
        shop = users("shop", "platform", tenant=tenant)
        played = [await beat(own[turn % 3], own[(turn + 1) % 3], shop) for turn in range(4)]
        await shop.VoidMatch(match_id=played[1], reason="No")
        await beat(*own[:2])
        for _ in range(3):  # each earns half of the last, also across the pages of a rebuild
            await resign(own[2], await quick(own[0], own[2], clock=clock))

    async def everything():
        return [(await player.GetPlayer(), await player.ListHistory()) for player in players]

    async def spoil():
        for damage in ("UPDATE standings SET mu = 1, won = 9", "DELETE FROM history"):
            await database.write(lambda connection, sql=damage: connection.execute(text(sql)))
        assert await everything() != before

    before = await everything()
    database = DatabaseSettings(database_url).open(Keyring(tmp_path))
    try:
        await spoil()
        monkeypatch.setattr(standings, "PAGE", 4)
        await standings.rebuild_standings(database)
        assert await everything() == before
        if database_url:  # on SQLite the command does not run beside a server
            await spoil()
            assert ((await operator("rebuild")).exit_code, await everything()) == (0, before)
    finally:
        await database.close()
