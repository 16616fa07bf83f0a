"""What a table keeps as it goes, to hold the server to it at the end."""

from dataclasses import dataclass, field

from kozyr.v1.fairness_pb2 import Commitment, Receipt
from kozyr.v1.match_pb2 import Update
from kozyr.v1.match_service_pb2 import PlayRequest


@dataclass
class Evidence:
    match_id: str
    player_id: str = ""  # empty until the table has been shown a seat
    commitment: Commitment | None = None  # as it was checked before joining
    seed: bytes = field(default=b"", repr=False)  # empty if this table did not join
    receipts: list[Receipt] = field(default_factory=list)
    # Serialised: they take little room, and the caller may change the ones that it was given.
    updates: list[bytes] = field(default_factory=list, repr=False)
    sent: dict[str, PlayRequest] = field(default_factory=dict, repr=False)  # by request id
    acknowledged: dict[str, int] = field(default_factory=dict, repr=False)  # and their versions
    public_key: bytes = field(default=b"", repr=False)  # this device's, with signed play
    revealed: bool = False  # whether the seed was sent then

    def saw(self, update: Update) -> None:
        self.updates.append(update.SerializeToString())
        if update.HasField("receipt"):
            self.keep(update.receipt)
        if not self.player_id and update.HasField("seat") and update.seat < len(update.match.seats):
            self.player_id = update.match.seats[update.seat].player_id

    def keep(self, receipt: Receipt) -> None:
        """Two that disagree about one version are both kept: they prove a fork."""
        if receipt not in self.receipts:
            self.receipts.append(Receipt.FromString(receipt.SerializeToString()))
