import re
from pathlib import Path

import grpc
import pytest

from kozyr.api.errors import STATUS_CODES
from kozyr.core.refusals import Reason
from kozyr.v1 import errors_pb2, games_pb2
from tests.support.calls import details_of, move, position, refused


@pytest.fixture
def database_url():
    return None


def test_every_reason_has_the_status_that_the_contract_gives_it():
    contract = (Path(__file__).parents[2] / "proto/kozyr/v1/errors.proto").read_text()
    promised = {
        name: code for code, name in re.findall(r"// ([A-Z_]+)\. .*\n +REASON_(\w+)", contract)
    }
    assert promised == {reason: STATUS_CODES[reason].name for reason in Reason}
    assert len(promised) == len(errors_pb2.Reason.keys()) - 1


async def test_a_refusal_has_a_sentence_and_its_values(table, ann, boris):
    await ann.move(table, "attack 7C")
    with refused("DOES_NOT_BEAT", "FAILED_PRECONDITION") as caught:
        await boris.move(table, "beat 7C AH")
    assert caught.value.details() == "A♥ does not beat 7♣ (trump is ♠)"
    assert details_of(caught.value)[0].metadata == {"card": "A♥", "target": "7♣", "trump": "♠"}


@pytest.mark.parametrize(
    ("fields", "reason", "code"),
    [
        ({"move": move("attack AS")}, "CARD_NOT_HELD", "FAILED_PRECONDITION"),
        ({"move": move("attack 7C 9H")}, "MIXED_RANKS", "FAILED_PRECONDITION"),
        ({"move": move("take")}, "MOVE_NOT_ALLOWED", "FAILED_PRECONDITION"),
        ({"move": None}, "MALFORMED_MOVE", "INVALID_ARGUMENT"),
        ({"move": {"durak": {}}}, "MALFORMED_MOVE", "INVALID_ARGUMENT"),
        ({"move": move("attack")}, "MALFORMED_MOVE", "INVALID_ARGUMENT"),
        ({"move": move("lead 7C", "kozel")}, "MALFORMED_MOVE", "INVALID_ARGUMENT"),
        ({"move": {"durak": {"attack": {"cards": [99]}}}}, "MALFORMED_MOVE", "INVALID_ARGUMENT"),
        ({"move": move("attack" + " 7C" * 999)}, "MALFORMED_MOVE", "INVALID_ARGUMENT"),
        ({"match_id": ""}, "INVALID_FIELD", "INVALID_ARGUMENT"),
        ({"match_id": "0" * 32}, "MATCH_NOT_FOUND", "NOT_FOUND"),
        ({"match_id": "{x}\n" * 9999}, "MATCH_NOT_FOUND", "NOT_FOUND"),
        ({"player_id": "boris"}, "NOT_YOUR_SEAT", "PERMISSION_DENIED"),
        ({"request_id": "x" * 65}, "FIELD_TOO_LARGE", "INVALID_ARGUMENT"),
        ({"request_id": "a\0b"}, "INVALID_FIELD", "INVALID_ARGUMENT"),
        ({"request_id": "x" * 2_000_000}, "FIELD_TOO_LARGE", "INVALID_ARGUMENT"),
        ({"seen_version": 4}, "VERSION_NOT_FOUND", "OUT_OF_RANGE"),
    ],
)
async def test_a_bad_move_changes_nothing(table, ann, fields, reason, code):
    with refused(reason, code):
        await ann.Play(**{"match_id": table, "move": move("attack 7C"), **fields})
    assert (await ann.look(table)).version == 3


async def test_only_a_seats_player_or_the_platform_moves_for_it(table, users, boris, shop):
    for caller, reason in (
        (boris, "NOT_YOUR_TURN"),
        (users("fan"), "NOT_SEATED"),
        (users("ann", "auditor"), "WRONG_ROLE"),
        (users("ann", "platform"), "INVALID_FIELD"),
        (users("ann", tenant="other"), "MATCH_NOT_FOUND"),
    ):
        with refused(reason):
            await caller.move(table, "attack 7C")
    assert await shop.move(table, "attack 7C", player_id="ann") == 4


async def test_a_move_before_the_start_is_told_so(ann):
    match_id = (await ann.create()).match_id
    await ann.JoinMatch(match_id=match_id)
    with refused("MATCH_NOT_STARTED"):
        await ann.move(match_id, "resign")


@pytest.mark.parametrize(
    ("asked", "reason", "says"),
    [
        ({"options": {"deck": 40}}, "INVALID_SETTINGS", "deck must be 36, 24 or 52"),
        ({"options": {"deals": 101}}, "INVALID_SETTINGS", "deals must be 1 to 100"),
        ({"options": {"throwers": 9}}, "INVALID_SETTINGS", "throwers must be all or neighbours"),
        ({"options": {"show_transfer": True}}, "INVALID_SETTINGS", "show_transfer needs transfer"),
        ({"options": {"teams": True}, "max_seats": 3}, "INVALID_SETTINGS", "4 or 6 seats, not 3"),
        ({"options": {"deck": 24}, "max_seats": 5}, "INVALID_SETTINGS", "2, 3 or 4 seats"),
        ({"min_seats": 4, "max_seats": 3}, "INVALID_SETTINGS", "max_seats is 3"),
        ({"seats": [{"player_id": "a"}] * 2}, "INVALID_SETTINGS", "two seats"),
        ({"seats": [{"player_id": "a", "bot": 1}]}, "INVALID_SETTINGS", "not both"),
        ({"seats": [{"player_id": "я" * 65}]}, "FIELD_TOO_LARGE", "130 bytes"),
        ({"seats": [{"player_id": "\ufeffann"}]}, "INVALID_FIELD", "control character"),
        ({"clock": {}}, "INVALID_SETTINGS", "move_time"),
        ({"start_within": {"seconds": -5}}, "INVALID_SETTINGS", "start_within"),
        ({"labels": dict.fromkeys(map(str, range(17)), "")}, "FIELD_TOO_LARGE", "17 entries"),
        ({"labels": {"k": "v" * 257}}, "FIELD_TOO_LARGE", "257 bytes"),
        ({"labels": {"k": "a\0b"}}, "INVALID_FIELD", "control character"),
        ({"script": [position("7C", "7C")]}, "INVALID_DEAL", "more than once: 7♣"),
        ({"script": [{}]}, "INVALID_DEAL", "Deal 0"),
        ({"script": [position("7C", "8C")] * 2}, "INVALID_DEAL", "only the first"),
        (
            {"script": [position("7C", "8C")], "min_seats": 2, "max_seats": 3},
            "INVALID_SETTINGS",
            "fixed",
        ),
    ],
)
async def test_an_impossible_match_is_not_created(shop, asked, reason, says):
    with refused(reason, "INVALID_ARGUMENT") as caught:
        await shop.create(**asked)
    assert says in caught.value.details()
    assert not (await shop.ListMatches()).matches


async def test_bytes_that_are_no_request_are_the_callers_fault(ann):
    with refused("INVALID_FIELD", "INVALID_ARGUMENT"):
        await ann.channel.unary_unary("/kozyr.v1.MatchService/Play")(
            b"\xff\xff", metadata=ann.metadata
        )


async def test_unknown_fields_do_not_ride_into_the_log(table, ann):
    stowaway = games_pb2.Move.FromString(move("resign").SerializeToString() + b"\xfa\x07\x06SECRET")
    await ann.Play(match_id=table, move=stowaway)
    assert b"SECRET" not in (await ann.ListEntries(match_id=table)).entries[-1].body


async def test_a_fault_of_the_servers_is_not_shown_to_the_caller(
    table, node, ann, monkeypatch, caplog
):
    def broken(*_):
        raise KeyError("the ace of hearts")

    monkeypatch.setattr(node.matches.commands, "play", broken)
    with pytest.raises(grpc.aio.AioRpcError) as caught:
        await ann.move(table, "attack 7C")
    assert (caught.value.code().name, caught.value.details()) == (
        "INTERNAL",
        "The server has a fault",
    )
    assert "KeyError" in caplog.text


async def test_a_refusals_values_come_without_the_sentences_quotation_marks(ann, shop):
    with refused("MATCH_NOT_FOUND") as caught:
        await ann.GetMatch(match_id="0" * 32)
    assert dict(details_of(caught.value)[0].metadata) == {"match": "0" * 32}
    with refused("INVALID_SETTINGS") as caught:
        await shop.create(seats=[{"player_id": "x" * 128}] * 2)
    assert dict(details_of(caught.value)[0].metadata) == {"player": "x" * 128}
