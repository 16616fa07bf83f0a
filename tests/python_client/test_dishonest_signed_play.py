"""A server that cheats at signed play. The house's Boris joins last."""

# ruff: noqa: N802 (gRPC names the handlers)

import asyncio
from unittest.mock import patch

import pytest
from grpc import StatusCode

from kozyr.audit.verify import verify
from kozyr.client import CommitmentError, VerificationError
from kozyr.core.deals import Deal
from kozyr.fair.devices import is_signed_by_device
from kozyr.match.commands import starting
from kozyr.match.views.summary import summary
from kozyr.v1 import match_service_pb2 as pb
from tests.python_client.house import ANN, Honest
from tests.support.client_play import play_out
from tests.support.devices import Phone
from tests.support.log_builder import SIGNER
from tests.support.signed_matches import signatures_unchecked, signed
from tests.support.tabletop import durak

TABLE = durak(["6S 7S 8S 9S", "TH JD"], trump="AS").state
POSITION = Deal(1, TABLE.hands, (), TABLE.trump, leader=0)


class House(Honest):
    def __init__(self):
        self.builder, self.changed = signed(), asyncio.Event()
        self.headers, self.reveals, self.device = [], [], None

    def seat_both(self, ann=1):
        self.builder.send(ANN, join={"player_id": "ann", "seat": ann, "device": self.device})
        self.builder.join("boris")

    def begin_again(self, ann=1):
        """With another seed for Boris."""
        del self.builder.versions[1:]
        self.builder.phones["boris"].seed = bytes(32)
        self.seat_both(ann)

    def reveal(self, command):
        self.builder.reveal("boris")
        self.accept("", reveal=command)

    def move(self, request):
        play = {"move": request.move, "seen_version": request.seen_version}
        return self.accept(request.request_id, play=play | {"signature": request.signature})

    def end(self):
        self.changed.set()
        return (self.builder if self.builder.match.over else self.builder.abort()).match.version

    async def JoinMatch(self, request, context):
        self.device = request.device
        self.seat_both()
        return pb.JoinMatchResponse(match=summary(self.builder.versions[1].match), seat=1)

    async def RevealSeed(self, request, context):
        self.reveals.append(request)
        signed = {name: getattr(request, name) for name in ("seed", "seen_version", "signature")}
        with signatures_unchecked():
            self.reveal({"player_id": "ann", **signed})
        return pb.RevealSeedResponse()

    async def ChangeDevice(self, request, context):
        await context.abort(StatusCode.FAILED_PRECONDITION, "The match is over")

    async def Play(self, request, context):
        if self.builder.match.over:
            await context.abort(StatusCode.FAILED_PRECONDITION, "The match is over")
        with signatures_unchecked():
            return pb.PlayResponse(version=self.move(request))


class TriesSeeds(House):
    def reveal(self, command):
        self.builder.phones["boris"].seed, promised = (
            bytes(32),
            self.builder.match.chairs[0].seed_hash,
        )
        with patch.object(starting, "seat_seed_hash", return_value=promised):
            self.builder.reveal("boris")
        self.accept("", reveal=command)


class RestartsTheTable(House):
    def reveal(self, command):
        self.begin_again()
        super().reveal(command)


class ReordersTheSeats(House):
    def reveal(self, command):
        self.begin_again(ann=0)
        self.builder.reveal("boris").send(ANN, reveal=command)
        self.end()


class RestartsAndSignsForAnn(House):
    """It knows her seed by now, so it needs only a key of its own in her seat."""

    def reveal(self, command):
        self.builder.phones["ann"].seed = command["seed"]
        self.device = self.builder.phones["ann"].device(self.builder.match_id)
        self.begin_again()
        self.builder.fill()
        self.end()


class NeverSeatsHerKey(House):
    """It picks her seed and plays her cards, and lets her in only at the end."""

    def seat_both(self, ann=1):
        builder = self.builder
        builder.send(
            ANN,
            join={
                "player_id": "ann",
                "seat": ann,
                "device": builder.phones["ann"].device(builder.match_id),
            },
        )
        builder.join("boris").fill().play(4)
        builder.send(ANN, change_device={"player_id": "ann", "device": self.device})
        self.end()


class BlamesAnn(House):
    def reveal(self, command):
        self.builder.reveal("boris").run_out_of_time()
        self.end()


class ForgesAMove(House):
    def move(self, request):
        self.builder.move("1 resign")
        return self.end()


class ForgesAMoveAsThePlatform(House):
    def move(self, request):
        self.builder.move("1 resign", by_platform=True)
        return self.end()


class SwapsTheKey(House):
    """And puts hers back, so that the seat looks right at the end."""

    def move(self, request):
        builder = self.builder.change_device("ann").play(1)
        builder.send(ANN, change_device={"player_id": "ann", "device": self.device})
        return self.end()


class ReplaysAMove(House):
    """Ann can only take, and her first `take` then serves for the next bout too."""

    def __init__(self):
        super().__init__()
        self.builder = signed(script=[POSITION])

    def move(self, request):
        version = super().move(request)
        take = self.builder.versions[version - 1].envelope.command.play
        self.builder.send(ANN, play=take)
        return self.end()


@pytest.mark.parametrize(
    ("cheat", "check", "cause", "export_alone_passes"),
    [
        (TriesSeeds, "players", "not the one whose hash was named", False),
        (RestartsTheTable, "players", "not signed with the seat's key", False),
        (ReordersTheSeats, "players", "not signed with the seat's key", False),
        (RestartsAndSignsForAnn, "receipts", "it rewrote this one", True),
        (NeverSeatsHerKey, "own key", "when you sat down", True),
        (BlamesAnn, "own seed", "withheld a seed which you sent", True),
        (ForgesAMove, "players", "not signed with the seat's key", False),
        (ForgesAMoveAsThePlatform, "own key", "that you did not sign", True),
        (SwapsTheKey, "own key", "not this device's", True),
        (ReplaysAMove, "players", "STALE_MOVE", False),
    ],
)
async def test_each_cheat_is_caught(call_on, cheat, check, cause, export_alone_passes):
    client, match_id = await call_on(cheat())
    await play_out(table := await client.join(match_id))

    # Without the updates and the moves that the table has kept, as after a restart.
    with pytest.raises(VerificationError, match=f"{check}: [^;]*{cause}"):
        await client.table(match_id).verify()
    assert verify(await table.export(), [SIGNER.public_key]).verified is export_alone_passes


async def test_an_honest_house_passes(call_on):
    client, match_id = await call_on(House())
    await play_out(table := await client.join(match_id))
    assert (await table.verify()).seats[1].signed


async def test_a_seed_is_signed_for_one_lock_however_often_it_is_asked_for(call_on):
    class AsksAgain(House):
        def reveal(self, command):
            self.begin_again()

    client, match_id = await call_on(house := AsksAgain())
    await client.join(match_id)
    first = house.builder.match
    for _ in range(2):
        await client.table(match_id).look()

    assert house.builder.match.hash != first.hash
    statement = Phone("any").statement(match_id, first, 1, "reveal", house.reveals[0].seed)
    signatures = [reveal.signature for reveal in house.reveals]
    assert [is_signed_by_device(house.device.public_key, statement, s) for s in signatures] == [
        True
    ] * 2


async def test_a_table_that_is_opened_again_gets_no_second_seed(call_on):
    class Forgets(House):
        def reveal(self, command):
            del self.builder.versions[1:]

    client, match_id = await call_on(Forgets())
    await (await client.join(match_id)).look()
    with pytest.raises(CommitmentError, match="opened the seats again"):
        await client.join(match_id)


async def test_no_seed_is_given_for_a_lock_that_is_not_signed(call_on):
    class SignsNothing(House):
        def show(self, version):
            (update := super().show(version)).receipt.signature = bytes(64)
            return update

    client, match_id = await call_on(house := SignsNothing())
    with pytest.raises(CommitmentError, match="receipt"):
        await (await client.join(match_id)).look()
    assert house.reveals == []
