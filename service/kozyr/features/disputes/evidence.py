"""Exports, entries, receipts and keys."""

from collections.abc import AsyncGenerator
from itertools import islice

from kozyr.api.auth.access import require_readable
from kozyr.api.paging import page_size, page_token, place_in
from kozyr.api.streams.watch import WatchContext
from kozyr.concurrency.keyed_locks import KeyedLocks
from kozyr.fair.signing import head_statement
from kozyr.match.commands.endings import require_over
from kozyr.match.views.summary import sees_labels
from kozyr.record.export import Export
from kozyr.record.writer import record_lines
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.history import History
from kozyr.runtime.matches.loading import OnVersion
from kozyr.runtime.scheduling import costs
from kozyr.store.shared_values import public_keys
from kozyr.v1 import audit_service_pb2 as pb
from kozyr.v1.fairness_pb2 import Receipt, SigningKey

CHUNK_BYTES = 64 * 1024
LINES_IN_A_TURN = 50


class Evidence:
    def __init__(self, context: WatchContext) -> None:
        self._context = context
        self._allowances = context.allowances
        self._matches = context.matches
        self._store = context.matches.store
        self._exporters = KeyedLocks()  # an export is held in memory until it is sent

    async def export_match(
        self, caller: Caller, request: pb.ExportMatchRequest
    ) -> AsyncGenerator[pb.ExportMatchResponse]:
        async with self._exporters[caller.key]:
            text = await self.record(caller, request.match_id)
        for start in range(0, len(text), CHUNK_BYTES):
            yield pb.ExportMatchResponse(chunk=text[start : start + CHUNK_BYTES])

    async def record(self, caller: Caller, match_id: str, counts: bool = True) -> bytes:
        """Unless it `counts` towards the caller's rate, only the scheduler holds them back."""
        export = Export()
        history = await self.readable(caller, match_id, on_load=export.add)
        match = history.latest.match
        require_over(match)
        self._allowances.take_replay(caller, match.version if counts else 0)
        async for version in history.versions(after=len(export), until=match.version):
            export.add(version)
        keys = await self._store.read(public_keys)
        with_labels = sees_labels(caller.actor, match.terms.creator.role)
        lines, text = record_lines(export.record(keys, with_labels)), bytearray()
        while True:
            await history.pay(LINES_IN_A_TURN * costs.EXPORTED_LINE)
            if not (more := "".join(f"{line}\n" for line in islice(lines, LINES_IN_A_TURN))):
                return bytes(text)
            text += more.encode()

    async def list_entries(
        self, caller: Caller, request: pb.ListEntriesRequest
    ) -> pb.ListEntriesResponse:
        size = page_size(request.page_size, default=200, most=1000)
        place = place_in(request, request.page_token, size=4)
        history = await self.readable(caller, request.match_id)
        match = history.latest.match
        require_over(match)
        after = min(int.from_bytes(place or b""), match.version)
        self._allowances.take_replay(caller, min(size, match.version - after))
        response = pb.ListEntriesResponse()
        async for version in history.versions(after, until=after + size):
            response.entries.append(version.entry)
        if response.entries and not sees_labels(caller.actor, match.terms.creator.role):
            response.entries[0].ClearField("annex")
        if after + size < match.version:
            response.next_page_token = page_token(request, (after + size).to_bytes(4))
        return response

    async def get_receipt(
        self, caller: Caller, request: pb.GetReceiptRequest
    ) -> pb.GetReceiptResponse:
        match = (await self.readable(caller, request.match_id)).latest.match
        signer = self._matches.signer
        receipt = Receipt(
            match_id=request.match_id,
            version=match.version,
            hash=match.hash,
            key_id=signer.key_id,
            signature=signer.sign(head_statement(request.match_id, match.version, match.hash)),
        )
        return pb.GetReceiptResponse(receipt=receipt)

    async def list_signing_keys(
        self, caller: Caller, request: pb.ListSigningKeysRequest
    ) -> pb.ListSigningKeysResponse:
        current = self._matches.signer.key_id
        return pb.ListSigningKeysResponse(
            keys=[
                SigningKey(key_id=key_id, public_key=key, current=key_id == current)
                for key_id, key in (await self._store.read(public_keys)).items()
            ]
        )

    async def readable(
        self, caller: Caller, match_id: str, on_load: OnVersion | None = None
    ) -> History:
        history = await self._matches.reads.history(caller, match_id, on_load)
        require_readable(history.latest.match, caller.actor)
        await self._context.require_may_read(history.latest.match, caller.actor)
        return history
