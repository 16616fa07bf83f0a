"""Honest matches verify, and `kozyr verify` says what that does and does not show."""

import base64
import json

import pytest
from click.testing import CliRunner
from google.protobuf.json_format import MessageToDict, MessageToJson

from kozyr.audit.updates import comparable, updates_for
from kozyr.audit.verify import CHECKS, verify
from kozyr.cli.commands.verify import command
from kozyr.client import Client
from kozyr.fair.chain import next_link
from kozyr.fair.signing import head_statement
from kozyr.match.encoder.updates import update_for
from kozyr.match.views.updates import viewer_for
from tests.support.log_builder import (
    OTHER_SIGNER,
    PLATFORM_ACTOR,
    PUBLIC_KEYS,
    SIGNER,
    LogBuilder,
    export_record,
)
from tests.support.sample_matches import DISHONEST, HONEST, short_durak
from tests.support.sample_records import DURAK
from tests.support.servers import token

KEY = SIGNER.public_key


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(arguments, **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        return CliRunner().invoke(command, arguments.split(), catch_exceptions=False)

    return run


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_match_verifies(name):
    builder = HONEST[name]()
    report = verify(builder.export(), PUBLIC_KEYS.values(), [builder.receipt()])
    assert (report.verified, report.match_id) == (True, builder.match.terms.match_id)


def test_an_export_still_verifies_after_it_was_saved_another_way():
    text = HONEST["keys-rotated"]().export()
    commented = "# Ann's complaint\n" + text.replace("\n", "  # seen\n\n")
    windows = commented.replace("\n", "\r\n")
    for saved in (commented, windows, text.encode("utf-8-sig"), windows.encode("utf-16")):
        assert verify(saved).verified


def test_labels_may_be_left_out():
    entries = short_durak(labels={"stake": "500"}).entries
    entries[0].ClearField("annex")
    assert verify(export_record(entries, PUBLIC_KEYS)).verified


def test_a_body_need_not_be_serialised_as_this_library_would():
    builder = short_durak()
    *earlier, last = entries = builder.entries
    terms, time_field = builder.match.terms, 7
    last.body = last.body[time_field:] + last.body[:time_field]
    last.hash = next_link(earlier[-1].hash, terms.server_seed, last.version, last.body)
    last.signature = SIGNER.sign(head_statement(terms.match_id, last.version, last.hash))
    assert verify(export_record(entries, PUBLIC_KEYS)).verified


def test_after_a_rotation_both_keys_are_needed():
    text = HONEST["keys-rotated"]().export()
    assert OTHER_SIGNER.key_id in verify(text, [KEY]).failure.detail


def test_the_notes_say_what_is_not_proved():
    def notes(builder, keys=(KEY,)):
        return " ".join(verify(builder.export(), keys).notes)

    assert notes(short_durak()) == ""
    assert "only from the file itself" in notes(short_durak(), keys=())
    assert "proves nothing about a shuffle" in notes(HONEST["scripted"]())
    assert 'No seed came from "clara"' in notes(HONEST["seats-closed-up"]())
    assert "the server alone" in notes(LogBuilder().join("a", False).join("b", False).abort())


def test_a_player_can_compare_the_updates_that_it_was_sent():
    builder = HONEST["bot-and-clock"]()
    sent = [
        update_for(each, viewer_for(each.match, "ann"), builder.now) for each in builder.versions
    ]
    entries = verify(builder.export()).entries
    assert list(updates_for(entries, "ann")) == list(map(comparable, sent))
    assert not any(update.view.hand for update in updates_for(entries, "a spectator"))


def test_it_prints_a_line_for_each_check(run):
    result = run(f"match --key {KEY.hex()}", match=short_durak().export())
    _, *lines, last = result.output.splitlines()
    assert [line.split()[:2] for line in lines] == [["ok", name] for name in CHECKS]
    assert (result.exit_code, last) == (0, "Verified.")


def test_without_a_key_the_verdict_says_that_the_signer_is_unchecked(run):
    result = run("match", match=short_durak().export())
    assert (result.exit_code, "Verified" in result.output) == (0, False)
    assert result.output.splitlines()[-1].startswith("Consistent, but the signer is unchecked.")


def test_it_can_ask_a_server_for_its_keys(run, server):
    with Client(server.address, token(server.data_dir, "ann")) as ann:
        match_id = ann.create({"rules": {"durak": {}}}).match_id
        ann.matches.abort_match(match_id=match_id)
        own = ann.table(match_id).export()
    asking = f"--server {server.address} --token {token(server.data_dir, 'vera')}"
    assert run(f"own {asking}", own=own).output.endswith("Verified.\n")
    forged = run(f"forged {asking}", forged=short_durak().export())
    assert (forged.exit_code, "not among those given" in forged.output) == (1, True)
    assert run(f"own {asking} --key {KEY.hex()}").exit_code == 2
    assert run(f"own --server {server.address} --token none").exit_code == 2


def test_it_says_who_was_ejected():
    notes = verify(HONEST["reclaimed-and-ejected"]().export(), [KEY]).notes
    assert notes == ('The platform ejected "ann".', 'The platform ejected "boris".')


def test_a_move_that_a_platform_sent_is_its_own_whatever_key_signed_it():
    builder = HONEST["signed-durak"]()
    del builder.versions[5:]
    play = builder.signed_move("0 resign")["play"] | {"player_id": "ann"}
    assert verify(builder.send(PLATFORM_ACTOR, play=play).export()).seats[0][1:] == (0, 0, 0, 0, 1)


def test_it_says_who_moved_for_each_seat(run):
    output = run("match", match=HONEST["signed-by-every-sender"]().export()).output
    assert (
        "ann: 3 signed, 0 with a new key, 2 by the clock, 1 by a bot, 1 by the platform" in output
    )
    seats = json.loads(run("match --json").output)["seats"]
    assert [list(seat.values()) for seat in seats[1:]] == [
        ["boris", 4, 1, 0, 0, 1],
        ["bot-2-easy", 0, 0, 0, 6, 0],
    ]


def test_it_names_the_first_entry_that_fails(run):
    result = run("match", match=DISHONEST["stacked-deck"][0]())
    assert result.exit_code == 1
    assert "NOT verified: entry 3: deal 1 is not the one that follows from" in result.output
    line = json.loads(run("match --json").output)
    assert (line["verified"], line["failed_entry"], line["keys_trusted"]) == (False, 3, False)


def test_no_proof_is_not_verified_and_no_record_is_unreadable(run):
    assert run("good typed", good=short_durak().export(), typed=DURAK).exit_code == 1
    result = run("junk typed good --json", junk="?")
    lines = list(map(json.loads, result.output.splitlines()))
    assert (result.exit_code, [line["verified"] for line in lines]) == (2, [False, False, True])
    assert "has no [proof]" in lines[1]["checks"][0]["detail"]


def test_a_key_is_hex_or_base64(run):
    text = short_durak().export()
    for key in (KEY.hex().upper(), base64.b64encode(KEY).decode()):
        assert run(f"match --key {key}", match=text).exit_code == 0
    assert run(f"match --key {OTHER_SIGNER.public_key.hex()}").exit_code == 1
    assert "is not a public key" in run(f"match --key {SIGNER.key_id}").output


def test_receipts_come_alone_in_a_list_or_in_lines(run):
    builder, stranger = short_durak(), MessageToDict(short_durak(seed=1).receipt())
    own = MessageToDict(builder.receipt())
    for kept in (
        "\ufeff" + MessageToJson(builder.receipt(), preserving_proto_field_name=True),
        json.dumps([stranger, own], indent=1),
        f"{json.dumps(own)}\r\n{json.dumps(stranger)}\r\n",
        json.dumps({"receipt": own}),
    ):
        result = run("match --receipt kept", match=builder.export(), kept=kept)
        assert (result.exit_code, "up to version 10" in result.output) == (0, True)
    for kept, cause in [
        (stranger, "none of the receipts"),
        ({**own, "version": 9}, "false signature"),
    ]:
        result = run("match --receipt kept", kept=json.dumps(kept))
        assert (result.exit_code, cause in result.output) == (1, True)


BAD_RECEIPTS = [
    *["", "{", "[]", "{}", "[7]", "[" * 10**5, "9" * 5000],
    *['{"version": -1}', '{"version": 1e999}', '{"hash": 5}', '{"hash": "a"}', '{"\\ud800": 1}'],
    *['{"matchId": "\\ud800"}', '{"hash": "\\ud800"}', '{"version": [1]}', '{"receipt": null}'],
]


@pytest.mark.parametrize("kept", BAD_RECEIPTS, ids=lambda kept: kept[:20])
def test_a_file_that_holds_no_receipts_is_unreadable(run, kept):
    result = run("match --receipt kept", kept=kept)
    assert (result.exit_code, "'--receipt': kept: " in result.output) == (2, True)
