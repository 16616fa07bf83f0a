"""The async client."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from google.protobuf.message import Message

from kozyr.client import services
from kozyr.client.carriers import Calls, Sessions
from kozyr.client.device import DeviceStore
from kozyr.client.errors import CommitmentError
from kozyr.client.evidence import Evidence
from kozyr.client.link import Link
from kozyr.client.modes import Awaiting
from kozyr.client.nodes import DEFAULT_SERVER, nodes_at
from kozyr.client.signed_seat import SignedSeat
from kozyr.client.table import AsyncTable
from kozyr.client.tokens import Tokens, TokenSource
from kozyr.client.trust import Trust
from kozyr.v1 import player_service_pb2 as player
from kozyr.v1.cards_pb2 import Deal
from kozyr.v1.match_pb2 import Match
from kozyr.v1.settings_pb2 import Settings


class AsyncClient:
    """One caller's connection to Kozyr, for use in one event loop.

    server: HOST:PORT, or https://HOST[:PORT] for TLS. Several, with commas, give failover.
    token: a JWT, or a function that gives one, at first and whenever the last has expired.
    refresh_token: that of a guest's earlier credentials, in place of a token.
    ca: the PEM certificates to trust for TLS, or their file. The default is the usual roots.
    keys: the public signing keys to trust. The default is those that the server lists.
    device: a folder for the keys and seeds of signed play. By default they last until the exit.
    session: carry the moves and watches of all tables on one Session stream.
    patience: for how many seconds a call or a broken stream is tried again.
    timeout: how many seconds one attempt may take.
    """

    def __init__(
        self,
        server: str = DEFAULT_SERVER,
        token: str | TokenSource = "",
        *,
        refresh_token: str = "",
        ca: bytes | str | os.PathLike[str] | None = None,
        keys: Iterable[bytes] | None = None,
        device: str | os.PathLike[str] | None = None,
        session: bool = False,
        patience: float = 60,
        timeout: float = 10,
    ) -> None:
        if token and refresh_token:
            raise ValueError("Give a token or a refresh token, not both")
        if not (patience >= 0 and 0 < timeout <= 3600):
            raise ValueError("The patience cannot be negative, and the timeout is up to an hour")
        self.credentials = player.Credentials(refresh_token=refresh_token)  # a guest's latest
        tokens = Tokens(token) if isinstance(token, str) else Tokens(source=token)
        pem = ca if ca is None or isinstance(ca, bytes) else Path(ca).read_bytes()
        self._link = Link(
            nodes_at(server, pem, timeout),
            Tokens(source=self._refresh) if refresh_token else tokens,
            patience,
            timeout,
        )
        self._trust = Trust(self._link, keys)
        self._device = DeviceStore(device)
        self._carrier = Sessions() if session else Calls()
        self.matches = services.Matches(self._link, Awaiting())
        self.audit = services.Audit(self._link, Awaiting())
        self.players = services.Players(self._link, Awaiting())
        self.lobby = services.Lobby(self._link, Awaiting())
        self.feed = services.Feed(self._link, Awaiting())
        self.tournaments = services.Tournaments(self._link, Awaiting())
        self.friends = services.Friends(self._link, Awaiting())

    async def sign_in_as_guest(self, display_name: str = "") -> player.Credentials:
        """Become a new player, whose token is refreshed from now on."""
        return await self._sign_in(player.SignInAsGuestRequest(display_name=display_name))

    async def recover_guest(self, recovery_code: str) -> player.Credentials:
        """Become the guest who made this code with `players.create_recovery_code`."""
        return await self._sign_in(player.RecoverGuestRequest(recovery_code=recovery_code))

    async def create(
        self,
        settings: Settings | Mapping[str, Any],
        *,
        labels: Mapping[str, str] | None = None,
        script: Iterable[Deal] = (),
    ) -> Match:
        """It seats nobody, not even the caller: `join` does."""
        asked = settings if isinstance(settings, Settings) else Settings(**settings)
        return (await self.matches.create_match(settings=asked, labels=labels, script=script)).match

    async def join(
        self,
        match_id: str = "",
        *,
        invite_code: str = "",
        seat: int | None = None,
        player_id: str = "",
    ) -> AsyncTable:
        """Check the server's commitment, and only then take a seat with a fresh seed.

        A player who already has a seat gets its table. A platform names the player it acts for.
        """
        shown = await self.matches.get_match(
            match_id=match_id, invite_code=invite_code, player_id=player_id
        )
        match = shown.match
        if match_id and match.match_id != match_id:
            raise CommitmentError("The server showed another match than the one that was asked for")
        await self._trust.check_commitment(match)
        evidence = Evidence(match.match_id, player_id, match.commitment)
        table = self.table(match.match_id, player_id=player_id, evidence=evidence)
        await table._sit_down(shown, invite_code, seat)
        return table

    def table(
        self, match_id: str, *, player_id: str = "", evidence: Evidence | None = None
    ) -> AsyncTable:
        """A match to watch or to export, or one that was joined before. This makes no call."""
        if evidence is not None and evidence.match_id != match_id:
            raise ValueError("The evidence is of another match")
        evidence = evidence or Evidence(match_id, player_id)
        signed = SignedSeat(self._link, self._trust, self._device, evidence, player_id)
        return AsyncTable(self._link, self._carrier, self._trust, signed, evidence, player_id)

    async def close(self) -> None:
        await self._carrier.close()
        await self._link.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        await self.close()

    async def _sign_in(self, request: Message) -> player.Credentials:
        answer: player.RefreshTokenResponse = await self._link.call(request, signed=False)
        self.credentials = answer.credentials
        self._link.tokens = Tokens(answer.credentials.access_token, self._refresh)
        return answer.credentials

    async def _refresh(self) -> str:
        request = player.RefreshTokenRequest(refresh_token=self.credentials.refresh_token)
        answer: player.RefreshTokenResponse = await self._link.call(request, signed=False)
        self.credentials = answer.credentials
        return answer.credentials.access_token
