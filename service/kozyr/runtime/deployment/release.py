"""What a release adds to the API and the log, and refusing that until every node understands it."""

from collections.abc import Mapping
from importlib import metadata
from typing import NamedTuple

from google.protobuf.message import Message

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.schema import names_in
from kozyr.store.levels import LEVEL
from kozyr.v1.audit_service_pb2 import SetRetentionHoldRequest
from kozyr.v1.fairness_pb2 import Device
from kozyr.v1.friend_service_pb2 import (
    AddFriendRequest,
    RemoveFriendRequest,
    SetFriendsRequest,
    SetPresenceHiddenRequest,
)
from kozyr.v1.lobby_service_pb2 import (
    CancelEntryRequest,
    GrantEntryRequest,
    ListGrantedEntriesRequest,
    Retention,
)
from kozyr.v1.log_pb2 import Command
from kozyr.v1.match_pb2 import CAUSE_SEED_WITHHELD, Cause, Event
from kozyr.v1.match_service_pb2 import ChangeDeviceRequest, RevealSeedRequest
from kozyr.v1.player_service_pb2 import FindPlayersRequest, SignInWithTelegramRequest
from kozyr.v1.tournament_pb2 import TournamentTerms
from kozyr.v1.tournament_service_pb2 import (
    CancelTournamentRequest,
    CreateTournamentRequest,
    JoinTournamentRequest,
    LeaveTournamentRequest,
)


def _with_fields(level: int, *messages: type[Message]) -> dict[str, int]:
    parts = (part for each in messages for part in (each.DESCRIPTOR, *each.DESCRIPTOR.fields))
    return {part.full_name: level for part in parts}


_FIELDS_OF_SIGNED_PLAY = (
    "Settings.signed_play",
    "Pool.signed_play",
    "JoinMatchRequest.device",
    "PlayRequest.signature",
    "ReclaimSeatRequest.seen_version",
    "ReclaimSeatRequest.signature",
    "SessionCommand.reveal_seed",
    "SessionCommand.change_device",
    "Command.Join.device",
    "Command.Play.signature",
    "Command.Reclaim.seen_version",
    "Command.Reclaim.signature",
    "Command.reveal",
    "Command.change_device",
    "Event.Joined.device",
    "Event.seats_locked",
    "Event.seed_revealed",
    "Event.device_changed",
)

# The level that each message, field or value needs, of those that a request or an entry can hold.
ADDITIONS = {
    "kozyr.v1.Command.Abort.restored": 3,
    "kozyr.v1.Ending.ENDING_RESTORED": 3,
    "kozyr.v1.Command.Close": 3,
    "kozyr.v1.Command.close": 3,
    "kozyr.v1.Event.HostChanged": 3,
    "kozyr.v1.Event.HostChanged.player_id": 3,
    "kozyr.v1.Event.host_changed": 3,
    "kozyr.v1.Event.Left.declined": 3,
    "kozyr.v1.Result.cause": 3,
    "kozyr.v1.Result.player_ids": 3,
    "kozyr.v1.TenantPolicy.reserve_erasure": 3,
    "kozyr.v1.Settings.entry_required": 3,
    **_with_fields(3, GrantEntryRequest, CancelEntryRequest, ListGrantedEntriesRequest),
    **{f"kozyr.v1.Pool.{name}": 3 for name in ("rules", "seat_count", "clock", "entry_required")},
    "kozyr.v1.TenantPolicy.retention": 3,
    **_with_fields(3, Retention, SetRetentionHoldRequest),
    "kozyr.v1.Pool.forbid_bots": 3,
    "kozyr.v1.TenantPolicy.allow_player_tournaments": 3,
    "kozyr.v1.TenantPolicy.reserve_friends": 3,
    **_with_fields(3, CreateTournamentRequest, CancelTournamentRequest),
    **_with_fields(3, JoinTournamentRequest, LeaveTournamentRequest, TournamentTerms),
    **_with_fields(3, TournamentTerms.Arena, TournamentTerms.Knockout, TournamentTerms.Weekly),
    **{f"kozyr.v1.TournamentTerms.PublicLabelsEntry{part}": 3 for part in ("", ".key", ".value")},
    **_with_fields(3, AddFriendRequest, RemoveFriendRequest),
    **_with_fields(3, SetFriendsRequest, SetPresenceHiddenRequest),
    "kozyr.v1.Pool.bot_level": 3,
    "kozyr.v1.ListMatchesRequest.match_id_prefix": 3,
    **_with_fields(3, SignInWithTelegramRequest, FindPlayersRequest),
    **{
        f"kozyr.v1.Cause.{name}": 3 for name, value in Cause.items() if value <= CAUSE_SEED_WITHHELD
    },
    **_with_fields(3, Device, RevealSeedRequest, ChangeDeviceRequest),
    **_with_fields(3, Command.Reveal, Command.ChangeDevice),
    **_with_fields(3, Event.SeatsLocked, Event.SeedRevealed, Event.DeviceChanged),
    **{f"kozyr.v1.{name}": 3 for name in _FIELDS_OF_SIGNED_PLAY},
}
ARCHIVE = PSEUDONYMS = RANK_MARKS = RESTORES = SEALED_WEBHOOK_SECRETS = THIRD_RATING_RULES = 3


class Release(NamedTuple):
    version: str = metadata.version("kozyr")
    level: int = LEVEL
    additions: Mapping[str, int] = ADDITIONS

    def require_usable(self, message: Message, level: int) -> None:
        for name in names_in(message):
            if self.additions.get(name, 0) > level:
                raise Refusal(
                    Reason.UPGRADE_IN_PROGRESS,
                    "{feature} can be used once every node of the service has been upgraded",
                    feature=name.removeprefix("kozyr.v1."),
                )
