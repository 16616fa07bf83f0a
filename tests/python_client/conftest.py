from contextlib import AsyncExitStack

import grpc
import pytest

from kozyr.client import AsyncClient
from kozyr.v1 import audit_service_pb2_grpc, match_service_pb2_grpc
from tests.support.proxy import Proxy
from tests.support.servers import token


@pytest.fixture
def proxy(server):
    with Proxy(server.address) as running:
        yield running


@pytest.fixture
async def connect(server):
    """`connect("ann")`, `connect("shop", "platform", at=proxy)`: clients of the shared server."""
    async with AsyncExitStack() as stack:

        def client_for(subject, role="player", at=server, tenant="default", **options):
            signed = token(server.data_dir, subject, role, tenant)
            client = AsyncClient(getattr(at, "address", at), signed, **options)
            stack.push_async_exit(client)
            return client

        yield client_for


@pytest.fixture(params=[False, True], ids=["calls", "session"])
def session(request):
    return request.param


@pytest.fixture
async def call_on():
    server, clients = grpc.aio.server(), []

    async def serve(house, **options):
        match_service_pb2_grpc.add_MatchServiceServicer_to_server(house, server)
        audit_service_pb2_grpc.add_AuditServiceServicer_to_server(house, server)
        port = server.add_insecure_port("127.0.0.1:0")
        await server.start()
        clients.append(AsyncClient(f"127.0.0.1:{port}", "token", **options))
        return clients[0], house.builder.match.terms.match_id

    yield serve
    await clients[0].close()
    await server.stop(None)
