"""The vectors hold for Kozyr, and for a second implementation of docs/reference/proof.md."""

import hmac
import json
from hashlib import sha256
from itertools import count
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from kozyr.audit.receipts import parse_receipts
from kozyr.audit.verify import verify
from tests.vectors import make

FOLDER = Path(__file__).parent
PRIMITIVES = json.loads((FOLDER / "primitives.json").read_text())
INDEX = json.loads((FOLDER / "exports.json").read_text())
SERVER_SEED = bytes.fromhex(PRIMITIVES["server_seed"])
ID = bytes.fromhex(PRIMITIVES["match_id"]["id"])


def u32(number):
    return number.to_bytes(4, "big")


def dice(deal):
    key = bytes.fromhex(PRIMITIVES["shuffle_key"])
    blocks = (hmac.digest(key, u32(deal) + u32(block), "sha256") for block in count())
    words = (
        int.from_bytes(block[at : at + 4], "big") for block in blocks for at in range(0, 32, 4)
    )
    return lambda bound: next(word for word in words if word < 2**32 - 2**32 % bound) % bound


def test_kozyr_still_computes_the_primitives():
    assert make.primitives() == PRIMITIVES


@pytest.mark.parametrize("case", INDEX["exports"], ids=lambda case: case["file"])
def test_each_stored_export_gets_its_verdict(case):
    report = verify((FOLDER / case["file"]).read_bytes(), map(bytes.fromhex, INDEX["public_keys"]))
    assert report.verified == case["verified"]
    if not case["verified"]:
        assert (report.failure.name, report.failure.entry) == (case["check"], case["entry"])


@pytest.mark.parametrize("case", json.loads((FOLDER / "receipts.json").read_text()))
def test_each_stored_receipt_gets_its_verdict(case):
    kept = parse_receipts(json.dumps(case["receipt"]))
    report = verify((FOLDER / case["file"]).read_bytes(), receipts=kept)
    assert report.verified == case["verified"]


def test_every_stored_export_is_listed():
    stored = {path.relative_to(FOLDER).as_posix() for path in FOLDER.glob("*/*.toml")}
    assert stored == {case["file"] for case in INDEX["exports"]}


def test_the_id_and_the_seeds_follow_the_page():
    creation = PRIMITIVES["match_id"]
    parts = [str(creation[key]) for key in ("tenant", "role", "subject", "request_id")]
    assert sha256("\0".join(["kozyr/v1/match", *parts]).encode()).digest()[:16] == ID
    assert sha256(b"kozyr/v1/seed\0" + SERVER_SEED).hexdigest() == PRIMITIVES["seed_hash"]
    seeds = [SERVER_SEED, *map(bytes.fromhex, PRIMITIVES["seat_seeds"])]
    joined = b"".join(bytes([len(seed)]) + seed for seed in seeds)
    assert sha256(b"kozyr/v1/shuffle\0" + joined).hexdigest() == PRIMITIVES["shuffle_key"]


def test_the_random_numbers_follow_the_page():
    for case in PRIMITIVES["below"]:
        below = dice(case["deal"])
        assert [below(case["bound"]) for _ in case["numbers"]] == case["numbers"]


def test_the_chain_and_the_signatures_follow_the_page():
    head = sha256(b"kozyr/v1/chain\0" + ID).digest()
    assert head.hex() == PRIMITIVES["chain"]["first_link"]
    for link in PRIMITIVES["chain"]["links"]:
        salt = hmac.digest(SERVER_SEED, b"kozyr/v1/salt\0" + u32(link["version"]), "sha256")
        head = sha256(head + salt + bytes.fromhex(link["body"])).digest()
        assert head.hex() == link["hash"]
    public_key = bytes.fromhex(PRIMITIVES["public_key"])
    assert sha256(public_key).digest()[:8].hex() == PRIMITIVES["key_id"]
    settings = sha256(bytes.fromhex(PRIMITIVES["commitment"]["settings"])).digest()
    promised = bytes.fromhex(PRIMITIVES["seed_hash"]) + settings
    for name, statement in [
        ("commitment", b"kozyr/v1/commitment\0" + ID + promised),
        ("checkpoint", b"kozyr/v1/head\0" + ID + u32(3) + head),
    ]:
        assert statement.hex() == PRIMITIVES[name]["statement"]
        signature = bytes.fromhex(PRIMITIVES[name]["signature"])
        Ed25519PublicKey.from_public_bytes(public_key).verify(signature, statement)


@pytest.mark.parametrize("case", PRIMITIVES["deals"], ids="{0[game]}-{0[seats]}-{0[deal]}".format)
def test_the_deals_follow_the_page(case):
    seats, below, is_durak = case["seats"], dice(case["deal"]), case["game"] == "durak"
    ranks = "23456789TJQKA"[-case["rules"].get("deck", 36) // 4 :]
    gone = [] if is_durak else {5: ["6C"], 7: ["6C"], 8: ["6C", "6D", "6H", "6S"]}.get(seats, [])
    fresh = [rank + suit for suit in "CDHS" for rank in ranks if rank + suit not in gone]
    deck = list(fresh)
    for i in range(len(deck) - 1, 0, -1):
        j = below(i + 1)
        deck[i], deck[j] = deck[j], deck[i]
    dealer = case["dealer"] if case["deal"] else below(seats)
    hands, dealt = [[] for _ in range(seats)], seats * (6 if is_durak else 4)
    for i in range(dealt):
        hands[(dealer + 1 + i) % seats].append(deck[i])
    rest = deck[dealt:]
    if not rest:
        stock, trump = [], deck[-1]
    elif is_durak:
        stock, trump = [*rest[1:], rest[0]], rest[0]
    else:
        stock, trump = rest, rest[below(len(rest))]
    assert (deck, dealer) == (case["shuffled"].split(), case["dealer"])
    assert [" ".join(sorted(hand, key=fresh.index)) for hand in hands] == case["hands"]
    assert (stock, trump) == (case["stock"].split(), case["trump"])
