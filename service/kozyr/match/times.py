"""Milliseconds, to and from protobuf's times."""

from google.protobuf.duration_pb2 import Duration
from google.protobuf.timestamp_pb2 import Timestamp

SECOND = 1000
HOUR = 3600 * SECOND
DAY = 24 * HOUR
YEAR_9000 = 221_845_392_000_000  # later times could not be written down


def milliseconds(time: Duration | Timestamp) -> int:
    return time.seconds * SECOND + time.nanos // 1_000_000


def duration(time: int) -> Duration:
    return Duration(seconds=time // SECOND, nanos=time % SECOND * 1_000_000)


def timestamp(time: int) -> Timestamp:
    return Timestamp(seconds=time // SECOND, nanos=time % SECOND * 1_000_000)
