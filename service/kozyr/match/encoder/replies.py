"""What a stream carries, around messages that are already serialised."""

from collections.abc import Iterable

from kozyr.core.splicing import field_numbers, nested, unsigned
from kozyr.v1 import match_pb2
from kozyr.v1 import match_service_pb2 as pb

# A tag, a field of `SessionReply` (or `signed_in`), and that field's message, serialised.
Reply = tuple[int, str, bytes]

_WATCH_FIELDS, _REPLY_FIELDS = field_numbers(pb.WatchResponse), field_numbers(pb.SessionReply)
_REPLIES, _TAG = pb.SessionResponse.REPLIES_FIELD_NUMBER, pb.SessionReply.TAG_FIELD_NUMBER


def encode_watch_response(reply: Reply) -> bytes:
    _, kind, message = reply
    return nested(_WATCH_FIELDS[kind], message)


def encode_session_response(replies: Iterable[Reply]) -> bytes:
    return b"".join(
        [
            nested(_REPLIES, unsigned(_TAG, tag) + nested(_REPLY_FIELDS[kind], message))
            if kind != "signed_in"
            else nested(pb.SessionResponse.SIGNED_IN_FIELD_NUMBER, message)
            for tag, kind, message in replies
        ]
    )


def with_match(update: bytes, match: match_pb2.Match) -> bytes:
    return update + match_pb2.Update(match=match).SerializeToString()
