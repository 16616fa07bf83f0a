"""For whom the node is working."""

from dataclasses import dataclass, field
from math import inf

from kozyr.match.model import PLAYER, Actor
from kozyr.v1.match_pb2 import ROLE_UNSPECIFIED


@dataclass(frozen=True, slots=True)
class Caller:
    """On a call that needs no token, the actor has no role, and the peer's address as subject."""

    tenant: str
    actor: Actor
    expires_at: float = inf  # its token's, in seconds since 1970
    is_guest: bool = False  # whether its token came from a guest's sign-in
    is_backend: bool = False  # a platform that may not see a live hand, or act in a seat
    key: str = field(init=False)  # the same for all its tokens
    # Whether it works for many players, as a platform, an auditor and the node itself do.
    trusted: bool = field(init=False)

    def __post_init__(self) -> None:
        role, subject = self.actor
        object.__setattr__(self, "key", f"{self.tenant} {role} {subject}")  # no tenant has a space
        object.__setattr__(self, "trusted", role not in (PLAYER, ROLE_UNSPECIFIED))

    @property
    def has_token(self) -> bool:
        return self.actor.role != ROLE_UNSPECIFIED
