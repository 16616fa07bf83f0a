"""The life of a report's process."""

import os
import pickle
import sys
from typing import Any

from kozyr.analysis.luck import LuckStudy
from kozyr.analysis.pairs import PairStudy
from kozyr.analysis.process import Logs, Question
from kozyr.core.refusals import Refusal
from kozyr.runtime.matches.rows import replay_rows
from kozyr.runtime.sealing.keys import WrappingKeys
from kozyr.v1.audit_service_pb2 import AnalyzeMatchesRequest

NICENESS = 15  # players and their bots come first


def _receive() -> Any:
    try:
        return pickle.load(sys.stdin.buffer)
    except (EOFError, pickle.UnpicklingError):
        sys.exit(1)  # the node has gone


def main() -> None:
    os.nice(NICENESS)
    question: Question = _receive()
    is_luck = question.topic == AnalyzeMatchesRequest.TOPIC_LUCK
    study, left_out = (LuckStudy if is_luck else PairStudy)(*question.players), 0
    logs: Logs | None
    while (logs := _receive()) is not None:
        for key, rows in logs.items():
            try:
                versions = list(replay_rows(WrappingKeys().open_log(key.hex(), rows)))
            except Refusal:
                versions = []
            if (
                not versions
                or versions[-1].match.terms.settings.scripted
                or versions[-1].match.voided
            ):
                left_out += 1
            elif is_luck or versions[-1].match.table is not None:
                study.add(versions)
    analysis = study.conclusion()
    analysis.matches_left_out = left_out
    sys.stdout.buffer.write(analysis.SerializeToString())


if __name__ == "__main__":
    main()
