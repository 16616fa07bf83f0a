"""What the tests of tournaments share."""

import asyncio
import random

from kozyr.features.tournaments.director import Director
from kozyr.features.tournaments.rounds import LOOK_EVERY
from kozyr.match.times import SECOND, timestamp
from kozyr.v1.match_pb2 import STATUS_PLAYING, STATUS_WAITING
from kozyr.v1.tournament_pb2 import Entrant, Tournament
from tests.support.calls import random_move
from tests.support.cluster import heartbeat
from tests.support.platform_calls import names_in, resign

ARENA = {"arena": {"duration": {"seconds": 600}}}
KNOCKOUT = {"knockout": {"check_in": {"seconds": 60}}}
# Nobody runs out of time while a test moves the clock.
TERMS = {"name": "Cup", "rules": {"durak": {}}, "clock": {"move_time": {"seconds": 86400}}}


def director_of(node):
    owners = (getattr(routine, "__self__", None) for routine in node.host.routines)
    return next(owner for owner in owners if isinstance(owner, Director))


class Organiser:
    """The platform of one tournament. In `pass_time`, every node looks at it at once."""

    def __init__(self, users, nodes, clock):
        self.users, self.nodes, self.clock = users, nodes, clock
        self.shop, self.id = users("shop", "platform"), None

    async def create(self, form=ARENA, in_seconds=0, by=None, **terms):
        start = (
            {}
            if "weekly" in terms
            else {"start_time": timestamp(self.clock.now() + in_seconds * SECOND)}
        )
        made = await (by or self.shop).CreateTournament(terms=TERMS | form | start | terms)
        self.id = made.tournament.tournament_id
        return made.tournament

    async def enter(self, *players, **fields):
        for player in players:
            joined = await self.users(player).JoinTournament(tournament_id=self.id, **fields)
        return joined.entrant

    async def begin(self, form, *players, **terms):
        await self.create(form, **terms)
        await self.enter(*players)
        await self.pass_time(60 if "knockout" in form else 10)

    async def pass_time(self, seconds=LOOK_EVERY // SECOND):
        self.clock.advance(seconds * SECOND, wake=False)
        for node in self.nodes * 2:
            await heartbeat(node)
        await self.nodes[0].deadlines.sweep()
        await asyncio.gather(*(director_of(node).attend(0) for node in self.nodes))

    async def get(self, **fields):
        return await self.shop.GetTournament(tournament_id=self.id, **fields)

    async def status(self):
        return Tournament.Status.Name((await self.get()).tournament.status).removeprefix("STATUS_")

    async def standings(self, field="place"):
        return {" ".join(e.player_ids): getattr(e, field) for e in (await self.get()).standings}

    async def state_of(self, player):
        own = await self.get(player_id=player)
        return (
            Entrant.State.Name(own.own.state).removeprefix("STATE_")
            if own.HasField("own")
            else None
        )

    async def tables(self):
        """Those that are not over, each by its players in the order of their seats."""
        labels, statuses = {"kozyr/tournament": self.id}, [STATUS_WAITING, STATUS_PLAYING]
        found = (await self.shop.ListMatches(public_labels=labels, statuses=statuses)).matches
        tables = {" ".join(names_in(match)): match.match_id for match in found}
        assert len(tables) == len(found)
        return tables

    async def table_of(self, player):
        return (await self.get(player_id=player)).own.match_id

    async def sit(self, match_id):
        for player in names_in((await self.shop.GetMatch(match_id=match_id)).match):
            await self.users(player).JoinMatch(match_id=match_id)

    async def lose(self, player, after_moves=0):
        """They resign, once they have made that many moves."""
        await self.sit(match_id := await self.table_of(player))
        names = names_in((await self.shop.GetMatch(match_id=match_id)).match)
        while after_moves:
            mover = names[(await self.shop.look(match_id)).waiting_on[0]]
            legal = (await self.users(mover).look(match_id)).legal
            await self.users(mover).Play(
                match_id=match_id, move=random_move(legal, random.Random(0))
            )
            after_moves -= mover == player
        await resign(self.users(player), match_id)
        return match_id
