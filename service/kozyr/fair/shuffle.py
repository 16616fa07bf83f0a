"""Decks, dealers and cuts, from the seeds alone."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count
from struct import pack, unpack
from typing import TypeVar

T = TypeVar("T")

SEED_SIZE = 32


def seed_hash(server_seed: bytes) -> bytes:
    return hashlib.sha256(b"kozyr/v1/seed\0" + server_seed).digest()


def shuffle_key(server_seed: bytes, seat_seeds: Sequence[bytes]) -> bytes:
    """One honest seed among them makes the key unpredictable to all the others."""
    seeds = b"".join(bytes([len(seed)]) + seed for seed in (server_seed, *seat_seeds))
    return hashlib.sha256(b"kozyr/v1/shuffle\0" + seeds).digest()


class Dice:
    """The random numbers of one deal."""

    def __init__(self, key: bytes, deal: int) -> None:
        self._words = self._stream(key, deal)

    @staticmethod
    def _stream(key: bytes, deal: int) -> Iterator[int]:
        for block in count():
            yield from unpack(">8I", hmac.new(key, pack(">II", deal, block), "sha256").digest())

    def below(self, bound: int) -> int:
        """Words past the last whole multiple of the bound would favour low numbers."""
        limit = 2**32 - 2**32 % bound
        return next(word for word in self._words if word < limit) % bound

    def shuffled(self, items: Sequence[T]) -> tuple[T, ...]:
        """Fisher-Yates."""
        deck = list(items)
        for last in range(len(deck) - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]
        return tuple(deck)
