import asyncio

import pytest

from tests.support.command_line import run


@pytest.fixture
def node_flags(node, tmp_path):
    return "--server", node.grpc_address, "--data-dir", tmp_path


@pytest.fixture
def kozyr(node_flags):
    """A client command. In a thread, so that the node in this event loop goes on."""
    return lambda *arguments: asyncio.to_thread(run, *arguments, *node_flags)
