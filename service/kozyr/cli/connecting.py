"""How a command reaches a server: the shared settings, signing in, and errors in plain words."""

import asyncio
import signal
import sys
import time
from collections.abc import AsyncIterator, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any, TypeVar

import click

from kozyr.api.auth.tokens import DEFAULT_TENANT, Tokens, make_caller
from kozyr.client import AsyncClient, KozyrError, Reason, Refused, Unreachable
from kozyr.client.nodes import DEFAULT_SERVER
from kozyr.client.tokens import TokenSource
from kozyr.core.refusals import Refusal
from kozyr.core.text import printable, quoted
from kozyr.node.keyring import DEFAULT_DATA_DIR, Keyring
from kozyr.node.process import temporary_server

T = TypeVar("T")

COMMAND_LINE = "kozyr-cli"  # the subject of the tokens that commands make for themselves
TOKEN_SECONDS = 3600
FIRST_ANSWER_SECONDS = 5


@dataclass(frozen=True)
class Connection:
    server: Annotated[
        str | None,
        "The server's gRPC address, with https:// for TLS. Several, with commas, give failover.",
    ] = None
    token: Annotated[str | None, "A token. Without it, one is made with the server's key."] = None
    tls_ca: Annotated[Path | None, "A PEM file of the certificates to trust for TLS."] = None
    data_dir: Annotated[Path, "The server's data folder, for its key."] = DEFAULT_DATA_DIR
    token_key: Annotated[str | None, "The server's key for tokens, in place of that folder."] = None
    tenant: Annotated[str, "The tenant of the tokens that are made."] = DEFAULT_TENANT

    @contextmanager
    def or_temporary(self, *server_flags: str) -> Iterator["Connection"]:
        """This connection, or with no server given, one to a temporary server."""
        if self.server:
            yield self
            return
        for ending in (signal.SIGTERM, signal.SIGHUP):  # the server must not outlive the command
            signal.signal(ending, lambda number, _: _exit_between_tasks(128 + number))
        with temporary_server(*server_flags) as server:
            yield Connection(server.address, data_dir=server.data_dir)

    @asynccontextmanager
    async def client(
        self,
        role: str = "platform",
        subject: str = COMMAND_LINE,
        *,
        or_guest: bool = False,
        wait: bool = False,
    ) -> AsyncIterator[AsyncClient]:
        """With the given token, or else as this caller, or else as a guest if that will do.

        A server that does not answer is an error at once, unless the command is to `wait` for it.
        """
        token = self.token or self.token_source(role, subject)
        if not (token or or_guest):
            raise click.ClickException(
                f"There is no token, and no key in {self._keyring.folder} to make one. Give a "
                f"{role}'s token with --token, or the server's data folder with --data-dir."
            )
        if (refused := await self._knock(token, wait)) is not None:
            if self.token or not or_guest:
                raise click.ClickException(self._explain(refused))
            token = ""  # the key is another server's
        # A guest cannot come back, so only a player with a token has keys worth keeping.
        device = Path(click.get_app_dir("kozyr"), "device") if token and role == "player" else None
        async with self._open(token, device=device) as client:
            if not token:
                await _sign_in(client, subject)
            yield client

    @asynccontextmanager
    async def acting_as(
        self, name: str, role: str = "player"
    ) -> AsyncIterator[tuple[AsyncClient, str]]:
        """A client, and the `player_id` of its requests, which only a platform gives."""
        async with self.client(role, name) as client:
            player_id = ""
            try:
                await client.players.get_player()
            except Refused as refused:
                if refused.metadata.get("field") != "player_id":
                    raise
                player_id = name
            yield client, player_id

    async def signing_keys(self) -> list[bytes]:
        async with self.client("auditor", or_guest=True) as client:
            listed = (await client.audit.list_signing_keys()).keys
        if not listed:
            raise click.ClickException("The server lists no signing key.")
        return [key.public_key for key in listed]

    @property
    def _keyring(self) -> Keyring:
        return Keyring(self.data_dir, self.token_key)

    def token_source(self, role: str, subject: str) -> TokenSource | str:
        if not self._keyring.has_token_key:
            return ""
        tokens = Tokens(self._keyring.key_for_tokens())
        try:
            caller = make_caller(self.tenant, role, subject, 0)
        except Refusal as refusal:
            raise click.UsageError(str(refusal)) from None
        return lambda: tokens.issue(replace(caller, expires_at=time.time() + TOKEN_SECONDS))

    def _open(self, token: TokenSource | str, **options: Any) -> AsyncClient:
        try:
            return AsyncClient(self.server or DEFAULT_SERVER, token, ca=self.tls_ca, **options)
        except OSError as error:
            raise click.UsageError(f"Cannot read {self.tls_ca}: {error.strerror}") from None
        except ValueError as error:
            raise click.UsageError(str(error)) from None

    async def _knock(self, token: TokenSource | str, wait: bool) -> Refused | None:
        """The refusal of the token, if the server does not take it."""
        async with self._open(token, patience=0.5, timeout=FIRST_ANSWER_SECONDS) as client:
            try:
                await client.audit.list_signing_keys()
            except Refused as refused:
                if refused.reason in (Reason.TOKEN_INVALID, Reason.TOKEN_EXPIRED):
                    return refused
            except Unreachable as error:
                if not wait:
                    advice = "Is `kozyr serve` running there? --server takes its gRPC address."
                    raise click.ClickException(f"{printable(str(error))}\n{advice}") from None
                click.echo(f"{printable(str(error))}. Trying for up to a minute.", err=True)
        return None

    def _explain(self, refused: Refused) -> str:
        if self.token:
            return printable(str(refused))
        source = "--token-key" if self.token_key else self._keyring.folder
        return (
            f"The key from {source} is not this server's. "
            "Give a token with --token, or the server's data folder with --data-dir."
        )


def _exit_between_tasks(status: int) -> None:
    """An exit that is raised inside a task would also be printed as that task's failure."""
    try:
        asyncio.get_running_loop().call_soon_threadsafe(sys.exit, status)
    except RuntimeError:
        sys.exit(status)


async def _sign_in(client: AsyncClient, name: str) -> None:
    try:
        await client.sign_in_as_guest(name)
    except Refused as refused:
        if refused.reason != Reason.GUESTS_OFF:
            raise
        raise click.ClickException(
            "This server does not allow guests. "
            "Give a token with --token, or the server's data folder with --data-dir."
        ) from None


def run(work: Coroutine[Any, Any, T]) -> T:
    """Run a command's calls. What the client raises becomes a plain message."""
    try:
        try:
            return asyncio.run(work)
        except ExceptionGroup as group:
            raise group.exceptions[0] from None
    except (KozyrError, Refusal) as error:
        raise click.ClickException(printable(str(error))) from None
    except BrokenPipeError:
        raise  # click ends quietly on this one
    except OSError as error:
        place = printable(str(error.filename or "the output"))
        raise click.ClickException(f"Cannot write {place}: {error.strerror}") from None


def utf8(context: click.Context, parameter: click.Parameter, given: T) -> T:
    """A callback for text that goes into a request: the command line may hold any bytes."""
    for text in given if isinstance(given, tuple) else (given,):
        if isinstance(text, str) and any("\ud800" <= char <= "\udfff" for char in text):
            raise click.BadParameter(f"{quoted(text)} is not valid text in this locale")
    return given
