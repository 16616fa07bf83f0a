import grpc
import pytest

from kozyr.match.times import SECOND
from tests.support.calls import refused
from tests.support.platform_calls import beat, ids_in, seated

pytestmark = pytest.mark.two_nodes


async def test_an_erased_player_leaves_the_leaderboard_and_public_lists(
    ann, boris, vera, shop, clock
):
    played, other = await beat(ann, boris, shop), await beat(vera, boris, shop)
    await ann.JoinMatch(match_id=(await ann.create()).match_id)

    await shop.ErasePlayer(player_id="ann")
    clock.advance(SECOND)

    board = (await vera.ListLeaderboard(game="durak")).entries
    assert [(line.rank, line.player_id) for line in board] == [(1, "vera"), (2, "boris")]
    assert not ids_in(await vera.ListOpenTables())
    assert ids_in(await vera.ListMatches()) == [other]
    assert not ids_in(await vera.ListMatches(player_ids=["ann"]))
    assert played in ids_in(await boris.ListMatches())
    assert played in ids_in(await shop.ListMatches(player_ids=["boris"]))
    assert not ids_in(await shop.ListMatches(player_ids=["ann"]))


async def test_an_erased_guests_tokens_and_streams_are_cut_off_on_every_node(users, shop, clock):
    credentials = (await users.nobody().SignInAsGuest()).credentials
    guest = users.nobody(credentials.access_token)
    inbox = guest.WatchInbox()
    await inbox.read()

    await shop.ErasePlayer(player_id=credentials.player_id)
    clock.advance(SECOND)

    async def read_to_the_end():
        while await inbox.read() is not grpc.aio.EOF:
            pass

    with refused("TOKEN_INVALID"):
        await read_to_the_end()
    with refused("TOKEN_INVALID"):
        await guest.GetPlayer()


async def test_a_policy_keeps_players_text_out_of_the_feed(ann, shop, set_policy):
    match_id = (await ann.create()).match_id
    await set_policy(forbid_player_labels=True)
    for own_words in ({"labels": {"phone": "555"}}, {"public_labels": {"phone": "555"}}):
        with refused("RESERVED_TO_PLATFORM"):
            await ann.create(**own_words)
        await shop.create(**own_words)
    with refused("RESERVED_TO_PLATFORM"):
        await ann.AbortMatch(match_id=match_id, reason="Call 555")
    await ann.AbortMatch(match_id=match_id)


async def test_private_history_is_private_on_every_path(ann, boris, vera, users, set_policy):
    over, playing = await beat(ann, boris), await seated(ann, ann, boris)
    shared = await beat(vera, ann)
    assert set(ids_in(await vera.ListMatches(player_ids=["ann"]))) == {over, playing, shared}

    await set_policy(private_history=True)

    assert ids_in(await vera.ListMatches(player_ids=["ann"])) == [shared]
    assert set(ids_in(await vera.ListMatches())) == {playing, shared}
    for read in (
        lambda user: user.GetMatch(match_id=over),
        lambda user: user.Watch(match_id=over).read(),
        lambda user: user.ExportMatch(match_id=over).read(),
        lambda user: user.ListEntries(match_id=over),
        lambda user: user.GetReceipt(match_id=over),
    ):
        with refused("MATCH_PRIVATE"):
            await read(vera)
        for rightful in (boris, users("inspector", "auditor")):
            await read(rightful)
    await vera.GetMatch(match_id=playing)


@pytest.mark.parametrize("name", ["  ", "\u00a0", "\u200b", "\u2063 \u200b", "\u3164", "\u2800"])
async def test_a_name_must_show_something(ann, users, name):
    for call in (ann.SetDisplayName, users.nobody().SignInAsGuest):
        with refused("INVALID_FIELD"):
            await call(display_name=name)
    await ann.SetDisplayName(display_name=f"А{name}")
