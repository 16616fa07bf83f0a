"""What this device keeps for each match with signed play."""

import os
import secrets
import tempfile
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from kozyr.fair.devices import CURVE, seat_seed_hash, sign_as_device
from kozyr.fair.shuffle import SEED_SIZE
from kozyr.v1.fairness_pb2 import Device, Receipt

KEPT_SECONDS = 90 * 24 * 3600  # in a folder
KEPT_SEATS = 10_000  # in memory


class DeviceStore:
    """A value is written once and never changed, so that two processes can share a folder."""

    def __init__(self, folder: str | os.PathLike[str] | None) -> None:
        self._folder = None if folder is None else Path(folder)
        self._memory: dict[str, dict[str, bytes]] = {}
        if self._folder is not None:
            for file in self._folder.glob("*.kozyr"):
                with suppress(FileNotFoundError):
                    if file.stat().st_mtime < time.time() - KEPT_SECONDS:
                        file.unlink()

    def get(self, seat: str, name: str) -> bytes | None:
        if self._folder is None:
            return self._memory.get(seat, {}).get(name)
        file = self._folder / f"{seat}.{name}.kozyr"
        return file.read_bytes() if file.exists() else None

    def keep_first(self, seat: str, name: str, value: bytes) -> bytes:
        """Gives the value that stands, which may be an earlier one."""
        if self._folder is None:
            kept = self._memory.setdefault(seat, {}).setdefault(name, value)
            if len(self._memory) > KEPT_SEATS:
                del self._memory[next(iter(self._memory))]
            return kept
        file = self._folder / f"{seat}.{name}.kozyr"
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self._folder, buffering=0) as whole:
            whole.write(value)
            os.fsync(whole.fileno())
            with suppress(FileExistsError):
                os.link(whole.name, file)
        return file.read_bytes()


class SeatSecrets:
    """A key and a seed for one match alone, so that nothing links a player's matches."""

    def __init__(self, store: DeviceStore, match_id: str, acting_for: str) -> None:
        self._store = store
        self._seat = sha256(f"{match_id} {acting_for}".encode()).hexdigest()[:32]
        fresh = ec.generate_private_key(CURVE).private_numbers().private_value.to_bytes(32)
        kept = store.keep_first(self._seat, "secrets", fresh + secrets.token_bytes(SEED_SIZE))
        self._key, self.seed = ec.derive_private_key(int.from_bytes(kept[:32]), CURVE), kept[32:]
        point = self._key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        self.device = Device(public_key=point, seed_hash=seat_seed_hash(match_id, self.seed))

    def sign(self, statement: bytes) -> bytes:
        return sign_as_device(self._key, statement)

    @property
    def was_seated(self) -> bool:
        """Whether the server has said, before the lock, that the seat has this key and seed."""
        return self._store.get(self._seat, "seated") is not None

    def note_seated(self) -> None:
        self._store.keep_first(self._seat, "seated", b"")

    @property
    def lock(self) -> Receipt | None:
        """The history for which the seed has been given away."""
        kept = self._store.get(self._seat, "lock")
        return None if kept is None else Receipt.FromString(kept)

    def lock_to(self, receipt: Receipt) -> Receipt:
        kept = self._store.keep_first(self._seat, "lock", receipt.SerializeToString())
        return Receipt.FromString(kept)
