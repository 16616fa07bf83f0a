"""`kozyr tournament`, against a node whose time moves only when the test moves it."""

import json
import re
import shlex
from asyncio import to_thread

import pytest

from kozyr.cli.terminal import scoreboard
from kozyr.v1.settings_pb2 import Clock
from kozyr.v1.tournament_pb2 import TournamentTerms
from tests.cli.screen import on_screen
from tests.support.command_line import flags_for, run
from tests.support.platform_calls import resign
from tests.support.servers import token
from tests.support.tournaments import ARENA, KNOCKOUT, Organiser


@pytest.fixture
def database_url():
    return


@pytest.fixture
def clock(manual_clock):
    return manual_clock


@pytest.fixture
def organiser(users, node, clock):
    return Organiser(users, [node], clock)


@pytest.fixture
def tournament(kozyr):
    async def output_of(line, status=0):
        done = await kozyr("tournament", *shlex.split(line))
        assert done.exit_code == status, done.output
        return done.stderr if status else done.stdout

    return output_of


async def test_every_term_of_a_weekly_knockout_and_cancelling_its_series(tournament, organiser):
    printed = await tournament(
        "create Cup --knockout --check-in 5m --advancing 1 --weekly 'Fri 19:30' "
        "--time-zone Europe/Berlin --players 4 --rule deck=24 --clock 20 --bank 2m --grace 1s "
        "--on-timeout bot --timeouts 4 --join-within 45s --max-players 64 --unrated "
        "--entry-required --no-signed-play --label stake=5"
    )
    organiser.id = printed.strip()

    terms = (await organiser.get()).tournament.terms
    assert terms.rules.durak.deck == 24
    assert terms == TournamentTerms(
        name="Cup",
        knockout={"check_in": {"seconds": 300}, "advancing": 1},
        weekly={"time_zone": "Europe/Berlin", "weekday": 5, "hour": 19, "minute": 30},
        rules=terms.rules,
        seat_count=4,
        clock={
            "move_time": {"seconds": 20},
            "bank": {"seconds": 120},
            "grace": {"seconds": 1},
            "on_timeout": Clock.ON_TIMEOUT_BOT,
            "timeouts_before_bot": 4,
        },
        join_within={"seconds": 45},
        max_players=64,
        unrated=True,
        entry_required=True,
        signed_play=False,
        public_labels={"stake": "5"},
    )
    assert "Nothing was changed" in await tournament(f"cancel {organiser.id}", status=1)
    assert re.search("weekly Durak knockout +scheduled +0 +Cup", await tournament("list"))
    assert "cancelled" in await tournament(f"cancel {organiser.id} --stop-series --yes")
    assert await tournament("list") == "There are no such tournaments.\n"
    assert json.loads(await tournament("list --over --json"))["tournament_id"] == organiser.id


async def test_an_arenas_defaults_are_the_servers(tournament, organiser, clock):
    start = (await organiser.create(ARENA, in_seconds=3600, clock=None)).start_time.ToJsonString()

    await tournament(f"create Cup --arena 10m --start {start}")
    now = json.loads(await tournament("create Now --arena 10m --timeouts 5 --json"))

    _, one, other = (await organiser.shop.ListTournaments()).tournaments
    assert one.terms == other.terms
    assert now["start_time"] == now["create_time"]
    assert now["terms"]["clock"]["timeouts_before_forfeit"] == 5


async def test_partners_enter_together_and_leave_together(tournament, organiser, tmp_path):
    cup = (await organiser.create(ARENA, 600, rules={"durak": {"teams": True}})).tournament_id
    as_shop = f"--token {token(tmp_path, 'shop', 'platform')}"
    as_ann = f"--token {token(tmp_path, 'ann')} --name ignored"

    assert "must name 1 other player" in await tournament(f"join {cup} --name ann", status=1)
    assert "waiting for your partners" in await tournament(f"join {cup} --partner boris {as_ann}")
    assert "You are in." in await tournament(f"join {cup} --partner ann --name boris {as_shop}")
    assert re.search("ann & boris +0 +in", await tournament(f"show {cup}"))
    assert cup in await tournament("list --player boris")
    assert cup not in await tournament("list --player vera")
    assert "not in the tournament" in await tournament(f"leave {cup} --name vera", status=1)
    assert await tournament(f"leave {cup} --name ann") == "Taken out: ann, boris.\n"
    assert await organiser.standings() == {}


async def test_the_bracket_names_entrants_beyond_the_listed_ones(
    tournament, organiser, ann, monkeypatch
):
    monkeypatch.setattr(scoreboard, "LARGEST_PAGE", 2)
    monkeypatch.setattr(scoreboard, "NAMES_AT_ONCE", 2)
    await ann.SetDisplayName(display_name="[b]Аня")
    await organiser.begin(KNOCKOUT, "vera", "ann", "boris\ue000")
    match_id = await organiser.lose("boris\ue000")
    await organiser.pass_time()
    await tournament(f"leave {organiser.id} --name vera --disqualify")

    lines = (await tournament(f"show {organiser.id} --limit 1")).splitlines()

    assert lines[0].startswith("Cup: Durak knockout, running, 3 players.")
    assert [line.split() for line in lines[1:3]] == [
        ["place", "name", "seed", "state", "id"],
        ["1", "[b]Аня", "2", "playing", "ann"],
    ]
    assert lines[3:7] == [
        "Round 1",
        rf"  [b]Аня (place 1) v boris\ue000 (place 2), match {match_id}",
        "  vera has a bye",
        "Round 2",
    ]
    assert await organiser.state_of("vera") == "DISQUALIFIED"


async def test_following_goes_on_until_the_end(organiser, node_flags, shop):
    await organiser.create(ARENA, in_seconds=600)
    with on_screen("tournament", "show", organiser.id, "--follow", *node_flags) as screen:
        await to_thread(screen.shows, "scheduled, 0 players")
        await organiser.enter("ann")
        await to_thread(screen.shows, "ann +0 +in")
        await shop.CancelTournament(tournament_id=organiser.id)
        await to_thread(screen.shows, "cancelled")
        assert await to_thread(screen.exit_status) == 0


async def test_playing_checks_in_and_takes_each_table_to_the_end(
    organiser, node_flags, boris, vera
):
    await organiser.create(KNOCKOUT, in_seconds=120)
    await organiser.enter("vera", "boris")
    joining = "tournament", "join", organiser.id, "--play", "--name", "ann", *node_flags

    with on_screen(*joining) as ann:
        await to_thread(ann.shows, "You are signed up")
        await to_thread(ann.answers, "resign", "Your tables come here")
        await organiser.pass_time(60)
        await to_thread(ann.shows, "You have checked in")
        await organiser.enter("vera", "boris")
        await organiser.pass_time(60)

        await boris.JoinMatch(match_id=(first := await to_thread(ann.shows, r"Match (\w{32})")))
        await to_thread(ann.shows, "Trump: ")
        await resign(boris, first)
        await to_thread(ann.shows, "(?s)Lost by boris.*Verified")
        await organiser.pass_time()

        await vera.JoinMatch(match_id=await to_thread(ann.shows, r"Match (\w{32})"))
        await to_thread(ann.shows, "Trump: ")
        # The first table was waiting for a line when it ended, and must not take this one.
        await to_thread(ann.answers, "quit", "You have not left the tournament")
        assert await to_thread(ann.exit_status) == 0

    with on_screen(*joining) as ann:
        await to_thread(ann.shows, "Trump: ")
        await to_thread(ann.answers, "resign", "Lost by ann")
        await organiser.pass_time()
        await to_thread(ann.shows, r"(?s)finished.*1 +vera +1 +in .*2 +ann.*3 +boris")
        assert await to_thread(ann.exit_status) == 0


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("create Cup", 2, "either --arena"),
        ("create Cup --arena 1h --knockout", 2, "either --arena"),
        ("create Cup --arena soon", 2, "give a number and d, h, m or s"),
        ("create Cup --arena 999999999d", 1, "duration must be from 60 seconds to 24 hours"),
        ("create Cup --arena 1h --advancing 1", 2, "are for a --knockout"),
        ("create Cup --knockout --check-in 0s", 2, "cannot be 0"),
        ("create Cup --knockout --weekly 'fri 24:00'", 2, "not a weekday and a time"),
        ("create Cup --knockout --weekly 'fry 19:00'", 2, "not a weekday and a time"),
        ("create Cup --arena 1h --start 2020-01-01", 2, "--start has passed"),
        ("create Cup --knockout --weekly 'fri 9:00' --start 2030-01-01", 2, "either --start"),
        ("create Cup --knockout --weekly 'fri 9:00' --time-zone Berlin", 1, '"Berlin"'),
        ("create Cup --knockout --time-zone UTC", 2, "is for --weekly"),
        ("create Cup --knockout --on-timeout forfeit --timeouts 2", 2, "takes no --timeouts"),
        ("create Cup --knockout --max-players 99999999999", 2, "--max-players"),
        ("create \udcff --knockout", 2, "is not valid text"),
        ("show cup", 2, '"cup" is not a tournament id'),
        (f"join {'0' * 32} --play", 1, "There is no tournament"),
    ],
)
def test_a_mistake_is_named(server, line, status, cause):
    done = run("tournament", *shlex.split(line), *flags_for(server))
    assert (done.exit_code, done.stdout) == (status, "")
    assert cause in done.stderr
