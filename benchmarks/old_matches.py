"""Filling a database with quick matches of long ago, far faster than a server could play them."""

import random
import secrets
from collections.abc import Iterator
from itertools import islice

from kozyr.fair.signing import Signer
from kozyr.features.matchmaking.bookings import QUICK_CLOCK
from kozyr.games.wire import encode_move
from kozyr.match.commands.creation import create
from kozyr.match.commands.settings import create_command
from kozyr.match.entries import advance
from kozyr.match.model import LOBBY, PLAYER, Actor, CommandEnvelope
from kozyr.runtime.matches.projections import change_for
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.store.engines.database import Database
from kozyr.store.log.changes import Change
from kozyr.v1.durak_pb2 import DurakRules
from kozyr.v1.games_pb2 import Rules
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import SeatPlan, Settings

GUESTS = [f"guest-{secrets.token_hex(8)}" for _ in range(10_000)]
AT_ONCE = 500  # matches, whose rows are mixed as a server's are


def one_match(signer: Signer, now: int) -> Iterator[Change]:
    """Two guests play classic Durak at random, and think for up to 8 seconds."""
    players = random.sample(GUESTS, 2)
    seats = [SeatPlan(player_id=player) for player in players]
    asked = Settings(rules=Rules(durak=DurakRules()), seats=seats, clock=QUICK_CLOCK)
    command = Command(create=create_command(asked, (), LOBBY))
    version = create(
        "default",
        CommandEnvelope(LOBBY, command, f"quick/{secrets.token_urlsafe(12)}"),
        {},
        now=now,
        signer=signer,
        server_seed=secrets.token_bytes(32),
        nonce=b"",
    )
    key = WrappingKeys([signer]).new_match_key(signer.key_id, version.match.terms.match_id)
    yield change_for(None, version, key)
    while not (match := version.match).over:
        if match.table is None:
            player = players[match.version - 1]
            command = Command(join=Command.Join(player_id=player, seed=secrets.token_bytes(32)))
        else:
            game, seat = match.terms.game, match.waiting_on[0]
            move = encode_move(game, random.choice(game.legal_moves(match.table, seat)))
            player = players[seat]
            command = Command(play=Command.Play(move=move, seen_version=match.version))
        envelope = CommandEnvelope(Actor(PLAYER, player), command, secrets.token_urlsafe(12))
        version = advance(match, envelope, match.time + random.randrange(500, 8000), signer)
        yield change_for(match, version, key)


async def fill(database: Database, signer: Signer, count: int, since: int) -> None:
    """A match begins each second. No node may be running, and the next one numbers the events."""
    coming = (one_match(signer, since + 1000 * number) for number in range(count))
    playing: list[Iterator[Change]] = []
    while playing := playing + list(islice(coming, min(6, AT_ONCE - len(playing)))):
        changes = {match: change for match in playing if (change := next(match, None))}
        if playing := list(changes):
            await database.append(list(changes.values()))
