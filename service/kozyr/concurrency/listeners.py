"""Telling others that something has happened, whatever they then do."""

import logging
from collections.abc import Callable
from typing import Generic, ParamSpec

P = ParamSpec("P")

logger = logging.getLogger(__name__)


class Listeners(list[Callable[P, object]], Generic[P]):
    """One that fails is logged. It stops neither the others nor whoever tells them."""

    def tell(self, *news: P.args, **named: P.kwargs) -> None:
        for listener in self:
            try:
                listener(*news, **named)
            except Exception:
                logger.exception("A listener failed")
