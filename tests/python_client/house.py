"""A real gRPC server that holds the signing key. Its subclasses cheat."""

# ruff: noqa: N802 (gRPC names the handlers)

import asyncio

from kozyr.match.encoder.updates import update_for
from kozyr.match.entries import advance
from kozyr.match.model import PLAYER, Actor, CommandEnvelope
from kozyr.match.views.summary import summary
from kozyr.match.views.updates import viewer_for
from kozyr.v1 import audit_service_pb2 as audit
from kozyr.v1 import audit_service_pb2_grpc, match_service_pb2_grpc
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.log_pb2 import Command
from tests.support.log_builder import (
    SIGNER,
    LogBuilder,
)

ANN = Actor(PLAYER, "ann")
LAST_VERSION = 12


class Honest(
    match_service_pb2_grpc.MatchServiceServicer, audit_service_pb2_grpc.AuditServiceServicer
):
    """One match, in which the house's Boris plays against whoever calls, and soon resigns."""

    def __init__(self):
        self.builder = LogBuilder().join("boris")
        self.changed = asyncio.Event()
        self.seeds_given, self.headers = [], []

    def accept(self, request_id, **command):
        builder, envelope = self.builder, CommandEnvelope(ANN, Command(**command), request_id)
        builder.versions.append(advance(builder.match, envelope, builder.now, SIGNER))
        version = builder.match.version
        while builder.match.waiting_on == (0,) and builder.match.version < LAST_VERSION:
            builder.play(1)
        if builder.match.waiting_on == (0,):
            builder.move("0 resign")
        self.changed.set()
        return version

    def seat(self, request):
        return self.accept(request.request_id, join={"player_id": "ann", "seed": request.seed})

    def move(self, request):
        play = {"move": request.move, "seen_version": request.seen_version}
        return self.accept(request.request_id, play=play)

    def show(self, version):
        update = update_for(version, viewer_for(version.match, "ann"), 0)
        update.match.CopyFrom(summary(version.match))
        return update

    def export(self):
        return self.builder.export()

    async def GetMatch(self, request, context):
        self.headers.append(dict(context.invocation_metadata()))
        update = self.show(self.builder.versions[-1])
        return pb.GetMatchResponse(match=update.match, update=update)

    async def JoinMatch(self, request, context):
        self.seeds_given.append(request.seed)
        joined = self.builder.versions[self.seat(request) - 1]
        return pb.JoinMatchResponse(match=summary(joined.match), seat=1)

    async def Play(self, request, context):
        return pb.PlayResponse(version=self.move(request))

    async def Watch(self, request, context):
        sent = request.after_version
        while sent < len(self.builder.versions) or not self.builder.match.over:
            if sent == len(self.builder.versions):
                self.changed.clear()
                await self.changed.wait()
            yield pb.WatchResponse(update=self.show(self.builder.versions[sent]))
            sent += 1

    async def GetReceipt(self, request, context):
        return audit.GetReceiptResponse(receipt=self.builder.receipt())

    async def ExportMatch(self, request, context):
        yield audit.ExportMatchResponse(chunk=self.export().encode())

    async def ListSigningKeys(self, request, context):
        return audit.ListSigningKeysResponse(keys=[{"public_key": SIGNER.public_key}])
