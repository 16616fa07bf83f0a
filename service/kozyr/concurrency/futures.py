"""Answering somebody who may have stopped waiting."""

import asyncio
from typing import TypeVar

T = TypeVar("T")


def resolve(answer: asyncio.Future[T], result: T | Exception) -> None:
    if answer.cancelled():
        return
    if isinstance(result, Exception):
        answer.set_exception(result)
    else:
        answer.set_result(result)
