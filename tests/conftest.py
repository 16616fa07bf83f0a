import os
import signal

import pytest

from kozyr.node.process import ServerProcess
from tests.support.postgres import PostgresServer

# Tests start programs while calls are in flight, and gRPC's fork handlers can abort the child.
# Nothing above imports gRPC, which reads this once.
os.environ["GRPC_ENABLE_FORK_SUPPORT"] = "0"
# A shell's background job ignores Ctrl-C, and would pass that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

pytest.register_assert_rewrite("tests.clients.conformance", "tests.seams")
pytest_plugins = ["tests.support.fixtures"]


@pytest.fixture(scope="session")
def postgres():
    """Shared by all tests. One that stops or crashes Postgres starts its own."""
    with PostgresServer(fsync="off") as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    """A new database of each kind. None stands for SQLite in the data folder."""
    return None if request.param == "sqlite" else request.getfixturevalue("url")


@pytest.fixture
def url(postgres, request):
    """A new Postgres database, which is migrated unless the test is marked `empty_database`."""
    is_empty = request.node.get_closest_marker("empty_database") is not None
    yield (url := postgres.new_database(empty=is_empty))
    # Hundreds of them would fill gigabytes, which take some disks minutes to delete.
    postgres.sql(f"DROP DATABASE IF EXISTS {url.rpartition('/')[2]} WITH (FORCE)")


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A `kozyr serve` process on SQLite, shared by the tests that neither stop nor configure it."""
    with ServerProcess(tmp_path_factory.mktemp("server"), "--bot-pause-ms", "0") as process:
        yield process
