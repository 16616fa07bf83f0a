"""P4, judged from the rules of what is seen and the log's raw events, with no code of the server.

A viewer knows the cards that have lain face up in this deal, and those that it was dealt or drew.
Any other card, in any field of an update, is a leak.
"""

from collections import defaultdict
from functools import cache

from kozyr.v1.cards_pb2 import Card

EVERYBODY = None


def leaks(history):
    streams = defaultdict(list)
    for stream in history.streams:
        streams[stream.match_id].append(stream)
    for match_id, log in history.logs.items():
        secrets = Secrets(log)
        for stream in streams[match_id]:
            for raw, update in zip(stream.received, stream.updates, strict=True):
                if log.bears_out(update) and update.version < secrets.over_at:
                    for secret in secrets.given_away(update, raw, stream.viewer):
                        viewer = stream.viewer or "a spectator"
                        yield f"{match_id}: version {update.version} showed {secret} to {viewer}"


class Secrets:
    def __init__(self, log):
        self.over_at = len(log.entries) + (log.result is None)
        self._seats, self._seeds = {}, {}
        self._deal_at = [0]  # by version, counting from 1 once there are cards
        self._learnt = defaultdict(dict)  # by deal and seat: the version that revealed each card
        for version, body in enumerate(log.bodies, start=1):
            deal = self._deal_at[-1]
            for event in body.events:
                if event.HasField("created"):
                    self._seeds["the server"] = event.created.server_seed
                elif event.HasField("joined"):
                    self._seats[event.joined.player_id] = event.joined.seat
                    self._seeds[event.joined.player_id] = event.joined.seed
                deal += event.game.HasField("dealt")
                for seat, cards in _revealed(event.game):
                    for card in cards:
                        self._learnt[deal, seat].setdefault(card, version)
            self._deal_at.append(deal)

    def given_away(self, update, raw, viewer):
        for owner, seed in self._seeds.items():
            if seed and owner != viewer and seed in raw:
                yield f"the seed of {owner}"
        # One update may end a deal and begin the next, and a card of one says nothing of the other.
        version, shown = update.version, defaultdict(set)
        deal = self._deal_at[version - 1]
        for event in update.events:
            deal += event.game.HasField("dealt")
            _gather_cards(event, shown[deal])
        update.ClearField("events")
        _gather_cards(update, shown[self._deal_at[version]])
        for deal, cards in shown.items():
            public, own = self._learnt[deal, EVERYBODY], self._learnt[deal, self._seats.get(viewer)]
            for card in sorted(cards - {Card.CARD_UNSPECIFIED}):
                if min(public.get(card, version + 1), own.get(card, version + 1)) > version:
                    yield Card.Name(card)


def _revealed(event):
    """Who gets to see which cards."""
    if event.HasField("dealt"):
        yield EVERYBODY, [event.dealt.deal.trump]
        yield from enumerate(hand.cards for hand in event.dealt.deal.hands)
    elif event.HasField("durak"):
        durak = event.durak
        yield EVERYBODY, [*durak.attacked.cards, *durak.transferred.cards, durak.beat.card]
        yield durak.drew.seat, durak.drew.cards
    elif event.HasField("kozel"):
        kozel = event.kozel
        yield EVERYBODY, [*kozel.led.cards, *kozel.beat.cards]
        yield EVERYBODY, [card for pile in kozel.deal_scored.piles for card in pile.cards]
        yield from enumerate(drawn.cards for drawn in kozel.drew.cards)


def _gather_cards(message, found):
    """By reflection, so that a field added later is searched too."""
    for field, value in message.ListFields():
        if _holds_cards(field):
            values = value if field.is_repeated else [value]
            if field.enum_type:
                found.update(values)
            else:
                for inner in values:
                    _gather_cards(inner, found)


@cache
def _holds_cards(field):
    if field.message_type:
        return any(map(_holds_cards, field.message_type.fields))
    return field.enum_type is Card.DESCRIPTOR
