"""Calling a server with nothing but gRPC and the generated messages."""

import random
from contextlib import contextmanager

import grpc
import pytest
from google.protobuf import descriptor_pool
from google.protobuf.message_factory import GetMessageClass
from google.rpc import error_details_pb2, status_pb2

from kozyr.core.cards import CARD_BY_NAME
from kozyr.core.moves import Move
from kozyr.games import GAMES
from kozyr.games.wire import encode_move
from kozyr.v1.match_pb2 import STATUS_ABORTED, STATUS_FINISHED
from tests.support.servers import token

SERVICES = ("Match", "Audit", "Player", "Lobby", "Feed", "Tournament", "Friend")
OVER = (STATUS_FINISHED, STATUS_ABORTED)


def _rpc(name):
    for service in SERVICES:
        rpcs = (
            descriptor_pool.Default()
            .FindServiceByName(f"kozyr.v1.{service}Service")
            .methods_by_name
        )
        if name in rpcs:
            return rpcs[name]
    raise AttributeError(name)


class User:
    """`await ann.GetMatch(match_id=...)`: any RPC by its name, with messages given as dicts."""

    def __init__(self, channel, access_token, name=""):
        self.channel, self.name = channel, name
        self.metadata = [("authorization", f"Bearer {access_token}")] if access_token else []

    def __getattr__(self, name):
        rpc = _rpc(name)
        request_type = GetMessageClass(rpc.input_type)
        shape = "_".join(
            "stream" if s else "unary" for s in (rpc.client_streaming, rpc.server_streaming)
        )
        send = getattr(self.channel, shape)(
            f"/{rpc.containing_service.full_name}/{name}",
            request_type.SerializeToString,
            GetMessageClass(rpc.output_type).FromString,
        )
        if rpc.client_streaming:
            return lambda: send(metadata=self.metadata)
        return lambda timeout=None, **fields: send(
            request_type(**fields), metadata=self.metadata, timeout=timeout
        )

    async def create(self, game="durak", options=None, script=(), labels=None, **settings):
        settings["rules"] = {game: options or {}}
        return (await self.CreateMatch(settings=settings, script=script, labels=labels)).match

    async def look(self, match_id, **fields):
        return (await self.GetMatch(match_id=match_id, **fields)).update

    async def move(self, match_id, text, game="durak", **fields):
        return (await self.Play(match_id=match_id, move=move(text, game), **fields)).version

    async def updates(self, match_id, **fields):
        async for response in self.Watch(match_id=match_id, **fields):
            if response.HasField("update"):
                yield response.update

    async def export(self, match_id):
        return b"".join([part.chunk async for part in self.ExportMatch(match_id=match_id)]).decode()

    async def play_out(self, match_id, seed=0, until=None):
        """Play random legal moves, and give every update seen."""
        choose, seen = random.Random(seed), []
        async for update in self.updates(match_id, after_version=0):
            seen.append(update)
            if until is not None and update.version >= until:
                break
            if update.HasField("legal") and update.seat in update.waiting_on:
                chosen = random_move(update.legal, choose)
                try:
                    await self.Play(match_id=match_id, move=chosen, seen_version=update.version)
                except grpc.aio.AioRpcError as error:
                    # The update may be old, or another thrower was quicker.
                    if error.code() not in (
                        grpc.StatusCode.FAILED_PRECONDITION,
                        grpc.StatusCode.ABORTED,
                    ):
                        raise
        return seen


class Users:
    """`users("ann")`, `users("shop", "platform")`: callers of one server."""

    def __init__(self, address, data_dir):
        self.channel = grpc.aio.insecure_channel(
            str(address), [("grpc.use_local_subchannel_pool", 1)]
        )
        self.data_dir = data_dir

    def __call__(self, name, role="player", **claims):
        return User(self.channel, token(self.data_dir, name, role, **claims), name)

    def nobody(self, access_token=None):
        return User(self.channel, access_token)

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        await self.channel.close()


def cards(text):
    return [CARD_BY_NAME[name] for name in text.split()]


def move(text, game="durak"):
    verb, _, named = text.partition(" ")
    return encode_move(GAMES[game], Move(0, verb, tuple(cards(named))))


def position(*hands, trump="6S", leader=0, stock=""):
    hands = [{"cards": cards(hand)} for hand in hands]
    return {"hands": hands, "trump": cards(trump)[0], "leader": leader, "stock": cards(stock)}


def random_move(legal, choose):
    """From the API's own description of the legal moves, as a client without rules would."""
    game = legal.WhichOneof("game")
    moves = []
    for field, offered in getattr(legal, game).ListFields():
        if offered is True:
            moves.append({field.name: {}})
        elif field.name != "beat":
            for choice in offered if field.is_repeated else [offered]:
                count = choose.randint(choice.min_count, choice.max_count)
                moves.append({field.name: {"cards": choose.sample(list(choice.cards), count)}})
        elif game == "durak":
            moves += [
                {"beat": {"target": c.target, "card": card}} for c in offered for card in c.cards
            ]
        elif len(picked := {choose.choice(cover.cards) for cover in offered}) == len(offered):
            moves.append({"beat": {"cards": picked}})
    return {game: choose.choice(moves)}


def details_of(error):
    """The ErrorInfo of a failed call, and its RetryInfo if it has one."""
    status = status_pb2.Status.FromString(error.trailing_metadata()["grpc-status-details-bin"])
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    assert status.details[0].Unpack(info)
    return info, retry if any(detail.Unpack(retry) for detail in status.details[1:]) else None


@contextmanager
def refused(reason, code=None):
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        yield caught
    info, _ = details_of(caught.value)
    assert (info.reason, info.domain) == (reason, "kozyr"), caught.value.details()
    assert code in (None, caught.value.code().name)
    assert caught.value.details()
