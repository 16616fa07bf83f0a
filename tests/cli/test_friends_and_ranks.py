"""`kozyr friends`, `kozyr leaderboard` and `kozyr rank`."""

import json
import shlex

import pytest

from tests.support.platform_calls import beat, seated

ODD = "vera\ue000"


@pytest.fixture
def database_url():
    return


@pytest.fixture
def lines_of(kozyr):
    """What a command prints, with one space between its columns."""

    async def printed(line):
        done = await kozyr(*shlex.split(line))
        assert done.exit_code == 0, done.output
        return [" ".join(line.split()) for line in done.output.splitlines()]

    return printed


async def test_asking_accepting_hiding_and_parting(lines_of, ann, boris, shop):
    await boris.SetDisplayName(display_name="[b]Борис")
    assert await lines_of("friends add boris --name ann") == ['You have asked "boris".']
    await lines_of(f"friends add ann --name {ODD}")
    assert (await lines_of("friends list --name ann"))[1:] == [
        "boris [b]Борис asked by you",
        r"vera\ue000 asks you",
    ]
    assert await lines_of("friends add ann --name boris") == ['You are friends with "ann".']

    match_id = await seated(shop, ann, boris)
    await shop.GetPlayer(player_id="ann")  # which waits until the feed has the start
    await lines_of("friends hide --name ann")
    assert (await lines_of("friends list --name boris"))[1:] == ["ann offline"]
    assert (await lines_of("friends list --name ann"))[-1] == "Your friends see you as offline."
    await lines_of("friends unhide --name ann")
    assert (await lines_of("friends list --name boris"))[1:] == [f"ann playing match {match_id}"]

    await lines_of("friends remove ann --name boris")
    assert json.loads(*await lines_of("friends list --name boris --json"))["friends"] == []


async def test_the_platform_sets_friends_and_hears_who_was_left_out(lines_of, ann, vera):
    await vera.BlockPlayer(blocked_player_id="ann")

    assert await lines_of("friends set ann boris vera") == [
        'Left out, because of a block or a full list: "vera"',
        '"ann" has 1 friend.',
    ]
    assert [each.player_id for each in (await ann.ListFriends()).friends] == ["boris"]


async def test_the_leaderboard_and_a_players_rank(lines_of, kozyr, users, ann, shop):
    await ann.SetDisplayName(display_name="[b]Аня")
    for loser in ("boris", "clara", ODD):
        await beat(ann, users(loser), shop)
    ranked = (await shop.ListLeaderboard(game="durak")).entries
    rating, last = f"{ranked[0].stats.rating.value:.2f}", ranked[-1].player_id
    await shop.SetFriends(player_id="clara", friend_ids=["ann"])

    async def listed(flags):
        entries = map(json.loads, await lines_of(f"leaderboard --json {flags}"))
        return [(each["rank"], each["player_id"]) for each in entries]

    lines = await lines_of("leaderboard")
    assert (len(lines), lines[1]) == (5, f"1 [b]Аня {rating} 3 3 0 ann")
    assert await listed(f"--around {last} --limit 1") == [(4, last)]
    assert await listed("--friends-of clara") == [(1, "ann"), (2, "clara")]
    for flags in ("--game kozel", "--season past", "--without-provisional"):
        game = "kozel" if "kozel" in flags else "durak"
        assert await lines_of(f"leaderboard {flags}") == [
            f"Nobody is on this leaderboard of {game}."
        ]
    missing = await kozyr("leaderboard", "--around", "nobody")
    assert (missing.exit_code, '"nobody" is not on this' in missing.stderr) == (1, True)

    assert await lines_of("rank ann") == [
        "[b]Аня",
        "game period rank rating played won lost",
        f"durak season 1 {rating} 3 3 0",
        "durak lifetime 3 3 0",
    ]
    assert (await lines_of("rank ann --season past"))[2:] == ["durak lifetime 3 3 0"]
    assert (await lines_of(f"rank {ODD}"))[0] == r"vera\ue000"
    assert await lines_of("rank nobody") == ['"nobody" has played no match.']
