"""A real gRPC server that holds the signing key, and cheats."""

# ruff: noqa: N802 (gRPC names the handlers)

from unittest.mock import patch

import pytest

from kozyr.audit.verify import verify
from kozyr.client import CommitmentError, Refused, VerificationError
from kozyr.games.wire import encode_move
from kozyr.match.commands.creation import create
from kozyr.v1 import audit_service_pb2 as audit
from kozyr.v1.games_pb2 import Move
from tests.python_client.house import Honest
from tests.support.client_play import play_out
from tests.support.log_builder import (
    OTHER_SIGNER,
    PUBLIC_KEYS,
    SIGNER,
    LogBuilder,
    export_record,
    forge,
)


class StacksTheDeck(Honest):
    def seat(self, request):
        game = self.builder.game
        chosen = game.deal(game.deck(self.builder.match.terms.options, 2), 2, 0, lambda bound: 0)
        with patch("kozyr.match.commands.playing.next_deal", return_value=chosen):
            return super().seat(request)


class SwapsTheSeed(Honest):
    """Once it has the player's seed, it begins the match anew with one that suits it."""

    def seat(self, request):
        envelope, seeds = (
            self.builder.versions[0].envelope,
            {"server_seed": bytes(32), "nonce": b""},
        )
        self.builder.versions = [create("default", envelope, {}, now=0, signer=SIGNER, **seeds)]
        self.builder.join("boris")
        return super().seat(request)


class IgnoresThePlayersSeed(Honest):
    def seat(self, request):
        request.seed = bytes(32)
        return super().seat(request)


class RewritesHistory(Honest):
    def export(self):
        def backdate(bodies):
            for body in bodies:
                body.time_ms -= 60_000

        return export_record(forge(self.builder.entries, backdate), PUBLIC_KEYS)


class ShowsAnotherCard(Honest):
    def show(self, version):
        update = super().show(version)
        if update.version == 5:
            update.view.hand[0] = version.match.table.stock[0]
        return update


class ShowsAnotherResult(Honest):
    def show(self, version):
        update = super().show(version)
        if version.match.over:
            update.match.result.seat_places.reverse()
        return update


class PlaysAnotherMove(Honest):
    def move(self, request):
        game = self.builder.game
        legal = [encode_move(game, each) for each in game.legal_moves(self.builder.match.table, 1)]
        others = [each for each in legal if each != request.move]
        request.move.CopyFrom(others[0] if others else Move(resign={}))
        return super().move(request)


class ResignsInThePlayersName(Honest):
    def move(self, request):
        return self.accept("forged", play={"move": {"resign": {}}})


class DropsAMoveThatItAccepted(Honest):
    def move(self, request):
        self.builder.move("0 resign")
        self.changed.set()
        return self.builder.match.version


class ExportsAnotherMatch(Honest):
    def export(self):
        return LogBuilder(seed=1).fill().move("0 resign").export()


class ExportsNoRecord(Honest):
    def export(self):
        return "<html>"


async def played_at(house, call_on):
    client, match_id = await call_on(house)
    table = await client.join(match_id)
    await play_out(table, before_move=lambda update: table.receipt())
    return table


async def test_an_honest_server_passes(call_on):
    table = await played_at(house := Honest(), call_on)

    assert (await table.verify()).verified
    assert [len(seed) for seed in house.seeds_given] == [32]
    assert house.headers[0]["kozyr-match-id"] == table.match_id


@pytest.mark.parametrize(
    ("cheat", "check", "cause", "export_alone_passes"),
    [
        (StacksTheDeck, "deals", "entry 3", False),
        (SwapsTheSeed, "commitment", "not the commitment that you were shown", True),
        (IgnoresThePlayersSeed, "own seed", "not the one in your seat", True),
        (RewritesHistory, "receipts", "it rewrote this one", True),
        (ShowsAnotherCard, "updates", "entry 5: it is not what you were shown", True),
        (ShowsAnotherResult, "updates", "not what you were shown", True),
        (PlaysAnotherMove, "own moves", "not the move that you sent", True),
        (ResignsInThePlayersName, "own moves", "that you did not send", True),
        (DropsAMoveThatItAccepted, "own moves", "not the move that the server accepted", True),
        (ExportsAnotherMatch, "commitment", "the record of another match", True),
    ],
)
async def test_each_cheat_is_caught_at_the_end(call_on, cheat, check, cause, export_alone_passes):
    table = await played_at(cheat(), call_on)

    with pytest.raises(VerificationError, match=f"{check}: [^;]*{cause}"):
        await table.verify()
    assert verify(await table.export(), [SIGNER.public_key]).verified is export_alone_passes


async def test_an_export_that_is_not_utf_8_is_refused_and_not_repaired(call_on):
    class Garbles(Honest):
        async def ExportMatch(self, request, context):
            yield audit.ExportMatchResponse(chunk=b"game = \xff")

    table = await played_at(Garbles(), call_on)
    with pytest.raises(Refused, match="byte 7 is not UTF-8"):
        await table.export()


async def test_an_export_that_is_no_record_does_not_verify(call_on):
    table = await played_at(ExportsNoRecord(), call_on)
    with pytest.raises(VerificationError) as caught:
        await table.verify()
    assert caught.value.report.failure.name == "proof"


@pytest.mark.parametrize(
    ("lie", "keys", "cause"),
    [
        (lambda match: setattr(match.commitment, "seed_hash", bytes(32)), None, "signature"),
        (lambda match: setattr(match.commitment, "settings", b"\xff"), None, "cannot be read"),
        (lambda match: setattr(match.settings, "hints", True), None, "settings are not those"),
        (lambda match: setattr(match, "match_id", "0" * 32), None, "another match"),
        (lambda match: match.ClearField("commitment"), None, "not trusted"),
        (lambda match: None, [OTHER_SIGNER.public_key], "not trusted"),
    ],
)
async def test_no_seed_is_given_for_a_commitment_that_does_not_hold(call_on, lie, keys, cause):
    class Lying(Honest):
        def show(self, version):
            update = super().show(version)
            lie(update.match)
            return update

    client, match_id = await call_on(house := Lying(), keys=keys)

    with pytest.raises(CommitmentError, match=cause):
        await client.join(match_id)
    assert house.seeds_given == []


async def test_a_stream_that_skips_repeats_or_ends_early_is_resumed(call_on):
    class Sloppy(Honest):
        faults = ("skip", "repeat", "end")

        async def Watch(self, request, context):
            fault, *self.faults = self.faults or [None]
            async for response in super().Watch(request, context):
                yield response
                if fault in ("skip", "repeat"):
                    response.update.version += 2 if fault == "skip" else 0
                    yield response
                if fault:
                    return

    client, match_id = await call_on(house := Sloppy())
    table = await client.join(match_id)

    assert await play_out(table) == list(range(3, house.builder.match.version + 1))
    assert house.faults == []
