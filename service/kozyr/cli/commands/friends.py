"""`kozyr friends`"""

import click

from kozyr.cli.connecting import Connection, run, utf8
from kozyr.cli.options.output import json_option, print_json
from kozyr.cli.options.player_name import name_option
from kozyr.cli.options.settings import settings
from kozyr.cli.terminal.columns import print_columns
from kozyr.cli.terminal.drawing import clipped, terminal
from kozyr.core.text import counted, quoted
from kozyr.v1.friend_service_pb2 import Friend, ListFriendsResponse

REQUESTS = {Friend.STATE_REQUEST_SENT: "asked by you", Friend.STATE_REQUEST_RECEIVED: "asks you"}
HIDDEN = "Your friends see you as offline."


@click.group("friends")
def command() -> None:
    """Keep a player's friends, and see who is online."""


@command.command("list")
@name_option
@json_option
@settings("connection", Connection)
def list_(name: str, as_json: bool, connection: Connection) -> None:
    """List your friends, with what they are doing, and your open requests."""

    async def fetch() -> ListFriendsResponse:
        async with connection.acting_as(name) as (client, player_id):
            return await client.friends.list_friends(player_id=player_id)

    listed = run(fetch())
    if as_json:
        print_json(listed)
        return
    console = terminal()
    if rows := [(f.player_id, clipped(f.display_name), _state(f)) for f in listed.friends]:
        print_columns(console, ("id", "name", "state"), rows)
    else:
        console.print("You have no friends here yet, and no open requests.")
    if listed.presence_hidden:
        console.print(HIDDEN)


def _state(friend: Friend) -> str:
    if friend.state in REQUESTS:
        return REQUESTS[friend.state]
    if friend.playing:
        return f"playing match {friend.match_id}" if friend.match_id else "playing"
    return "online" if friend.online else "offline"


@command.command()
@click.argument("friend", callback=utf8)
@name_option
@settings("connection", Connection)
def add(friend: str, name: str, connection: Connection) -> None:
    """Ask a player to be friends, or accept their request."""

    async def work() -> bool:
        async with connection.acting_as(name) as (client, player_id):
            added = await client.friends.add_friend(player_id=player_id, friend_id=friend)
            return added.state == Friend.STATE_FRIEND

    outcome = "You are friends with" if run(work()) else "You have asked"
    terminal().print(f"{outcome} {quoted(friend)}.")


@command.command()
@click.argument("friend", callback=utf8)
@name_option
@settings("connection", Connection)
def remove(friend: str, name: str, connection: Connection) -> None:
    """End a friendship, decline a request, or take one back."""

    async def work() -> None:
        async with connection.acting_as(name) as (client, player_id):
            await client.friends.remove_friend(player_id=player_id, friend_id=friend)

    run(work())
    terminal().print(f"{quoted(friend)} is off your list.")


@command.command()
@name_option
@settings("connection", Connection)
def hide(name: str, connection: Connection) -> None:
    """Look offline to all your friends."""
    run(_set_hidden(connection, name, hidden=True))
    click.echo(HIDDEN)


@command.command()
@name_option
@settings("connection", Connection)
def unhide(name: str, connection: Connection) -> None:
    """Let your friends see again when you are online or playing."""
    run(_set_hidden(connection, name, hidden=False))
    click.echo("Your friends see when you are online or playing.")


async def _set_hidden(connection: Connection, name: str, hidden: bool) -> None:
    async with connection.acting_as(name) as (client, player_id):
        await client.friends.set_presence_hidden(player_id=player_id, hidden=hidden)


@command.command("set")
@click.argument("player", callback=utf8)
@click.argument("friends", nargs=-1, metavar="[FRIEND]...", callback=utf8)
@settings("connection", Connection)
def set_(player: str, friends: tuple[str, ...], connection: Connection) -> None:
    """As the platform: replace all of a player's friends."""

    async def work() -> list[str]:
        async with connection.client("platform") as client:
            answer = await client.friends.set_friends(player_id=player, friend_ids=friends)
            return list(answer.skipped_ids)

    skipped = run(work())
    for each in skipped:
        click.echo(f"Left out, because of a block or a full list: {quoted(each)}", err=True)
    terminal().print(f"{quoted(player)} has {counted(len({*friends} - {*skipped}), 'friend')}.")
