"""The hosts to which the operator allows webhooks."""

import re

from kozyr.api.outbound import place_of
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.text import excerpt, quoted
from kozyr.match.fields import check_text, invalid

URL_BYTES = 2048

_ENTRY = re.compile(r"(?P<host>[\w.-]+|\[[0-9a-fA-F:.]+\])(?P<port>:[0-9]+)?")


class WebhookHosts:
    def __init__(self, listed: str) -> None:
        """Each is HOST, for any port, or HOST:PORT. A ValueError names one that is neither."""
        self._allowed: set[tuple[str, int | None]] = set()
        for entry in listed.replace(",", " ").split():
            parts = _ENTRY.fullmatch(entry)
            try:
                host, port = place_of(f"http://{entry}" if parts else "")
            except ValueError:
                raise ValueError(f"{quoted(entry)} is not HOST or HOST:PORT") from None
            self._allowed.add((host, port if parts and parts["port"] else None))

    def __bool__(self) -> bool:
        return bool(self._allowed)

    def check(self, url: str) -> None:
        check_text("url", url, URL_BYTES, required=True)
        try:
            host, port = place_of(url)
        except ValueError as problem:
            raise invalid("url", str(problem)) from None
        if not {(host, port), (host, None)} & self._allowed:
            sentence = 'The operator has not allowed webhooks to "{host}" (see --webhook-hosts)'
            raise Refusal(Reason.WEBHOOK_HOST_NOT_ALLOWED, sentence, host=excerpt(f"{host}:{port}"))
