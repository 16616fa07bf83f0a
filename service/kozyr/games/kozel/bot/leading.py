"""Who takes the lead in a playout, and with which cards."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from kozyr.core.cards import Card, Cards
from kozyr.games.kozel.bot.heuristics import longest_lead
from kozyr.games.kozel.bot.masks import SHOKHA_BIT, TRUMPS, Mask, bits, longest_suit, mask
from kozyr.games.kozel.dealing import FULL_DECK
from kozyr.games.kozel.flow import hammer_weight
from kozyr.games.kozel.model import HAND_SIZE, SHOKHA, Options, rules_version_for
from kozyr.games.kozel.rules import leads

REMEMBERED_HANDS = 20_000


class Leading(NamedTuple):
    hammer_weight: Callable[[Mask], int]
    lead: Callable[[Mask], Mask]
    no_card: Mask  # the one bit that no card has


_CLASSIC = Leading(lambda hand: (hand & TRUMPS).bit_count() == HAND_SIZE, longest_suit, SHOKHA_BIT)


@lru_cache(maxsize=16)
def leading_for(trump: Card, options: Options) -> Leading:
    """House rules go by the rules themselves, and remember the answer for each hand."""
    if rules_version_for(options) == 1:
        return _CLASSIC
    shokha = options.shokha
    bit_of = bits(trump, shokha)

    def cards_of(hand: Mask) -> Cards:
        return tuple([card for card in FULL_DECK if bit_of[card] & hand])

    @lru_cache(REMEMBERED_HANDS)
    def weight(hand: Mask) -> int:
        return hammer_weight(cards_of(hand), trump, options)

    @lru_cache(REMEMBERED_HANDS)
    def lead(hand: Mask) -> Mask:
        return mask(longest_lead(leads(cards_of(hand), options), trump, shokha), trump, shokha)

    return Leading(weight, lead, bits(trump)[SHOKHA] if shokha else SHOKHA_BIT)
