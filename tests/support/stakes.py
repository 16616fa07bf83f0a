"""What the tests of entries share."""

import itertools

from kozyr.match.times import SECOND, timestamp
from kozyr.match.views.pseudonyms import PSEUDONYM
from kozyr.v1.granted_entry_pb2 import GrantedEntry
from tests.support.platform_calls import feed_of

# Bare calls can join these. tests/features/entries/test_signed_stakes.py has the default.
STAKE = {"entry_required": True, "signed_play": False, "public_labels": {"stake": "100"}}
GOLD = STAKE | {"rules": {"durak": {}}}
ENDED = GrantedEntry.STATE_USED, GrantedEntry.STATE_RELEASED


class Cashier:
    """A platform that grants entries. Its holds are called ann-1, boris-2 and so on."""

    def __init__(self, platform, clock):
        self.platform, self.clock, self.numbers = platform, clock, itertools.count(1)

    def in_seconds(self, seconds):
        return timestamp(self.clock.now() + seconds * SECOND)

    async def grant(self, player, seconds=300, **place):
        hold, expiry = f"{player}-{next(self.numbers)}", self.in_seconds(seconds)
        await self.platform.GrantEntry(hold_id=hold, player_id=player, expire_time=expiry, **place)
        return hold

    async def table(self, *players, **settings):
        seats = [{"player_id": player} for player in players]
        return (await self.platform.create(seats=seats, **STAKE | settings)).match_id

    async def seat(self, player, match_id):
        hold = await self.grant(player.name, match_id=match_id)
        await player.JoinMatch(match_id=match_id)
        return hold

    async def fates(self, *holds):
        """As the listing gives them. The feed must have told each end, once."""
        listed = (await self.platform.ListGrantedEntries(hold_ids=holds)).entries
        events = await feed_of(self.platform)
        for entry in listed:
            told = [e.entry for e in events if e.entry.hold_id == entry.hold_id]
            ends = [each for each in told if each.state != GrantedEntry.STATE_OPEN]
            assert_told_once(entry, ends)
        return [fate_of(entry) for entry in listed]


def assert_told_once(listed, ends):
    """Only the feed keeps an erased player's id."""
    (expected := GrantedEntry()).CopyFrom(listed)
    if ends and listed.player_id.startswith(PSEUDONYM):
        expected.player_id = ends[0].player_id
    assert ends == [expected] * (listed.state in ENDED)


def fate_of(entry):
    if entry.state == GrantedEntry.STATE_RELEASED:
        name = GrantedEntry.ReleaseCause.Name(entry.release_cause)
        return name.removeprefix("RELEASE_CAUSE_").lower()
    return GrantedEntry.State.Name(entry.state).removeprefix("STATE_").lower()
