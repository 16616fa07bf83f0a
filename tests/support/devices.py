"""A player's device, written from docs/reference/proof.md. A name always gives the same one."""

from functools import partial
from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from kozyr.v1.fairness_pb2 import Device
from kozyr.v1.games_pb2 import Move


class Phone:
    def __init__(self, name):
        secret = sha256(name.encode()).digest()
        self.key = ec.derive_private_key(int.from_bytes(secret[:30]), ec.SECP256R1())
        self.seed = sha256(secret).digest()
        public = self.key.public_key()
        self.public_key = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def device(self, match_id):
        hidden = sha256(b"kozyr/v2/seed\0" + bytes.fromhex(match_id) + self.seed).digest()
        return Device(public_key=self.public_key, seed_hash=hidden)

    def statement(self, match_id, seen, seat, kind, content=b""):
        """`seen` is anything with a version and a hash."""
        place = bytes.fromhex(match_id) + seen.version.to_bytes(4) + seen.hash + seat.to_bytes(4)
        return b"kozyr/v2/command\0" + place + kind.encode() + b"\0" + content

    def signed(self, match_id, seen, seat, kind, content=b""):
        statement = self.statement(match_id, seen, seat, kind, content)
        der = self.key.sign(statement, ec.ECDSA(SHA256(), deterministic_signing=True))
        signature = b"".join(half.to_bytes(32) for half in utils.decode_dss_signature(der))
        return {"seen_version": seen.version, "signature": signature}

    def play(self, match_id, seen, seat, move):
        return {"move": move, **self.signed(match_id, seen, seat, "play", move.SerializeToString())}

    def reveal(self, match_id, seen, seat):
        return {"seed": self.seed, **self.signed(match_id, seen, seat, "reveal", self.seed)}


async def join(user, match_id):
    device = Phone(user.name).device(match_id)
    return (await user.JoinMatch(match_id=match_id, device=device)).match


async def reveal(user, match_id):
    seen = await user.look(match_id)
    signed = Phone(user.name).reveal(match_id, seen, seen.seat)
    return (await user.RevealSeed(match_id=match_id, **signed)).match


class Apps:
    """Like `Users`, but a player's joins, moves and quick matches do signed play."""

    def __init__(self, users):
        self.users = users

    def __call__(self, name, role="player"):
        user = self.users(name, role)
        if role == "player":
            user.JoinMatch = partial(self._join, name)
            user.Play = partial(self._play, name)
            user.QuickMatch = partial(user.QuickMatch, can_sign=True)
        return user

    async def _join(self, name, match_id):
        match = await join(self.users(name), match_id)
        for seat in match.seats if match.seats_locked else ():
            if not seat.bot:
                await reveal(self.users(seat.player_id), match_id)

    async def _play(self, name, match_id, move, seen_version=None):
        seen = await self.users(name).look(match_id, version=seen_version)
        move = move if isinstance(move, Move) else Move(**move)
        signed = Phone(name).play(match_id, seen, seen.seat, move)
        return await self.users(name).Play(match_id=match_id, **signed)
