"""Likely places for the cards that a seat has not seen."""

from typing import NamedTuple

from kozyr.core.sight import Randomness, Sight
from kozyr.games.kozel.bot.masks import Mask, bits, cheapest, cheapest_beat, longest_suit, mask
from kozyr.games.kozel.bot.memory import Step, recall
from kozyr.games.kozel.dealing import deck
from kozyr.games.kozel.model import HAND_SIZE

SWAPS = 3  # tries to make a hand fit a move; a player may always have done something odd


class World(NamedTuple):
    hands: list[Mask]
    stock: list[Mask]  # its top card last
    piles: list[Mask]
    face_down: Mask  # in the trick


class Worlds:
    """Deals the unseen cards anew, and takes the other seats through their moves with them."""

    def __init__(self, sight: Sight) -> None:
        view, bit_of = sight.view, bits(sight.view.trump, sight.options.shokha)
        self._sight = sight
        self._memory = recall(sight)
        self._hand = mask(view.hand, view.trump, sight.options.shokha)
        self._unseen = [bit_of[card] for card in self._memory.unseen]
        self._trump_card = bit_of.get(view.trump, 0)
        self._trump_places = self._places_of_the_trump_card()

    def imagine(self, random: Randomness) -> World:
        view, cards = self._sight.view, self._shuffled(random)
        hands = [_drawn(cards, count) for count in self._memory.dealt]
        piles, face_down = list(self._memory.piles), 0
        hands[self._sight.seat] = self._hand
        for step in self._memory.steps:
            if step.drew:
                hands[step.seat] |= _drawn(cards, step.drew)
                continue
            hand = self._fitted(hands[step.seat], step, cards, random)
            discard = cheapest(hand, step.discarded)
            hands[step.seat] = hand ^ discard
            if step.pile is None:
                face_down |= discard
            else:
                piles[step.pile] |= discard
        for side, size in enumerate(view.detail.pile_sizes):  # what a position began with
            piles[side] |= _drawn(cards, size - piles[side].bit_count())
        return World(hands, cards[: view.stock_size], piles, face_down)

    def _fitted(self, hand: Mask, step: Step, spare: list[Mask], random: Randomness) -> Mask:
        """Swaps away cards that the seat would have played in this move, had it held them."""
        for _ in range(SWAPS if spare else 0):
            if step.against:
                odd = hand & cheapest_beat(hand | step.shown, step.against)
            else:
                odd = hand & longest_suit(hand | step.shown) if step.shown else 0
            if not odd:
                break
            card = cheapest(odd ^ cheapest(odd, random.randrange(0, odd.bit_count())), 1)
            place = random.randrange(0, len(spare))
            if self._trump_card not in (card, spare[place]):
                hand ^= card | spare[place]
                spare[place] = card
        return hand

    def _shuffled(self, random: Randomness) -> list[Mask]:
        cards, places = self._unseen.copy(), self._trump_places
        random.shuffle(cards)
        if places:
            now, due = cards.index(self._trump_card), random.randrange(places.start, places.stop)
            cards[now], cards[due] = cards[due], cards[now]
        return cards

    def _places_of_the_trump_card(self) -> range:
        """K2: where it can be among the unseen cards, which begin with the hands as dealt."""
        sight, dealt = self._sight, self._memory.dealt
        deal = sight.events[0].deal
        if deal.trump not in self._memory.unseen or deal.leader is not None:
            return range(0)
        if len(deck(sight.options, len(dealt))) > HAND_SIZE * len(dealt):
            return range(sum(dealt), len(self._unseen))
        return range(sum(dealt[: deal.dealer]), sum(dealt[: deal.dealer + 1]))


def _drawn(cards: list[Mask], count: int) -> Mask:
    drawn = sum(cards[:count])
    del cards[:count]
    return drawn
