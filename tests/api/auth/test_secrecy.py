"""P4, for all that the service sends. tests/games proves the same of each game's own views."""

import random

import pytest

from kozyr.core.table import Dealt
from kozyr.core.wire import encode_deal
from kozyr.games import GAMES
from kozyr.games.wire import encode_move
from tests.support.calls import details_of, refused


@pytest.fixture
def database_url():
    return None


def masked(update):
    """Without what differs between any two matches, but with its size."""
    for message, names in (
        (update, ["hash"]),
        (update.receipt, ["hash", "signature"]),
        (update.match.commitment, ["seed_hash", "signature"]),
    ):
        for name in names:
            if value := getattr(message, name):
                setattr(message, name, bytes(len(value)))
    update.ClearField("time")
    for name in ("match_id", "create_time", "start_time"):
        update.match.ClearField(name)
    update.receipt.ClearField("match_id")
    return update.SerializeToString(deterministic=True)


def swapped(deal, one, other):
    def swap(cards):
        return tuple({one: other, other: one}.get(card, card) for card in cards)

    return deal._replace(hands=tuple(map(swap, deal.hands)), stock=swap(deal.stock))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", GAMES)
async def test_two_matches_that_differ_in_hidden_cards_look_alike(users, shop, name, seed):
    game, chance = GAMES[name], random.Random(seed)
    options = game.options()
    deck = game.deck(options, 3)
    deal = game.deal(tuple(chance.sample(deck, len(deck))), 3, 0, chance.randrange)
    state, moves = game.begin(game.new_table(options, 3), deal).state, []
    for _ in range(4):
        moves.append(game.timeout_move(state, game.waiting(state)[0]))
        state = game.play(state, moves[-1]).state
    # A plain card that seat 1 keeps throughout changes places with one that stays in the stock.
    plain = [card for card in deck if card.suit != deal.trump.suit]
    kept = next(card for card in plain if card in deal.hands[1] and card in state.hands[1])
    twin = swapped(deal, kept, next(card for card in plain if card in state.stock))
    assert game.redact(Dealt(twin), 1) != game.redact(Dealt(deal), 1)

    async def seen_in(played):
        match_id = (await shop.create(name, max_seats=3, script=[encode_deal(played)])).match_id
        for seat in range(3):
            await users(f"p{seat}").JoinMatch(match_id=match_id, seed=chance.randbytes(32))
        for move in moves:
            await users(f"p{move.seat}").Play(match_id=match_id, move=encode_move(game, move))
        seen = {}
        for viewer in (users("p0"), users("p1"), users("fan"), shop, users("tax", "auditor")):
            stream = viewer.updates(match_id, after_version=0)
            seen[viewer.name] = [masked(await anext(stream)) for _ in range(4 + len(moves))]
        return seen

    first, second = await seen_in(deal), await seen_in(twin)
    assert [viewer for viewer in first if first[viewer] != second[viewer]] == ["p1"]


async def test_a_refusal_is_the_same_wherever_the_card_really_is(table, ann):
    refusals = []
    for card in ("8C", "9C"):  # one is Boris's, and one is out of play
        with refused("CARD_NOT_HELD") as caught:
            await ann.move(table, f"attack {card}")
        refusals.append((caught.value.details()[1:], list(details_of(caught.value)[0].metadata)))
    assert refusals[0] == refusals[1]


async def test_no_seed_is_sent_before_the_end(users, ann, boris, shop):
    match_id = (await shop.create()).match_id
    sent = [
        await user.JoinMatch(match_id=match_id, seed=user.name.encode().ljust(32))
        for user in (ann, boris)
    ]
    for viewer in (ann, shop, users("fan")):
        stream = viewer.updates(match_id, after_version=0)
        sent += [await anext(stream) for _ in range(3)]
        sent += [await viewer.ListMatches(), await viewer.GetMatch(match_id=match_id, version=1)]
    await ann.move(match_id, "resign")

    seeds = (await ann.GetMatch(match_id=match_id)).match.seeds
    everything = b"".join(message.SerializeToString() for message in sent)
    assert [seed in everything for seed in (seeds.server_seed, *seeds.seat_seeds)] == [False] * 3


async def test_a_platforms_labels_never_reach_a_player(users, ann, shop):
    match_id = (await shop.create(labels={"wallet": "w-771"})).match_id
    sent = [await ann.JoinMatch(match_id=match_id), await anext(ann.updates(match_id))]
    await shop.AbortMatch(match_id=match_id)
    sent += [await ann.ListMatches(), await ann.ListEntries(match_id=match_id)]
    sent.append(await shop.GetMatch(match_id=match_id, player_id="ann"))

    assert not any(b"w-771" in message.SerializeToString() for message in sent)
    assert "w-771" not in await ann.export(match_id)
    assert not (await ann.ListMatches(labels={"wallet": "w-771"})).matches
    assert "w-771" in await users("tax", "auditor").export(match_id)
