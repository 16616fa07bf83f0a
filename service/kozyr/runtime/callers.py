"""For whom the node is working."""

from math import inf
from typing import NamedTuple

from kozyr.match.model import PLAYER, Actor
from kozyr.v1.match_pb2 import ROLE_UNSPECIFIED


class Caller(NamedTuple):
    """On a call that needs no token, the actor has no role, and the peer's address as subject."""

    tenant: str
    actor: Actor
    expires_at: float = inf  # its token's, in seconds since 1970
    is_guest: bool = False  # whether its token came from a guest's sign-in
    is_backend: bool = False  # a platform that may not see a live hand, or act in a seat

    @property
    def key(self) -> tuple[str, Actor]:
        """The same for all its tokens."""
        return self.tenant, self.actor

    @property
    def has_token(self) -> bool:
        return self.actor.role != ROLE_UNSPECIFIED

    @property
    def trusted(self) -> bool:
        """Whether it works for many players, as a platform, an auditor and the node itself do."""
        return self.actor.role not in (PLAYER, ROLE_UNSPECIFIED)
