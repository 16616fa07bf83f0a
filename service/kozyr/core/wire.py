"""Cards and deals as protobuf messages, for every game's own wire module."""

from collections.abc import Iterable
from typing import Any

from kozyr.core.cards import CARD_BY_NUMBER, NO_TRUMP, Card, Cards, in_order
from kozyr.core.deals import Deal
from kozyr.core.moves import Choice, Cover
from kozyr.core.refusals import Reason, Refusal
from kozyr.core.splicing import nested, part, unsigned
from kozyr.v1 import cards_pb2

_TARGET, _BEATERS = cards_pb2.Cover.TARGET_FIELD_NUMBER, cards_pb2.Cover.CARDS_FIELD_NUMBER


def numbers(cards: Card | Cards) -> Any:
    """Cards are already their enum values; this only says so to the type checker."""
    return cards


def decode_card(number: int) -> Card:
    return decode_cards((number,))[0]


def decode_cards(given: Iterable[int]) -> Cards:
    try:
        return tuple([CARD_BY_NUMBER[number] for number in given])
    except KeyError as error:
        raise Refusal(Reason.MALFORMED_MOVE, "{number} is no card", number=error.args[0]) from None


def encode_cards(cards: Cards) -> cards_pb2.Cards:
    return cards_pb2.Cards(cards=numbers(cards))


def decode_hands(hands: Iterable[cards_pb2.Cards]) -> tuple[Cards, ...]:
    return tuple([in_order(decode_cards(hand.cards)) for hand in hands])


def encode_card_list(field: int, cards: Cards) -> bytes:
    """Every card's number is below 128, and so is its own varint."""
    return nested(field, bytes(cards)) if cards else b""


def encode_choices(field: int, choices: Iterable[Choice]) -> bytes:
    encoded = b""
    for choice in choices:
        encoded += nested(field, _choice(choice))
    return encoded


def choice_message(choice: Choice) -> cards_pb2.Choice:
    cards, least, most = choice
    return cards_pb2.Choice(cards=numbers(cards), min_count=least, max_count=most)


_choice = part(choice_message)


def encode_covers(field: int, covers: Iterable[Cover]) -> bytes:
    encoded = b""
    for target, cards in covers:
        encoded += nested(field, unsigned(_TARGET, target) + encode_card_list(_BEATERS, cards))
    return encoded


def encode_deal(deal: Deal) -> cards_pb2.Deal:
    return cards_pb2.Deal(
        dealer=deal.dealer,
        hands=map(encode_cards, deal.hands),
        stock=numbers(deal.stock),
        trump=numbers(deal.trump),
        leader=deal.leader,
        piles=map(encode_cards, deal.piles),
        scores=deal.scores,
    )


def decode_deal(deal: cards_pb2.Deal) -> Deal:
    leader = deal.leader if deal.HasField("leader") else None
    dealer = deal.dealer
    if leader is not None and deal.hands and not deal.HasField("dealer"):
        dealer = (leader - 1) % len(deal.hands)
    return Deal(
        dealer,
        decode_hands(deal.hands),
        decode_cards(deal.stock),
        decode_card(deal.trump) if deal.trump else NO_TRUMP,
        leader,
        decode_hands(deal.piles),
        tuple(deal.scores),
    )
