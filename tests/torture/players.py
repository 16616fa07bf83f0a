"""The load: tables at which one match follows another, and players who resend and race."""

import asyncio
import random
from contextlib import aclosing

from kozyr.client.carriers import Calls, Sessions
from kozyr.client.moves import legal_moves
from kozyr.match.times import duration
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.games_pb2 import Move
from kozyr.v1.lobby_service_pb2 import QuickMatchRequest
from tests.torture.callers import MOVE_MARK, Caller
from tests.torture.history import OK
from tests.torture.terms import Attendance, draw_terms

# The shares of commands that are sent in each unusual way.
TWICE_AT_ONCE, TWO_MOVES_AT_ONCE, AGAIN_LATER, WITH_A_USED_ID = 0.04, 0.03, 0.02, 0.005
THROW_IN = 0.5  # the chance of moving when it is allowed but not awaited
GIVE_UP = 0.05  # the chance of resigning once no new matches begin: random play can take long
DOZE_SECONDS = 2.5
FROM_THE_LOBBY = 0.1  # the share of matches

RESIGN = Move(resign=Move.Resign())


class Load:
    def __init__(self, rig, network, seed, think):
        self.think = think  # the mean of the seconds before each move
        self.network = network
        self.open = True  # whether new matches begin
        self.moves = 0  # acknowledged
        self.brisk = []  # the matches in play whose players all stay, oldest first
        self.platform_token = rig.token("studio", "platform")
        self._rig = rig
        self._seed = seed
        self._gateway = Sessions()
        self._tables = asyncio.TaskGroup()

    def platform(self, random):
        return Caller(self.network, self.platform_token, Calls(), random)

    async def play(self, tables):
        try:
            async with self._tables:
                for table in range(tables):
                    self._tables.create_task(self._keep_table(table))
        finally:
            await self._gateway.close()

    async def add_match_on(self, node, terms, dice):
        """Gives its id. All its players are on that node."""
        match_id = await self._create(terms, dice)
        table = self.network.request_id("extra-")
        self._tables.create_task(self._hold_match(table, match_id, terms, dice, node))
        return match_id

    async def _keep_table(self, table):
        dice = random.Random(f"{self._seed} table {table}")
        while self.open:
            if dice.random() < FROM_THE_LOBBY:
                await self._hold_quick_match(table, random.Random(dice.random()))
            else:
                terms, own_dice = draw_terms(dice), random.Random(dice.random())
                await self._hold_match(table, await self._create(terms, own_dice), terms, own_dice)

    async def _hold_quick_match(self, table, dice):
        """Each player has a new name, and the clock is this table's own, so that these two meet."""

        async def seek_and_play(name):
            request = QuickMatchRequest(
                request_id=name,
                player_id=name,
                rules={"durak": {"deck": 24}},
                clock={"move_time": duration(5000 + table), "bank": {"seconds": 10}},
            )
            match = (await self.platform(dice).insist(request)).match
            self.network.history.quick_matches[name] = match.match_id
            seat = [seat.player_id for seat in match.seats].index(name)
            await self._take_seat(match.match_id, seat, name, Attendance.STAYS, dice)

        async with asyncio.TaskGroup() as group:
            for _ in range(2):
                group.create_task(seek_and_play(self.network.request_id("seeker-")))

    async def _create(self, terms, dice):
        host, request_id = self.platform(dice), self.network.request_id("create-")
        create = pb.CreateMatchRequest(request_id=request_id, settings=terms.settings)
        match_id = (await _send_maybe_twice(host, create)).match_id
        if not match_id:
            raise RuntimeError(f"The server refused to create a match on these terms: {terms}")
        return match_id

    async def _hold_match(self, table, match_id, terms, dice, home=None):
        async with asyncio.TaskGroup() as group:
            for seat, attendance in terms.attendances.items():
                if attendance is not Attendance.NEVER_COMES:
                    player = f"player-{table}-{seat}"
                    group.create_task(
                        self._take_seat(match_id, seat, player, attendance, dice, home)
                    )
            if not terms.brisk or dice.random() < 0.1:
                group.create_task(_look_on(self.platform(dice), match_id))
            if terms.brisk:
                self.brisk.append(match_id)
        if terms.brisk:
            self.brisk.remove(match_id)

    async def _take_seat(self, match_id, seat, name, attendance, dice, home=None):
        way = dice.choice(["calls", "own session", "gateway", "gateway", "gateway"])
        if way == "gateway":
            carrier, token, acting_for = self._gateway, self.platform_token, name
        else:
            carrier = Calls() if way == "calls" else Sessions()
            token, acting_for = self._rig.token(name), ""
        caller = Caller(self.network, token, carrier, dice, name, acting_for, home)
        join = pb.JoinMatchRequest(
            request_id=self.network.request_id("join-"),
            match_id=match_id,
            player_id=acting_for,
            seat=seat,
            seed=dice.randbytes(32),
        )
        try:
            if (await _send_maybe_twice(caller, join)).outcome == OK:
                await Player(self, caller, match_id, attendance).play()
        finally:
            if carrier is not self._gateway:
                await carrier.close()


class Player:
    def __init__(self, load, caller, match_id, attendance):
        self._load = load
        self._caller = caller
        self._match_id = match_id
        self._attendance = attendance
        self._dice = caller.random
        self._lapse_after = self._dice.randrange(8)  # moves
        self._acknowledged = []
        self._played = 0  # the version that its last move made
        self._latest = None
        self._news = asyncio.Event()

    async def play(self):
        async with asyncio.TaskGroup() as group:
            watching = group.create_task(self._watch())
            watching.add_done_callback(lambda _: self._news.set())
            while not (watching.done() or self._lapses(Attendance.WALKS_AWAY)):
                await self._news.wait()
                self._news.clear()
                if self._wants_to_move(update := self._latest):
                    if self._lapses(Attendance.DOZES):
                        self._attendance = Attendance.STAYS
                        await asyncio.sleep(DOZE_SECONDS)  # and then answers an old update
                    await self._move(update)
            watching.cancel()
        await self._send_an_old_move(chance=0.2)

    async def _watch(self):
        async with aclosing(self._caller.follow(self._match_id)) as updates:
            async for update in updates:
                self._latest = update
                self._news.set()

    def _lapses(self, attendance):
        return self._attendance is attendance and len(self._acknowledged) >= self._lapse_after

    def _wants_to_move(self, update):
        if update is None or not update.HasField("legal") or update.version < self._played:
            return False
        return update.seat in update.waiting_on or self._dice.random() < THROW_IN

    async def _move(self, update):
        if self._load.think and self._load.open:
            await asyncio.sleep(self._dice.uniform(0, 2 * self._load.think))
        gives_up = not self._load.open and self._dice.random() < GIVE_UP
        moves = [RESIGN] if gives_up else legal_moves(update.legal)
        count = 2 if self._dice.random() < TWO_MOVES_AT_ONCE else 1
        requests = [self._request(self._dice.choice(moves), update.version) for _ in range(count)]
        if count == 1:
            attempts = [await _send_maybe_twice(self._caller, requests[0])]
        else:
            sendings = map(self._caller.send, requests, self._caller.two_nodes())
            attempts = await asyncio.gather(*sendings)
        for request, attempt in zip(requests, attempts, strict=True):
            if attempt.outcome == OK:
                self._load.moves += 1
                self._acknowledged.append(request)
                self._played = max(self._played, attempt.version)
        await self._send_an_old_move(AGAIN_LATER)
        await self._send_an_old_move(WITH_A_USED_ID, instead=RESIGN)

    def _request(self, move, seen_version, request_id=None):
        return pb.PlayRequest(
            request_id=request_id or self._load.network.request_id(MOVE_MARK),
            match_id=self._match_id,
            player_id=self._caller.acting_for,
            move=move,
            seen_version=seen_version,
        )

    async def _send_an_old_move(self, chance, instead=None):
        if self._acknowledged and self._dice.random() < chance:
            old = self._dice.choice(self._acknowledged)
            again = self._request(instead or old.move, old.seen_version, old.request_id)
            await self._caller.send(again, self._caller.two_nodes()[0])


async def _send_maybe_twice(caller, request):
    """Gives an attempt that was acknowledged, if one was."""
    if caller.random.random() >= TWICE_AT_ONCE:
        return await caller.send(request)
    both = await asyncio.gather(*(caller.send(request, node) for node in caller.two_nodes()))
    return max(both, key=lambda attempt: attempt.outcome == OK)


async def _look_on(spectator, match_id):
    async for _ in spectator.follow(match_id):
        pass
