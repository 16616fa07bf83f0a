"""A second reader of the log's rows, with none of the server's code."""

import hmac
from hashlib import sha256

from kozyr.v1.log_pb2 import Entry, EntryBody


def whole_entries(match_id, rows):
    first = EntryBody.FromString(rows[0][1])
    creator = EntryBody(actor=first.actor).SerializeToString()
    seed, seats = first.events[0].created.server_seed, _Seats(first.command.create.settings)
    head = sha256(b"kozyr/v1/chain\0" + match_id).digest()
    for version, body, hash_prefix, key_id, signature, annex in rows:
        while body[0] < 8:
            index, at, rest = body[0], body[1], body[2:]
            body = rest[:at] + (seats.ids[index - 1].encode() if index else creator) + rest[at:]
        salt = hmac.digest(seed, b"kozyr/v1/salt\0" + version.to_bytes(4), "sha256")
        head = sha256(head + salt + body).digest()
        assert hash_prefix == head[:4], f"{match_id.hex()} is off its chain at version {version}"
        for event in EntryBody.FromString(body).events:
            seats.follow(event)
        yield Entry(
            version=version, body=body, hash=head, key_id=key_id, signature=signature, annex=annex
        )


class _Seats:
    def __init__(self, settings):
        kept = [plan.player_id for plan in settings.seats]
        self._kept = kept + [""] * (settings.max_seats - len(kept))
        self._taken = set()
        self.ids = list(self._kept)

    def follow(self, event):
        if event.HasField("joined"):
            self.ids[event.joined.seat] = event.joined.player_id
            self._taken.add(event.joined.seat)
        elif event.HasField("left"):
            seat = event.left.seat
            self.ids[seat] = self._kept[seat] = "" if event.left.removed else self._kept[seat]
            self._taken.discard(seat)
        elif event.HasField("started"):
            self.ids = [self.ids[seat] for seat in sorted(self._taken)]
