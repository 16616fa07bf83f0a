"""Logs, metrics and traces: what they say, and what they never do (P4)."""

import asyncio
import base64
import json
import logging
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest

from kozyr.core.refusals import Reason
from kozyr.node.keyring import Keyring
from kozyr.node.process import ServerProcess
from kozyr.node.telemetry.logs import JsonLines, TextLines, log_stray_error
from kozyr.v1.match_service_pb2 import SessionRequest
from tests.support.calls import Users, move, refused
from tests.support.cluster import member_at, metrics_of, page, table_on

TRACE_ID = "4bf92f3577b34da6a3ce929d0e0e4736"
ANY_CARD = re.compile(
    r"\b(10|[6-9TJQKA])[CDHS]\b|[♣♦♥♠]|\\u266\d|CARD_\w+_(CLUBS|DIAMONDS|HEARTS|SPADES)"
)
FORGERY = 'x\n2026-01-01T00:00:00.000+00:00 ERROR Forged\r\x1b[2J\u2028\x85"} {"level": "error"}'


@contextmanager
def collector():
    spans = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            for resource in ExportTraceServiceRequest.FromString(body).resource_spans:
                spans.extend(span for scope in resource.scope_spans for span in scope.spans)
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", spans
        server.shutdown()


async def misbehave_and_play(server):
    async with Users(server.address, server.data_dir) as users:
        ann, boris, seed = users("ann"), users("boris"), b"a seed of exactly thirty-two byt"
        match_id = (await ann.create(options={"deck": 24})).match_id
        for player in (ann, boris):
            await player.JoinMatch(match_id=match_id, seed=seed, request_id='join" admin="yes')
        ann.metadata.append(("traceparent", f"00-{TRACE_ID}-00f067aa0ba902b7-01"))
        table = await table_on(users)
        with refused("CARD_NOT_HELD") as caught:
            await ann.move(table, "attack AH", request_id="refused-move")
        assert ANY_CARD.search(caught.value.details())
        ann.metadata.pop()
        bearer = ann.metadata[0][1].removeprefix("Bearer ")
        with refused("TOKEN_INVALID"):
            await users.nobody(bearer + "x").look(match_id)
        for text in (bearer, FORGERY):
            with refused("MATCH_NOT_FOUND"):
                await ann.look(text)
        with refused("INVALID_FIELD"):
            await ann.move(table, "attack 7C", request_id=FORGERY[:60])
        await page(server.http_address, f"/{bearer}", authorization=bearer)
        seen, _ = await asyncio.gather(ann.play_out(match_id), boris.play_out(match_id))
    keyring = Keyring(server.data_dir)
    return SimpleNamespace(
        match_id=match_id,
        table=table,
        version=seen[-1].version,
        metrics=(await page(server.http_address, "/metrics")).text,
        secrets=[
            seed,
            seen[-1].match.seeds.server_seed,
            bearer.rpartition(".")[2].encode(),
            keyring.key_for_tokens(),
            bytes.fromhex((server.data_dir / "signing.keys").read_text()),
        ],
    )


@pytest.fixture(scope="module")
def observed(tmp_path_factory):
    """All that a node told its operator, with everything turned up, while a match was played."""
    with collector() as (collector_url, spans):
        flags = "--log-level", "debug", "--log-format", "json", "--otlp-url", collector_url
        with ServerProcess(tmp_path_factory.mktemp("observed"), *flags) as server:
            run = asyncio.run(misbehave_and_play(server))
    run.spans, run.log = spans, server.log.read_text()
    run.lines = [json.loads(line) for line in run.log.splitlines()]
    return run


def test_p4_logs_metrics_and_traces_hold_no_card_seed_or_token(observed):
    attributes = [str(attribute) for span in observed.spans for attribute in span.attributes]
    traces = "".join([*attributes, *(span.name + span.status.message for span in observed.spans)])
    for text in (observed.log, observed.metrics, traces):
        assert "CARD_NOT_HELD" in text
        assert not ANY_CARD.search(text)
        for secret in observed.secrets:
            assert len(secret) >= 32
            spellings = secret.hex(), repr(secret)[2:-1], base64.b64encode(secret).decode()[:40]
            assert not any(spelling in text for spelling in spellings)


def test_p4_logs_and_traces_have_no_field_in_which_a_card_could_be_a_number(observed):
    ids = {"match_id", "request_id", "outcome"}
    assert {name for line in observed.lines for name in line} == ids | {
        *("time", "level", "logger", "message", "method", "ms", "version", "command")
    }
    assert {attribute.key for span in observed.spans for attribute in span.attributes} == {
        "rpc.method",
        *(f"kozyr.{name}" for name in (*ids, "entries", "conflicts")),
    }
    assert not any(span.events for span in observed.spans)


def test_no_label_comes_from_a_caller(observed):
    labels = set(re.findall(r'(\w+)="', observed.metrics))
    assert labels == {"cause", "command", "level", "method", "outcome", "reason", "le"}
    assert set(re.findall(r'level="(.*?)"', observed.metrics)) == {"hard", "expert"}
    reasons = set(re.findall(r'reason="(.*?)"', observed.metrics))
    assert {"CARD_NOT_HELD", "TOKEN_INVALID"} <= reasons <= {reason.value for reason in Reason}


def test_the_log_has_each_entry_and_each_refusal_with_their_ids(observed):
    entries = [line for line in observed.lines if line["message"] == "Entry"]
    versions = [line["version"] for line in entries if line["match_id"] == observed.match_id]
    assert versions == list(range(1, observed.version + 1))
    (line,) = (line for line in observed.lines if line.get("request_id") == "refused-move")
    assert line.items() >= {"match_id": observed.table, "outcome": "CARD_NOT_HELD"}.items()
    assert {line["level"] for line in observed.lines} == {"debug"}


def test_a_span_continues_the_callers_trace(observed):
    (span,) = (span for span in observed.spans if span.trace_id.hex() == TRACE_ID)
    assert span.name == "kozyr.v1.MatchService/Play"
    assert observed.table in [attribute.value.string_value for attribute in span.attributes]
    assert span.start_time_unix_nano < span.end_time_unix_nano
    assert any(span.name == "commit" for span in observed.spans)


@pytest.mark.parametrize("formatter", [TextLines(), JsonLines()])
def test_users_text_cannot_forge_a_log_line(formatter):
    record = logging.makeLogRecord(
        {"msg": "Hello %s", "args": (FORGERY,), "levelname": "INFO", "request_id": FORGERY}
    )
    line = formatter.format(record)
    assert line.isprintable()
    assert line.count("Forged") == 2


def test_users_text_cannot_forge_a_field():
    record = logging.makeLogRecord({"msg": "Call", "levelname": "INFO", "request_id": '" a="b'})
    assert TextLines().format(record).endswith(r' INFO Call request_id="\" a=\"b"')


async def test_p4_a_fault_is_logged_by_its_type_and_place_alone(tmp_path, caplog, monkeypatch):
    def advance(*_):
        raise KeyError("Boris holds AH")

    async with member_at(tmp_path, None) as (_, users):
        match_id = await table_on(users)
        monkeypatch.setattr("kozyr.runtime.matches.commands.advance", advance)
        with refused("INTERNAL"):
            await users("ann").move(match_id, "attack 7C", request_id="fatal")
    log_stray_error(None, {"message": "Exception in deliver(AH)", "exception": KeyError("AH")})

    fault, stray = (JsonLines().format(record) for record in caplog.records)
    assert not ANY_CARD.search(fault + stray)
    fields = json.loads(fault)
    assert (fields["match_id"], fields["request_id"]) == (match_id, "fatal")
    assert fields["error"][0]["type"] == "KeyError"
    assert fields["error"][0]["at"][0].endswith(" advance")


async def test_metrics_count_calls_streams_and_the_moves_of_a_session(tmp_path):
    async with member_at(tmp_path, None) as (node, users):
        match_id = await table_on(users)
        session = users("ann").Session()
        play = {"play": {"match_id": match_id, "move": move("attack 7C")}}
        await session.write(SessionRequest(commands=[play]))
        await session.read()
        await users("boris").move(match_id, "take")
        with refused("TOKEN_MISSING"):
            await users.nobody().look(match_id)

        metrics = await metrics_of(node.http_address)
        session.cancel()

    expected = {
        "kozyr_entries_total{play}": 2,
        "kozyr_entries_total{join}": 2,
        "kozyr_calls_total{Play,OK}": 1,
        "kozyr_calls_total{GetMatch,TOKEN_MISSING}": 1,
        "kozyr_call_seconds_bucket{+Inf,JoinMatch}": 2,
        "kozyr_commit_entries_sum": 5,
        "kozyr_commit_entries_bucket{1.0}": 5,
        "kozyr_commit_seconds_count": 5,
        "kozyr_streams": 1,
        "kozyr_cached_matches": 1,
        "kozyr_ready": 1,
    }
    assert {name: metrics.get(name) for name in expected} == expected


def test_a_node_without_traces_or_nats_loads_neither_library():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, kozyr.cli.serving; print(*sys.modules)"],
        text=True,
    ).split()
    assert "kozyr.node.wiring" in loaded
    assert not {"opentelemetry.sdk", "nats"} & set(loaded)


def test_the_help_of_serve_loads_no_server():
    loaded = subprocess.check_output(
        [sys.executable, "-c", "import sys, kozyr.cli.commands.serve; print(*sys.modules)"],
        text=True,
    ).split()
    assert not {"grpc", "sqlalchemy", "uvicorn", "numpy"} & set(loaded)
