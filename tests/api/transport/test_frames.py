"""The frames that Kozyr reads and writes itself are those that the library would."""

import asyncio
import random
from math import inf
from unittest.mock import Mock

import pytest
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from kozyr.api.transport.websocket.connection import Connection
from kozyr.api.transport.websocket.frames import framed, least_size_of, short_message_in

SIZES = [0, 1, 125, 126, 65_535, 65_536]


def from_client(payload, opcode=Opcode.BINARY, fin=True):
    return Frame(opcode, payload, fin).serialize(mask=True)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("opcode", [Opcode.TEXT, Opcode.BINARY])
def test_a_frame_of_any_size(size, opcode):
    frame = Frame(opcode, b"k" * size)
    sent = frame.serialize(mask=True)
    assert framed(frame.data, opcode is Opcode.TEXT) == frame.serialize(mask=False)
    assert least_size_of(frame) == len(sent)
    is_short = size < 126 and opcode is Opcode.BINARY
    assert short_message_in(sent) == (frame.data if is_short else None)


async def received(pieces):
    connection = Connection(ServerProtocol(state=State.OPEN), 3600, lambda *_: None)
    connection.connection_made(Mock())
    connection.data_received(b"the request's head")
    messages = []

    async def read():
        while (message := await connection.receive(inf)) is not None:
            messages.append(message)

    reading = asyncio.create_task(read())
    for piece in pieces:
        connection.data_received(piece)
        for _ in range(2):
            await asyncio.sleep(0)
    reading.cancel()
    connection.connection_lost(None)
    return messages


async def test_a_payload_that_looks_like_a_frame_stays_a_payload():
    inner = from_client(b"not a message")
    head = bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0])
    assert await received([head, inner, inner]) == [inner, b"not a message"]


async def test_a_message_between_the_fragments_of_another_is_not_taken():
    assert await received([from_client(b"a", fin=False), from_client(b"b")]) == []


@pytest.mark.parametrize("seed", range(20))
async def test_messages_come_whole_however_their_bytes_are_cut(seed):
    chance, pieces = random.Random(seed), []
    messages = [chance.randbytes(chance.choice([0, 1, 60, 125, 126, 5000])) for _ in range(20)]
    for message in messages:
        sent = from_client(message) + chance.choice([b"", b"", from_client(b"", Opcode.PING)])
        cut = chance.choice([len(sent), chance.randrange(1, len(sent))])
        pieces += filter(None, [sent[:cut], sent[cut:]])
    assert await received(pieces) == messages
