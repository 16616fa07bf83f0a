"""Giving commands to all the matches that a search finds. It is safe to repeat."""

from collections.abc import AsyncIterator, Awaitable, Callable

from kozyr.core.refusals import UNREADABLE, Reason, Refusal
from kozyr.match.model import CommandEnvelope, Match
from kozyr.runtime.callers import Caller
from kozyr.runtime.matches.commands import still_at
from kozyr.runtime.matches.matches import Matches
from kozyr.runtime.scheduling import costs
from kozyr.store.log.match_list import Search, find
from kozyr.v1 import match_pb2

PAGE = 200

# What is to be done to a match as it stands, if anything.
Choose = Callable[[Match], Awaitable[CommandEnvelope | None]]


async def all_found(matches: Matches, search: Search) -> AsyncIterator[match_pb2.Match]:
    after = None
    while page := await matches.store.read(find, search, PAGE, after):
        for _, summary in page:
            yield match_pb2.Match.FromString(summary)
        after = page[-1][0]


async def sweep(matches: Matches, caller: Caller, ids: AsyncIterator[str], choose: Choose) -> int:
    """Gives the number of held matches that it had to leave alone."""
    held = 0
    async for match_id in ids:
        await matches.scheduler.turn(caller, costs.UNARY_MOVE)
        try:
            match = (await matches.reads.latest(caller, match_id)).match
        except Refusal as refusal:
            if refusal.reason not in UNREADABLE:
                raise
            continue
        match = await settle(matches, caller, match, choose)
        held += matches.interruptions.is_held(match) and await choose(match) is not None
    return held


async def settle(matches: Matches, caller: Caller, match: Match, choose: Choose) -> Match:
    """Gives the match once nothing more is to be done to it, or can be for now."""
    while chosen := await choose(match):
        try:
            await matches.commands.execute(caller, match.terms.match_id, chosen, still_at(match))
        except Refusal as refusal:
            if refusal.reason in (Reason.MATCH_HELD, Reason.UPGRADE_IN_PROGRESS):
                break
            if refusal.reason is not Reason.STALE_MOVE:
                raise
        match = (await matches.reads.latest(caller, match.terms.match_id)).match
    return match
