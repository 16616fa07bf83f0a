"""Whole match logs without a server, honest or forged. The same seed gives the same log."""

import random

from kozyr.core.wire import encode_deal
from kozyr.fair.chain import first_link, next_link
from kozyr.fair.signing import Signer, head_statement
from kozyr.games import GAMES
from kozyr.games.wire import encode_move, encode_rules
from kozyr.match.commands import clock
from kozyr.match.commands.creation import create
from kozyr.match.commands.settings import create_command
from kozyr.match.entries import advance
from kozyr.match.model import BOT, CLOCK, PLATFORM, PLAYER, Actor, CommandEnvelope
from kozyr.record.export import Export, versions_of
from kozyr.record.words import parse_move
from kozyr.record.writer import write_record
from kozyr.v1.fairness_pb2 import Receipt
from kozyr.v1.log_pb2 import Command, Entry, EntryBody
from kozyr.v1.settings_pb2 import Settings
from tests.support.devices import Phone

SIGNER, OTHER_SIGNER = Signer(bytes(range(32))), Signer(bytes(range(1, 33)))
PUBLIC_KEYS = {signer.key_id: signer.public_key for signer in (SIGNER, OTHER_SIGNER)}
PLATFORM_ACTOR = Actor(PLATFORM, "studio")
NAMES = ("ann", "boris", "clara", "dima", "eva", "fedor", "galya", "igor", "katya")
NEW_YEAR_2026 = 1_767_225_600_000


def export_record(entries, public_keys):
    """Refuses a damaged log. Labels are exported if the first entry has its annex."""
    export = Export()
    for version in versions_of(entries):
        export.add(version)
    return write_record(export.record(public_keys))


class LogBuilder:
    """A match that the platform or its host has created. `settings` are more fields of Settings."""

    def __init__(
        self, game="durak", seats=2, *, seed=0, rules=None, script=(), labels=None, **settings
    ):
        creator = settings.pop("creator", PLATFORM_ACTOR)
        self.game, self.random = GAMES[game], random.Random(seed)
        self.signer, self.now = SIGNER, NEW_YEAR_2026
        asked = Settings(
            rules=encode_rules(self.game, self.game.make_options(rules or {})),
            max_seats=seats,
            seats=settings.pop("plans", ()),
            **settings,
        )
        command = Command(create=create_command(asked, list(map(encode_deal, script)), creator))
        first = create(
            "default",
            CommandEnvelope(creator, command, f"create-{game}-{seats}-{seed}"),
            labels or {},
            now=self.now,
            signer=self.signer,
            server_seed=self.random.randbytes(32),
            nonce=self.random.randbytes(16),
        )
        self.versions = [first]
        self.phones = {name: Phone(name) for name in NAMES}

    @property
    def match(self):
        return self.versions[-1].match

    @property
    def match_id(self):
        return self.match.terms.match_id

    @property
    def entries(self):
        return [version.entry for version in self.versions]

    def send(self, actor, **command):
        self.now += self.random.randrange(200, 900)
        request_id = f"r{len(self.versions)}" if actor.subject else ""
        envelope = CommandEnvelope(actor, Command(**command), request_id)
        self.versions.append(advance(self.match, envelope, self.now, self.signer))
        return self

    def join(self, player, seeded=True):
        if self.match.terms.signed_play:
            device = self.phones[player].device(self.match_id)
            return self.send(Actor(PLAYER, player), join={"player_id": player, "device": device})
        seed = self.random.randbytes(32) if seeded else b""
        actor = Actor(PLAYER, player) if seeded else PLATFORM_ACTOR
        return self.send(actor, join=Command.Join(player_id=player, seed=seed))

    def fill(self):
        for seat, chair in enumerate(self.match.chairs):
            if not chair.taken:
                self.join(NAMES[seat])
        for player in self.match.seeds_due_from:
            self.reveal(player)
        return self

    def reveal(self, player, seen=None):
        seat = self.match.seat_of(player)
        signed = self.phones[player].reveal(self.match_id, seen or self.match, seat)
        return self.send(Actor(PLAYER, player), reveal={"player_id": player, **signed})

    def change_device(self, player, name="another phone"):
        self.phones[player] = Phone(name)
        change = {"player_id": player, "device": self.phones[player].device(self.match_id)}
        return self.send(Actor(PLAYER, player), change_device=change)

    def signed_move(self, move, seen=None):
        """The arguments of `send`, for now or for later."""
        if isinstance(move, str):
            move = parse_move(self.game, move, len(self.match.chairs))
        player, message = self.match.chairs[move.seat].player, encode_move(self.game, move)
        play = self.phones[player].play(self.match_id, seen or self.match, move.seat, message)
        return {"actor": Actor(PLAYER, player), "play": play}

    def move(self, move, by_platform=False):
        if isinstance(move, str):
            move = parse_move(self.game, move, len(self.match.chairs))
        chair, message = self.match.chairs[move.seat], encode_move(self.game, move)
        if chair.played_by_bot:
            return self.send(BOT, bot_move=Command.MoveFor(seat=move.seat, move=message))
        if by_platform:
            return self.send(
                PLATFORM_ACTOR, play=Command.Play(player_id=chair.player, move=message)
            )
        if self.match.terms.signed_play:
            return self.send(**self.signed_move(move))
        play = Command.Play(move=message, seen_version=self.match.version)
        return self.send(Actor(PLAYER, chair.player), play=play)

    def play(self, moves=10_000, by_platform=False):
        """Random legal moves, until the match is over or that many are made."""
        for _ in range(moves):
            if not self.match.over:
                legal = self.game.legal_moves(self.match.table, self.match.waiting_on[0])
                self.move(self.random.choice(legal), by_platform)
        return self

    def run_out_of_time(self):
        self.now = clock.deadline(self.match)
        command = clock.overdue_command(self.match, self.now)
        kind = command.WhichOneof("kind")
        return self.send(CLOCK, **{kind: getattr(command, kind)})

    def abort(self, reason="The table was closed"):
        return self.send(PLATFORM_ACTOR, abort=Command.Abort(reason=reason))

    def receipt(self):
        match = self.match
        statement = head_statement(match.terms.match_id, match.version, match.hash)
        return Receipt(
            match_id=match.terms.match_id,
            version=match.version,
            hash=match.hash,
            key_id=self.signer.key_id,
            signature=self.signer.sign(statement),
        )

    def export(self):
        return export_record(self.entries, PUBLIC_KEYS)


def forge(entries, edit, signer=SIGNER):
    """What a server with the key can do: change the bodies, then hash and sign them anew."""
    bodies = [EntryBody.FromString(entry.body) for entry in entries]
    signed = {id(body) for body, entry in zip(bodies, entries, strict=True) if entry.signature}
    kept, created = list(bodies), bodies[0].events[0].created
    edit(kept)
    forged, head = [], first_link(created.match_id)
    for version, body in enumerate(kept, start=1):
        stored = body.SerializeToString()
        head = next_link(head, created.server_seed, version, stored)
        forged.append(Entry(version=version, body=stored, hash=head))
        if id(body) in signed:
            forged[-1].key_id = signer.key_id
            forged[-1].signature = signer.sign(head_statement(created.match_id, version, head))
    forged[0].annex = entries[0].annex
    return forged
