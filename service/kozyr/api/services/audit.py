"""The Audit service."""

import asyncio
from collections.abc import AsyncGenerator

from kozyr.api.auth.access import require_readable
from kozyr.api.auth.tokens import Caller
from kozyr.api.limits import Allowances
from kozyr.api.services.paging import page_size, page_token, place_in
from kozyr.fair.signing import head_statement
from kozyr.match.commands.endings import require_over
from kozyr.match.model import Match
from kozyr.match.views.summary import sees_labels
from kozyr.record.export import export_record
from kozyr.runtime.matches.history import versions
from kozyr.runtime.matches.matches import Matches
from kozyr.store.shared_values import public_keys
from kozyr.v1 import audit_service_pb2 as pb
from kozyr.v1.fairness_pb2 import Receipt, SigningKey
from kozyr.v1.log_pb2 import Entry

CHUNK_BYTES = 64 * 1024


class Audit:
    def __init__(self, matches: Matches, allowances: Allowances) -> None:
        self._allowances = allowances
        self._matches = matches
        self._store = matches.store
        self._exporting = asyncio.Semaphore(1)  # more threads would only crowd out the event loop

    async def export_match(
        self, caller: Caller, request: pb.ExportMatchRequest
    ) -> AsyncGenerator[pb.ExportMatchResponse]:
        match = await self._readable(caller, request.match_id)
        require_over(match)
        async with self._exporting:
            entries = await self._entries(caller, match, after=0, until=match.version)
            keys = await self._store.read(public_keys)
            record = (await asyncio.to_thread(export_record, entries, keys)).encode()
        for start in range(0, len(record), CHUNK_BYTES):
            yield pb.ExportMatchResponse(chunk=record[start : start + CHUNK_BYTES])

    async def list_entries(
        self, caller: Caller, request: pb.ListEntriesRequest
    ) -> pb.ListEntriesResponse:
        size = page_size(request.page_size, default=200, most=1000)
        place = place_in(request, request.page_token, size=4)
        match = await self._readable(caller, request.match_id)
        require_over(match)
        after = min(int.from_bytes(place or b""), match.version)
        entries = await self._entries(caller, match, after, min(after + size, match.version))
        response = pb.ListEntriesResponse(entries=entries)
        if after + size < match.version:
            response.next_page_token = page_token(request, (after + size).to_bytes(4))
        return response

    async def get_receipt(
        self, caller: Caller, request: pb.GetReceiptRequest
    ) -> pb.GetReceiptResponse:
        match, signer = await self._readable(caller, request.match_id), self._matches.signer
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

    async def _readable(self, caller: Caller, match_id: str) -> Match:
        match = (await self._matches.latest(caller.tenant, match_id)).match
        if match.over:
            self._allowances.take_replay(caller.tenant, caller.actor, match.version)
        require_readable(match, caller.actor)
        return match

    async def _entries(self, caller: Caller, match: Match, after: int, until: int) -> list[Entry]:
        history = versions(self._store, match.terms.match_id, until=until)
        entries = [version.entry async for version in history if version.number > after]
        if entries and not sees_labels(caller.actor, match.terms.creator.role):
            entries[0].ClearField("annex")
        return entries
