"""The code of the guide to stakes pays as the guide says, however a match ends."""

import sqlite3
from contextlib import closing

import pytest

from kozyr.client import Client, is_over, legal_moves
from tests.docs.examples import ROOT, code_of
from tests.support.calls import move, position
from tests.support.servers import token

guide = code_of(ROOT / "docs/guides/stakes.md")
PLAYERS = "ann", "boris", "vera"


class Shop:
    def __init__(self, platform, database):
        self.platform, self.database = platform, database
        guide.create_ledger(database)

    def open(self, players=PLAYERS):
        return guide.open_table(self.platform, self.database, "order-1", players, 10)

    def scripted(self, *hands, **rules):
        """Like the guide's table, with cards that force the result."""
        players = (*PLAYERS, "gleb")[: len(hands)]
        settings = {
            "rules": {"durak": rules},
            "seats": [{"player_id": player} for player in players],
            "play_on": True,
            "public_labels": {"stake": "10"},
        }
        match_id = self.platform.create(settings, script=[position(*hands)]).match_id
        guide.record(self.database, match_id, "stake", dict.fromkeys(players, -10))
        return self.seat(match_id, players)

    def seat(self, match_id, players):
        return [self.platform.join(match_id, player_id=player) for player in players]

    def balances(self):
        """After the whole feed has been settled, and then once more."""
        for _ in range(2):
            for event in self.platform.feed.subscribe(stop_at_end=True):
                guide.settle(self.database, event, "shop")
        return dict(self.database.execute("SELECT player, sum(amount) FROM ledger GROUP BY player"))


@pytest.fixture
def tenant(tmp_path):
    return tmp_path.name


@pytest.fixture
def shop(server, tenant):
    with (
        Client(server.address, token(server.data_dir, "shop", "platform", tenant)) as platform,
        closing(sqlite3.connect(":memory:")) as database,
    ):
        yield Shop(platform, database)


def play_out(*tables):
    while not is_over(tables[0].look()):
        for table in tables:
            if table.is_turn(update := table.look()):
                table.try_play(legal_moves(update.legal)[0])
    return tables[0].match.result


def test_the_winner_is_paid_once_and_a_void_undoes_that(shop):
    match_id = shop.open(PLAYERS[:2])
    assert shop.open(PLAYERS[:2]) == match_id
    for table in shop.seat(match_id, PLAYERS[:2]):
        table.resign()  # a bot plays on for Ann, so it is Boris who ends the match
    assert shop.balances() == {"ann": -10, "boris": 10}

    shop.platform.matches.void_match(match_id=match_id, reason="collusion")
    assert shop.balances() == {"ann": 0, "boris": 0}


def test_with_play_on_both_the_quitter_and_the_fool_have_lost(shop):
    ann, boris, vera = shop.scripted("7C", "8C", "9D TD")
    boris.resign()
    result = play_out(ann, vera)
    assert [(side.lost, side.place) for side in result.sides] == [(False, 1), (True, 3), (True, 2)]
    assert shop.balances() == {"ann": 20, "boris": -10, "vera": -10}


def test_the_only_player_who_stayed_does_not_lose(shop):
    ann, boris = shop.scripted("7C 9D", "8C")
    boris.resign()
    ann.play(move("attack 7C"))
    play_out(ann)
    assert shop.balances() == {"ann": 10, "boris": -10}


def test_one_who_quits_a_team_that_wins_gets_nothing(shop):
    ann, boris, vera, gleb = shop.scripted("AC", "6D 7D 8D", "AD", "7H 8H 9H", teams=True)
    vera.resign()
    assert not play_out(ann, boris, gleb).sides[0].lost
    assert shop.balances() == {"ann": 30, "boris": -10, "vera": -10, "gleb": -10}


def test_a_draw_and_an_abort_return_the_stakes(shop):
    assert not any(side.lost for side in play_out(*shop.scripted("7C", "8C")).sides)
    shop.platform.matches.abort_match(match_id=shop.open())
    assert shop.balances() == dict.fromkeys(PLAYERS, 0)


def test_a_players_own_match_with_a_stake_label_pays_nothing(shop, server, tenant):
    with Client(server.address, token(server.data_dir, "shop", "player", tenant)) as impostor:
        settings = {"seats": [{"player_id": "shop"}], "public_labels": {"stake": "1000"}}
        match = impostor.create({"rules": {"durak": {}}, **settings})
        impostor.matches.abort_match(match_id=match.match_id)
    assert shop.balances() == {}
