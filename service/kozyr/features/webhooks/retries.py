"""When to try again after a delivery has failed."""

from datetime import UTC
from email.utils import parsedate_to_datetime
from http import HTTPStatus

from kozyr.api.outbound import Answer
from kozyr.features.webhooks.tables import PAUSED
from kozyr.match.times import HOUR, SECOND

FIRST_BACKOFF, LONGEST_BACKOFF = SECOND, 600 * SECOND
LONGEST_RETRY_AFTER = HOUR


def backoff(failures: int) -> int:
    return min(FIRST_BACKOFF << min(failures - 1, 20), LONGEST_BACKOFF)


def next_attempt(failures: int, answer: Answer | None, now: int) -> int:
    if answer is not None and answer.status == HTTPStatus.GONE:
        return PAUSED
    asked = _wait_asked(answer.retry_after, now) if answer is not None else 0
    return now + max(backoff(failures), min(asked, LONGEST_RETRY_AFTER))


def _wait_asked(retry_after: str, now: int) -> int:
    """The header is a number of seconds or a date."""
    try:
        if retry_after.isdecimal():
            return int(retry_after) * SECOND
        date = parsedate_to_datetime(retry_after)
        return round(date.replace(tzinfo=date.tzinfo or UTC).timestamp() * SECOND) - now
    except (ValueError, OverflowError):
        return 0
