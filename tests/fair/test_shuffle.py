"""The shuffle is uniform as far as statistics can tell, and the same tests fail on biased ones."""

from collections import Counter
from itertools import pairwise
from math import sqrt

import pytest

from kozyr.fair.shuffle import Dice, shuffle_key

CARDS, SHUFFLES = 36, 6000


def fair(dice, cards):
    return dice.shuffled(range(cards))


def swaps_with_any_card(dice, cards):
    deck = list(range(cards))
    for place in range(cards):
        other = dice.below(cards)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def never_leaves_a_card_alone(dice, cards):
    deck = list(range(cards))
    for place in range(cards - 1, 0, -1):
        other = dice.below(place)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def only_cuts(dice, cards):
    cut = dice.below(cards)
    return (*range(cut, cards), *range(cut))


def decks(shuffle, cards):
    """As matches get them: only one player's seed, or the deal's number, differs."""
    for index in range(SHUFFLES):
        key = shuffle_key(bytes(32), [b"", (index // 3).to_bytes(32)])
        yield shuffle(Dice(key, index % 3), cards)


def looks_uniform(outcomes, kinds):
    """Pearson's statistic is within five standard deviations of its mean, about `kinds`."""
    counts = Counter(outcomes)
    expected = counts.total() / kinds
    statistic = sum(count**2 for count in counts.values()) / expected - counts.total()
    return statistic < kinds + 5 * sqrt(2 * kinds)


def failed_tests(shuffle):
    whole = list(decks(shuffle, CARDS))
    tests = {
        "places": ((each for deck in whole for each in enumerate(deck)), CARDS * CARDS),
        "neighbours": ((each for deck in whole for each in pairwise(deck)), CARDS * (CARDS - 1)),
        "orders": (decks(shuffle, 4), 24),
    }
    return {name for name, test in tests.items() if not looks_uniform(*test)}


def test_every_card_is_as_likely_in_every_place_and_next_to_every_other():
    assert failed_tests(fair) == set()


@pytest.mark.parametrize(
    ("shuffle", "test"),
    [
        (swaps_with_any_card, "places"),
        (never_leaves_a_card_alone, "orders"),
        (only_cuts, "neighbours"),
    ],
)
def test_a_biased_shuffle_fails(shuffle, test):
    assert test in failed_tests(shuffle)


def test_rejection_keeps_low_numbers_from_being_favoured():
    dice, third = Dice(b"key", 0), 2**30
    assert looks_uniform((dice.below(3 * third) // third for _ in range(3000)), 3)
    assert not looks_uniform((dice.below(2**32) % (3 * third) // third for _ in range(3000)), 3)


def test_every_seed_and_its_seat_changes_the_key():
    one, two, three = (bytes([byte] * 32) for byte in (1, 2, 3))
    seeds = [(one, [two, b""]), (three, [two, b""]), (one, [three, b""]), (one, [b"", two])]
    assert len({shuffle_key(*each) for each in seeds}) == len(seeds)
