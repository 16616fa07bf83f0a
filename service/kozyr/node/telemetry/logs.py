"""Log lines, as text or JSON: one line for each record, and nothing hidden in any (P4).

An exception's message may quote a hand, a seed or a row, so only its type and its place are shown.
"""

import asyncio
import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any

from kozyr.api.admission import Admission, Call
from kozyr.core.text import printable
from kozyr.match.version import MatchVersion
from kozyr.node.server_settings import LogSettings
from kozyr.runtime.matches.matches import Matches

MESSAGE_LIMIT = 2000
CAUSES_LIMIT = 5
CALLERS_DOING = (
    "ExecuteBatchError raised in core",
    "[DecodeError] raised by servicer method [/grpc.",
)

_BUILT_IN = {*logging.makeLogRecord({}).__dict__, "message", "asctime", "color_message"}

logger = logging.getLogger(__name__)


def start_logging(settings: LogSettings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines() if settings.log_format == "json" else TextLines())
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    # Libraries' chatter has queries, URLs and headers in it.
    logging.basicConfig(level=max(level, logging.WARNING), handlers=[handler], force=True)
    logging.getLogger("kozyr").setLevel(level)
    logging.captureWarnings(True)
    logging.getLogger("grpc._cython.cygrpc").addFilter(_is_no_callers_doing)


def _is_no_callers_doing(record: logging.LogRecord) -> bool:
    """gRPC logs an error when a caller leaves just as a message or the status is being sent, and
    when the request of a health check or of reflection does not parse."""
    message = record.getMessage()
    return not any(sign in message for sign in CALLERS_DOING)


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields(record), default=str)


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = _fields(record)
        del fields["logger"]
        words = [fields.pop("time"), fields.pop("level").upper(), fields.pop("message")]
        for name, value in fields.items():
            words.append(f"{name}={json.dumps(value, default=str, ensure_ascii=False)}")
        return printable(" ".join(words))


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": record.getMessage().strip()[:MESSAGE_LIMIT],
    }
    extra = {name: value for name, value in record.__dict__.items() if name not in _BUILT_IN}
    if record.exc_info and record.exc_info[1] is not None:
        extra["error"] = _described(record.exc_info[1])
    return fields | {name: value for name, value in extra.items() if name not in fields}


def _described(error: BaseException | None) -> list[dict[str, Any]]:
    """The error and its causes, each with the places that it passed through, innermost first."""
    causes: list[dict[str, Any]] = []
    while error is not None and len(causes) < CAUSES_LIMIT:
        places = [
            f"{frame.f_globals.get('__name__')}:{line} {frame.f_code.co_name}"
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        codes = {name: code for name in ("sqlstate", "errno") if (code := getattr(error, name, 0))}
        causes.append({"type": type(error).__name__, **codes, "at": places[::-1]})
        error = error.__cause__ or error.__context__
    return causes


def log_stray_error(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """asyncio's own handler would print the arguments of the callback that failed."""
    if "exception" in context:
        logger.error("A task or callback failed", exc_info=context["exception"])
    else:
        logger.error("%s", context["message"])


def log_play(admission: Admission, matches: Matches) -> None:
    """A refusal's sentence may name cards, so only its reason is logged."""

    def called(call: Call) -> None:
        fields = {"method": call.route.name, "outcome": call.outcome, **call.ids}
        logger.debug("Call", extra={**fields, "ms": round(call.seconds * 1000, 1)})

    def committed(version: MatchVersion) -> None:
        fields = {
            "match_id": version.match.terms.match_id,
            "request_id": version.envelope.request_id,
            "version": version.number,
            "command": version.envelope.command.WhichOneof("kind"),
        }
        logger.debug("Entry", extra=fields)

    if logger.isEnabledFor(logging.DEBUG):
        admission.on_call.append(called)
        matches.commands.on_commit.append(committed)
