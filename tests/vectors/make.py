"""Writes the test vectors of docs/reference/proof.md: `python -m tests.vectors.make`.

Released vectors are never written again, since the matches in them must verify for good.
"""

import json
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from kozyr.fair.chain import first_link, next_link
from kozyr.fair.shuffle import Dice, seed_hash, shuffle_key
from kozyr.fair.signing import commitment_statement, head_statement
from kozyr.games import GAMES
from kozyr.games.wire import encode_move
from kozyr.match.commands.creation import match_id_for
from kozyr.record.words import parse_move
from kozyr.v1.fairness_pb2 import Receipt
from tests.support.devices import Phone
from tests.support.log_builder import PLATFORM_ACTOR, PUBLIC_KEYS, SIGNER, LogBuilder
from tests.support.sample_matches import DISHONEST, HONEST, short_durak
from tests.support.signed_matches import locked

FOLDER = Path(__file__).parent
SERVER_SEED, SEAT_SEEDS = bytes([1] * 32), [bytes([2] * 32), b"", bytes([3] * 32)]
KEY = shuffle_key(SERVER_SEED, SEAT_SEEDS)
TABLES = [
    ("durak", {"deck": 36}, 2),
    ("durak", {"deck": 24}, 4),
    ("durak", {"deck": 52}, 5),
    ("kozel", {}, 2),
    ("kozel", {}, 7),
    ("kozel", {}, 8),
    ("kozel", {}, 9),
]


def primitives():
    match_id, settings = match_id_for("default", PLATFORM_ACTOR, "request-1"), b"any settings"
    head, links = first_link(match_id), []
    for version, body in enumerate([b"first", b"", b"third"], start=1):
        head = next_link(head, SERVER_SEED, version, body)
        links.append({"version": version, "body": body.hex(), "hash": head.hex()})
    return {
        "match_id": {
            "tenant": "default",
            "role": PLATFORM_ACTOR.role,
            "subject": PLATFORM_ACTOR.subject,
            "request_id": "request-1",
            "id": match_id,
        },
        "server_seed": SERVER_SEED.hex(),
        "seed_hash": seed_hash(SERVER_SEED).hex(),
        "seat_seeds": [seed.hex() for seed in SEAT_SEEDS],
        "shuffle_key": KEY.hex(),
        # Half of all words are rejected for the last bound.
        "below": [_numbers(deal, bound) for deal, bound in [(0, 2**32), (1, 36), (2, 2**31 + 1)]],
        "deals": [_deal(*table, index) for table in TABLES for index in (0, 1)],
        "chain": {"first_link": first_link(match_id).hex(), "links": links},
        "public_key": SIGNER.public_key.hex(),
        "key_id": SIGNER.key_id,
        "commitment": {
            "settings": settings.hex(),
            **_signed(commitment_statement(match_id, seed_hash(SERVER_SEED), settings)),
        },
        "checkpoint": {"version": 3, **_signed(head_statement(match_id, 3, head))},
        "signed_play": _signed_play(match_id, Receipt(version=3, hash=head)),
    }


def _signed_play(match_id, seen):
    phone, seat = Phone("ann"), 1
    commands = [("reveal", phone.seed, ""), ("reclaim", b"", "")]
    for text in ("attack 7C 7D", "beat 7C 9C", "take", "resign"):
        encoded = encode_move(GAMES["durak"], parse_move(GAMES["durak"], f"1 {text}", 2))
        commands.append(("play", encoded.SerializeToString(), text))
    return {
        "public_key": phone.public_key.hex(),
        "seed": phone.seed.hex(),
        "seed_hash": phone.device(match_id).seed_hash.hex(),
        "seen_version": seen.version,
        "seat": seat,
        "commands": [
            {
                "kind": kind,
                "move": text,
                "content": content.hex(),
                "statement": phone.statement(match_id, seen, seat, kind, content).hex(),
                "signature": phone.signed(match_id, seen, seat, kind, content)["signature"].hex(),
            }
            for kind, content, text in commands
        ],
    }


def _numbers(deal, bound):
    dice = Dice(KEY, deal)
    return {"deal": deal, "bound": bound, "numbers": [dice.below(bound) for _ in range(10)]}


def _deal(name, rules, seats, index):
    game, dice = GAMES[name], Dice(KEY, index)
    deck = dice.shuffled(game.deck(game.make_options(rules), seats))
    deal = game.deal(deck, seats, 1 if index else dice.below(seats), dice.below)
    return {
        "game": name,
        "rules": rules,
        "seats": seats,
        "deal": index,
        "shuffled": " ".join(map(str, deck)),
        "dealer": deal.dealer,
        "hands": [" ".join(map(str, hand)) for hand in deal.hands],
        "stock": " ".join(map(str, deal.stock)),
        "trump": str(deal.trump),
    }


def _signed(statement):
    return {"statement": statement.hex(), "signature": SIGNER.sign(statement).hex()}


def tampered():
    """By name: the text, the check that catches it, and at which entry."""
    builder = short_durak()
    text, entries = builder.export(), builder.entries
    lines = text.splitlines(keepends=True)
    fifth = next(line for line in lines if entries[4].hash.hex() in line)
    before = builder.versions[2].match
    moves = builder.game.legal_moves(before.table, before.waiting_on[0])
    made = next(move for move in moves if f'  "{move}",\n' == lines[lines.index("moves = [\n") + 1])
    other = next(move for move in moves if move != made)
    signature = entries[-1].signature
    signed, unsigned = locked().abort().export(), LogBuilder().abort().export()
    return {
        "dropped-entry": (text.replace(fifth, ""), "chain", 5),
        "repeated-entry": (text.replace(fifth, fifth * 2), "chain", 6),
        "false-signature": (text.replace(signature.hex(), signature[::-1].hex()), "signatures", 10),
        "other-move": (text.replace(f'"{made}"', f'"{other}"', 1), "readable", 4),
        "other-player": (text.replace('"boris"', '"mallory"', 1), "readable", None),
        "signed-as-format-1": (signed.replace("format = 2", "format = 1"), "proof", None),
        "unsigned-as-format-2": (unsigned.replace("format = 1", "format = 2"), "proof", None),
        **{name: (make(), check, entry) for name, (make, check, entry) in DISHONEST.items()},
    }


def receipts():
    """For good/keys-rotated.toml: a true one, and two for histories that it does not have."""
    builder = HONEST["keys-rotated"]()
    del builder.versions[4:]
    cases = [(builder.receipt(), True), (builder.move("0 resign").receipt(), False)]
    del builder.versions[4:]
    cases.append((builder.play(5).receipt(), False))
    return [
        {"file": "good/keys-rotated.toml", "receipt": MessageToDict(receipt), "verified": holds}
        for receipt, holds in cases
    ]


def main():
    cases = {f"good/{name}.toml": (make().export(), None, None) for name, make in HONEST.items()}
    cases |= {f"bad/{name}.toml": case for name, case in tampered().items()}
    exports = []
    for name, (text, check, entry) in cases.items():
        (FOLDER / name).parent.mkdir(exist_ok=True)
        if not (FOLDER / name).exists():
            (FOLDER / name).write_text(text, encoding="utf-8")
        exports.append({"file": name, "verified": check is None, "check": check, "entry": entry})
    keys = [key.hex() for key in PUBLIC_KEYS.values()]
    for name, content in [
        ("primitives.json", primitives()),
        ("exports.json", {"public_keys": keys, "exports": exports}),
    ]:
        (FOLDER / name).write_text(json.dumps(content, indent=2) + "\n")
    if not (stored := FOLDER / "receipts.json").exists():
        stored.write_text(json.dumps(receipts(), indent=2) + "\n")


if __name__ == "__main__":
    main()
