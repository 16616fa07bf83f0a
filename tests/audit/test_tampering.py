"""Every change to what the proof covers is caught, whoever makes it."""

import base64
import copy
import json
import random
import tomllib
from dataclasses import replace
from itertools import combinations

import pytest
from google.protobuf.descriptor import FieldDescriptor

from kozyr.audit.log import Fault, decide_again
from kozyr.audit.verify import verify
from kozyr.record.model import RecordError
from kozyr.record.proof import entry_table, proof_table
from kozyr.record.reader import parse_record
from kozyr.record.replay import replay
from kozyr.v1.log_pb2 import EntryBody
from tests.support.log_builder import OTHER_SIGNER, PUBLIC_KEYS, SIGNER, export_record, forge
from tests.support.sample_matches import DISHONEST, HONEST, short_durak

ABSENT = object()
FUZZ_ROUNDS = 600


def as_toml(document):
    return "\n".join(assignments(document))


def assignments(table):
    return [f"{toml_value(key)} = {toml_value(value)}" for key, value in table.items()]


def toml_value(value):
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        return f"{{{', '.join(assignments(value))}}}"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str) else str(value).lower()


def accepted(document):
    try:
        return verify(as_toml(document)).verified
    except RecordError:
        return False


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), item
            yield from paths(item, (*path, key))


def changes_to(value):
    yield ABSENT
    if isinstance(value, bool):
        yield from (not value, int(value))
    elif isinstance(value, int):
        yield from (value + 1, float(value))
    elif isinstance(value, str):
        for at in {0, len(value) // 2, len(value.rstrip("=")) - 1}:
            yield value[:at] + ("1" if value[at : at + 1] == "0" else "0") + value[at + 1 :]
    elif isinstance(value, dict):
        yield {**value, "extra": 1}
    elif value:
        yield [*value, value[-1]]


def with_change(document, path, new):
    holder = document = copy.deepcopy(document)
    for key in path[:-1]:
        holder = holder[key]
    if new is ABSENT:
        del holder[path[-1]]
    else:
        holder[path[-1]] = new
    return document


@pytest.mark.parametrize("name", ["keys-rotated", "scripted", "never-started"])
def test_a_change_to_any_field_is_caught(name):
    document = tomllib.loads(HONEST[name]().export())
    assert accepted(document)
    for path, value in paths(document):
        for new in changes_to(value):
            if accepted(changed := with_change(document, path, new)):
                # Only a default may be left out.
                assert new is ABSENT, (path, new)
                assert parse_record(as_toml(changed)) == parse_record(as_toml(document)), path


def test_every_dropped_repeated_or_swapped_entry_is_caught_at_its_place():
    record = parse_record(short_durak().export())
    entries = record.proof["entries"]
    orders = [(at, entries[:at] + entries[at + 1 :]) for at in range(len(entries))]
    orders += [(at + 1, entries[: at + 1] + entries[at:]) for at in range(len(entries))]
    for first, second in combinations(range(len(entries)), 2):
        orders.append((first, swapped := list(entries)))
        swapped[first], swapped[second] = entries[second], entries[first]
    for at, order in orders:
        renumbered = [{**entry, "version": version} for version, entry in enumerate(order, 1)]
        for given in (order, renumbered):
            report = verify(replace(record, proof={**record.proof, "entries": given}))
            assert (report.verified, report.failure.entry) == (False, at + 1)


def test_a_legal_but_different_move_is_caught_at_its_entry():
    record, caught = parse_record(short_durak().export()), 0
    ((_, moves),) = record.deals
    for at, frame in enumerate(list(replay(record))[:-1]):
        for other in set(record.game.legal_moves(frame.state, moves[at].seat)) - {moves[at]}:
            told = record.deals[0]._replace(moves=(*moves[:at], other, *moves[at + 1 :]))
            failure = verify(replace(record, deals=(told,))).failure
            assert (failure.name, failure.entry) == ("readable", at + 4)
            caught += 1
    assert caught > len(moves)


@pytest.mark.parametrize("name", DISHONEST)
def test_a_dishonest_server_is_caught_though_it_chains_and_signs_correctly(name):
    make, check, entry = DISHONEST[name]
    report = verify(make(), [SIGNER.public_key])
    assert (report.verified, report.failure.name, report.failure.entry) == (False, check, entry)
    passed = {check.name for check in report.checks if check.passed}
    assert {"chain", "signatures"} <= passed


def scalar_changes(message):
    """Change each value in a message in turn, and put it back."""
    for field, value in message.ListFields():
        if field.type == FieldDescriptor.TYPE_MESSAGE:
            for part in value if field.is_repeated else [value]:
                yield from scalar_changes(part)
        elif field.is_repeated:
            last = value.pop()
            yield field.full_name
            value.append(last)
        else:
            other = value[:-1] if isinstance(value, str | bytes) else value ^ 1
            setattr(message, field.name, bool(other) if isinstance(value, bool) else other)
            yield field.full_name
            setattr(message, field.name, value)


@pytest.mark.parametrize("name", ["bot-and-clock", "scripted", "seats-closed-up"])
def test_a_change_to_any_logged_event_is_caught_though_the_log_is_signed_anew(name):
    entries = HONEST[name]().entries
    for at, entry in enumerate(entries[1:], start=1):
        body = EntryBody.FromString(entry.body)
        for event in body.events:
            for _ in scalar_changes(event):
                forged = forge(entries, lambda bodies, at=at, body=body: bodies[at].CopyFrom(body))
                with pytest.raises(Fault) as fault:
                    list(decide_again(forged))
                assert fault.value.entry == at + 1


def test_a_rewritten_history_verifies_by_itself_but_not_against_a_receipt():
    first = short_durak()
    second = short_durak()
    del second.versions[5:]
    shared, second.now = second.receipt(), first.now
    second.move("0 resign")
    del first.versions[6:]
    rewritten = second.export()
    assert verify(rewritten, [SIGNER.public_key], [shared]).verified
    for receipt, cause in [(first.receipt(), "rewrote"), (short_durak().receipt(), "is missing")]:
        failure = verify(rewritten, [SIGNER.public_key], [shared, receipt]).failure
        assert (failure.name, failure.entry) == ("receipts", receipt.version)
        assert cause in failure.detail


def test_a_log_signed_by_somebody_else_is_caught_only_with_the_servers_key():
    text = export_record(forge(short_durak().entries, list, OTHER_SIGNER), PUBLIC_KEYS)
    assert verify(text).verified
    assert verify(text, [SIGNER.public_key]).failure.name == "signatures"


def test_time_may_not_run_backwards():
    def hurry(bodies):
        bodies[5].time_ms = bodies[4].time_ms - 1

    assert (
        verify(export_record(forge(short_durak().entries, hurry), PUBLIC_KEYS)).failure.entry == 6
    )


def test_random_damage_to_a_signed_log_never_crashes_the_verifier():
    rng, failures = random.Random(0), set()
    scribes = [HONEST[name]() for name in ("bot-and-clock", "scripted", "quitter", "keys-rotated")]
    samples = [(builder, parse_record(builder.export())) for builder in scribes]
    for _ in range(FUZZ_ROUNDS):
        builder, record = rng.choice(samples)
        proof = proof_table(builder.match, list(map(entry_table, builder.entries)), PUBLIC_KEYS)
        entry = rng.choice(proof["entries"][: rng.choice([1, 99])])
        body = bytearray(base64.b64decode(entry["body"]))
        body[rng.randrange(len(body))] ^= 1 << rng.randrange(8)
        entry["body"] = base64.b64encode(body).decode()
        report = verify(replace(record, proof=proof))
        assert not report.verified
        assert all(check.detail.isprintable() for check in report.checks)
        failures |= {check.name for check in report.checks if check.passed is False}
    assert failures == {"proof", "seed", "chain", "signatures", "deals", "moves", "readable"}
