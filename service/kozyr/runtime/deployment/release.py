"""What a release adds to the API and the log, and refusing that until every node understands it."""

from collections.abc import Mapping
from importlib import metadata
from typing import NamedTuple

from google.protobuf.message import Message

from kozyr.core.refusals import Reason, Refusal
from kozyr.match.schema import names_in
from kozyr.store.levels import LEVEL

# The level that each message, field or value needs, of those that a request or an entry can hold.
ADDITIONS = {
    "kozyr.v1.Command.Abort.restored": 3,
    "kozyr.v1.Ending.ENDING_RESTORED": 3,
}
RESTORES = SEALED_WEBHOOK_SECRETS = 3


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
