"""A player's part in signed play: holding the seat, revealing the seed, and signing commands."""

from functools import cached_property

from kozyr.client.device import DeviceStore, SeatSecrets
from kozyr.client.errors import CommitmentError, Refused
from kozyr.client.evidence import Evidence
from kozyr.client.link import Link
from kozyr.client.trust import Trust
from kozyr.core.refusals import Reason
from kozyr.fair.devices import command_statement
from kozyr.v1 import match_service_pb2 as pb
from kozyr.v1.audit_service_pb2 import GetReceiptRequest
from kozyr.v1.fairness_pb2 import Device
from kozyr.v1.match_pb2 import STATUS_WAITING, Match, Update


class SignedSeat:
    def __init__(
        self, link: Link, trust: Trust, store: DeviceStore, evidence: Evidence, acting_for: str
    ) -> None:
        self._link = link
        self._trust = trust
        self._store = store
        self._evidence = evidence
        self._match_id, self._acting_for = evidence.match_id, acting_for

    @cached_property
    def secrets(self) -> SeatSecrets:
        return SeatSecrets(self._store, self._match_id, self._acting_for)

    def device_for_open_table(self) -> Device:
        if self.secrets.lock is not None:
            raise CommitmentError("The server has opened the seats again after it got your seed")
        return self.secrets.device

    def holds(self, match: Match, seat: int) -> bool:
        return match.seats[seat].public_key == self.secrets.device.public_key

    async def take_over(self, match: Match, seat: int) -> Match:
        if self.holds(match, seat):
            return match
        device = self.secrets.device if match.seats_locked else self.device_for_open_table()
        request = pb.ChangeDeviceRequest(
            match_id=self._match_id, player_id=self._acting_for, device=device
        )
        changed: Match = (await self._link.call(request)).match
        return changed

    def sign(self, seen: Update, kind: str, content: bytes = b"") -> bytes:
        place = self._match_id, seen.version, seen.hash, seen.seat
        return self.secrets.sign(command_statement(*place, kind, content))

    def owes_seed(self, match: Match, seat: int) -> bool:
        is_due = match.seats_locked and match.status == STATUS_WAITING
        return is_due and not match.seats[seat].seeded and self.holds(match, seat)

    async def reveal(self, latest: Update) -> None:
        """The server gets a signature for one history alone, however often it asks."""
        if (lock := self.secrets.lock) is None:
            receipt = latest.receipt
            if not latest.HasField("receipt"):
                receipt = (
                    await self._link.call(GetReceiptRequest(match_id=self._match_id))
                ).receipt
            await self._trust.check_receipt(self._match_id, receipt)
            lock = self.secrets.lock_to(receipt)
        seen, seed = (
            Update(version=lock.version, hash=lock.hash, seat=latest.seat),
            self.secrets.seed,
        )
        request = pb.RevealSeedRequest(
            match_id=self._match_id,
            player_id=self._acting_for,
            seed=seed,
            seen_version=lock.version,
            signature=self.sign(seen, "reveal", seed),
        )
        try:
            await self._link.call(request)
        except Refused as refused:
            if refused.reason in (Reason.SEED_REFUSED, Reason.MATCH_OVER):
                return  # another watch was quicker, or the table has been called off
            if refused.reason in (
                Reason.SIGNATURE_INVALID,
                Reason.STALE_MOVE,
                Reason.VERSION_NOT_FOUND,
            ):
                sentence = "The server wants your seed for other seats than those that it signed"
                raise CommitmentError(sentence) from None
            raise

    def add_to_evidence(self) -> None:
        """The store may know of what this device did before a restart."""
        evidence, own = self._evidence, self.secrets
        evidence.public_key = evidence.public_key or own.device.public_key
        if own.was_seated:
            evidence.seed = own.seed
        if (lock := own.lock) is not None:
            evidence.seed, evidence.revealed = own.seed, True
            evidence.keep(lock)
