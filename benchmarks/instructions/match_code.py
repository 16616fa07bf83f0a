"""The match code alone. After each stage it prints a line, and waits for one.

An earlier release's Python runs this file too, so it imports nothing else of the benchmarks.
"""

import gc
import random
from collections.abc import Callable, Iterator
from itertools import pairwise

from kozyr.cli.load.transports import TWO_SEAT_DURAK
from kozyr.fair.signing import Signer
from kozyr.games.wire import encode_move
from kozyr.match.commands.creation import create
from kozyr.match.commands.decide import decide
from kozyr.match.commands.settings import create_command
from kozyr.match.encoder.updates import encode_update
from kozyr.match.entries import advance
from kozyr.match.model import PLAYER, Actor, CommandEnvelope, Match
from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.projections import change_for
from kozyr.runtime.matches.rows import replay_row, row_of
from kozyr.runtime.sealing.keys import MatchKey
from kozyr.v1.log_pb2 import Command

MATCHES = 50
SIGNER = Signer(bytes(32))
PLAYERS = Actor(PLAYER, "bench-000000-00000-0a"), Actor(PLAYER, "bench-000000-00000-0b")

Script = tuple[MatchVersion, list[CommandEnvelope]]  # a match at its start, and its moves


def started(chance: random.Random) -> MatchVersion:
    command = Command(create=create_command(TWO_SEAT_DURAK, [], PLAYERS[0]))
    envelope = CommandEnvelope(PLAYERS[0], command, chance.randbytes(8).hex())
    now, seed = chance.randrange(10**12, 2 * 10**12), chance.randbytes(32)
    version = create("default", envelope, {}, now=now, signer=SIGNER, server_seed=seed, nonce=b"")
    for player in PLAYERS:
        join = Command(join=Command.Join(player_id=player.subject, seed=chance.randbytes(32)))
        version = advance(version.match, CommandEnvelope(player, join), now, SIGNER)
    return version


def random_moves(match: Match, chance: random.Random) -> Iterator[CommandEnvelope]:
    """One card at a time, as in `kozyr bench`."""
    while not match.over:
        game, (seat,) = match.terms.game, match.waiting_on
        moves = game.legal_moves(match.table, seat)
        move = chance.choice([each for each in moves if each.verb == "beat" or not each.cards[1:]])
        play = Command.Play(move=encode_move(game, move), seen_version=match.version)
        envelope = CommandEnvelope(PLAYERS[seat], Command(play=play), chance.randbytes(8).hex())
        yield envelope
        match = decide(match, envelope, match.time).match


def scripts(seed: int) -> list[Script]:
    chance = random.Random(seed)
    starts = [started(chance) for _ in range(MATCHES)]
    return [(start, list(random_moves(start.match, chance))) for start in starts]


def play(matches: list[Script], after_stage: Callable[[str], object]) -> None:
    logs = [[start] for start, _ in matches]
    after_stage(str(sum(len(moves) for _, moves in matches)))
    for log, (_, moves) in zip(logs, matches, strict=True):
        for envelope in moves:
            log.append(advance(log[-1].match, envelope, log[-1].match.time + 37, SIGNER))
    steps = [(before.match, version) for log in logs for before, version in pairwise(log)]
    after_stage("deciding, the clock, the entry and the chain")
    key = MatchKey("00" * 16, bytes(32))
    for before, version in steps:
        change_for(before, version, key)
    after_stage("the row and its seal")
    for _, version in steps:
        for seat in (0, 1):
            encode_update(version, seat, version.match.time + 5)
    after_stage("both seats' updates")
    for before, version in steps:
        replay_row(before, row_of(version))
    after_stage("a replay, as on a second node")


if __name__ == "__main__":
    play(scripts(seed=1), lambda _: None)  # so that the encoder's caches are as on a busy node
    gc.disable()  # a node keeps few versions, and this keeps them all
    play(scripts(seed=2), lambda line: input(f"{line}\n"))
