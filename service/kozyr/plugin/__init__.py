"""All that a game of your own imports. The guide is docs/guides/own-games.md."""

from kozyr.core.cards import ACE, JACK, KING, NO_TRUMP, QUEEN, Card, Cards, deck_from
from kozyr.core.moves import Choice
from kozyr.core.plain import Event
from kozyr.plugin.checks import GameFault, check_rules
from kozyr.plugin.game import make_game
from kozyr.plugin.rules import Rules
from kozyr.plugin.table import Options, Table
from kozyr.plugin.unseen import Seen, deal_at_random

__all__ = [
    "ACE",
    "JACK",
    "KING",
    "NO_TRUMP",
    "QUEEN",
    "Card",
    "Cards",
    "Choice",
    "Event",
    "GameFault",
    "Options",
    "Rules",
    "Seen",
    "Table",
    "check_rules",
    "deal_at_random",
    "deck_from",
    "make_game",
]
