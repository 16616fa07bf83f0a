"""Seeded nonsense for every RPC. KOZYR_FUZZ_ROUNDS makes a longer run."""

import asyncio
import os
import random

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.descriptor import FieldDescriptor as Field
from google.protobuf.message_factory import GetMessageClass

from tests.support.calls import SERVICES

ROUNDS = int(os.environ.get("KOZYR_FUZZ_ROUNDS", "25"))
NUMBERS = [0, 0, 1, 1, 2, 2, 3, 4, 6, 23, 24, 36, 39, 57, 100, 2**31 - 1]
WORDS = [
    "ann",
    "boris",
    "durak",
    "kozel",
    "a\0b",
    "{0}",
    "%s'--",
    "козёл",
    "\n",
    "x" * 300,
    "-1",
    "9" * 30,
]


def filled(descriptor, chance, match_ids, depth=0):
    message = GetMessageClass(descriptor)()

    def value(field):
        if field.name == "match_id" and chance.random() < 0.9:
            return chance.choice(match_ids)
        if field.message_type:
            return filled(field.message_type, chance, match_ids, depth + 1)
        return chance.choice(
            {
                Field.TYPE_STRING: WORDS,
                Field.TYPE_BYTES: [b"x", bytes(32)],
                Field.TYPE_BOOL: [True],
                Field.TYPE_INT32: [*NUMBERS, -1],
                Field.TYPE_INT64: [*NUMBERS, -(2**63), 2**63 - 1],
                Field.TYPE_UINT32: [*NUMBERS, 2**32 - 1],
                Field.TYPE_DOUBLE: [0.5, float("nan"), float("inf")],
            }.get(field.type, NUMBERS)
        )

    for field in descriptor.fields:
        likely = field.name in ("match_id", "settings", "rules", "move", "commands")
        if depth > 6 or chance.random() > (0.95 if likely else 0.3):
            continue
        target = getattr(message, field.name)
        if field.message_type and field.message_type.GetOptions().map_entry:
            entry = value(field)
            if entry.DESCRIPTOR.fields_by_name["value"].message_type:
                target[entry.key].CopyFrom(entry.value)
            else:
                target[entry.key] = entry.value
        elif field.is_repeated:
            target.extend(value(field) for _ in range(chance.randrange(4)))
        elif field.message_type:
            target.CopyFrom(value(field))
        else:
            setattr(message, field.name, value(field))
    return message


def mangled(raw, chance):
    if not raw or chance.random() < 0.85:
        return raw
    at = chance.randrange(len(raw))
    return raw[:at] + chance.randbytes(chance.randrange(3)) + raw[at + 1 :]


async def send(user, rpc, raw):
    """A stream that stays open is no fault, so it is closed after its first message or a moment."""
    path = f"/{rpc.containing_service.full_name}/{rpc.name}"
    if not rpc.server_streaming:
        return await user.channel.unary_unary(path)(raw, metadata=user.metadata, timeout=60)
    call = user.channel.stream_stream(path)(iter([raw]), metadata=user.metadata)
    try:
        return await asyncio.wait_for(call.read(), 0.1)
    except TimeoutError:
        return None
    finally:
        call.cancel()


async def test_no_request_crashes_or_hangs_a_handler(table, users, ann, boris, shop, caplog):
    chance, pool = random.Random(ROUNDS), descriptor_pool.Default()
    callers = [ann, boris, shop, users("tax", "auditor")]
    rpcs = [
        rpc
        for name in SERVICES
        for rpc in pool.FindServiceByName(f"kozyr.v1.{name}Service").methods
    ]
    match_ids, accepted = [table], set()
    for _ in range(ROUNDS):
        host = users(f"host{len(match_ids)}", "platform")
        match_ids.append(
            (await host.create(chance.choice(["durak", "kozel"]), hints=True)).match_id
        )
        for name in ["ann", "boris"][: chance.randrange(3)]:
            await send_quietly(shop.JoinMatch(match_id=match_ids[-1], player_id=name))
        for rpc in chance.sample(rpcs, len(rpcs)):
            raw = mangled(
                filled(rpc.input_type, chance, match_ids[-3:]).SerializeToString(), chance
            )
            if await send_quietly(send(chance.choice(callers), rpc, raw), (rpc.name, raw)):
                accepted.add(rpc.name)

    assert len(accepted) > len(rpcs) // 3, "the nonsense must get past the first check"
    assert [record.getMessage() for record in caplog.records if record.levelname == "ERROR"] == []


async def send_quietly(call, what=None):
    try:
        await call
    except grpc.aio.AioRpcError as error:
        faults = ("INTERNAL", "UNKNOWN", "DEADLINE_EXCEEDED", "UNAVAILABLE", "DATA_LOSS")
        assert error.code().name not in faults, what  # noqa: PT017
        return False
    return True
