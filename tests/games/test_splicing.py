"""What is spliced from parts is what protobuf itself would have written."""

import hmac
import random

import pytest

from kozyr.core.cards import ALL_CARDS
from kozyr.core.splicing import nested, unsigned
from kozyr.fair.mac import hmac_sha256
from kozyr.games.wire import hand_bytes
from kozyr.v1.games_pb2 import View
from kozyr.v1.log_pb2 import Entry, EntryBody
from tests.support.sample_matches import HONEST


@pytest.mark.parametrize("size", [1, 127, 128, 16_383, 16_384, 3_000_000])
def test_a_nested_field_of_any_size(size):
    content = b"%" * size
    assert nested(Entry.BODY_FIELD_NUMBER, content) == Entry(body=content).SerializeToString()


def test_a_field_whose_number_needs_two_bytes():
    assert nested(16, b"x") == b"\x82\x01\x01x"


@pytest.mark.parametrize("number", [1, 127, 128, 300, 2**21, 2**32 - 1])
def test_a_number_of_any_size(number):
    assert unsigned(Entry.VERSION_FIELD_NUMBER, number) == Entry(version=number).SerializeToString()


@pytest.mark.parametrize("hand", [(), ALL_CARDS])
def test_a_hand(hand):
    assert hand_bytes(hand) == View(hand=hand).SerializeToString()


@pytest.mark.parametrize("name", HONEST)
def test_every_entry(name):
    for moment in HONEST[name]().moments:
        assert EntryBody.FromString(moment.entry.body).SerializeToString() == moment.entry.body


def test_the_mac_is_the_standard_one_for_keys_of_every_length():
    chance = random.Random(2104)
    for size in range(200):
        key, message = chance.randbytes(size), chance.randbytes(chance.randrange(200))
        assert hmac_sha256(key, message) == hmac.digest(key, message, "sha256")
