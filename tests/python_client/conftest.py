from contextlib import AsyncExitStack

import pytest

from kozyr.client import AsyncClient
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
