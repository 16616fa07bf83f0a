"""The next deal: from the script while it lasts, and then from the seeds."""

from kozyr.core.cards import NO_TRUMP
from kozyr.core.deals import Deal
from kozyr.fair.shuffle import Dice, shuffle_key
from kozyr.match.model import Match


def next_deal(match: Match) -> Deal:
    terms, game, seats = match.terms, match.terms.game, len(match.chairs)
    index: int = match.table.deal + 1
    shows_trump = game.trumpless_from is None or terms.settings.rules_version < game.trumpless_from
    if index < len(terms.script):
        scripted = terms.script[index]
        scripted = scripted if shows_trump else scripted._replace(trump=NO_TRUMP)
        return scripted.dealt_by(game.next_dealer(match.table)) if index else scripted
    dice = Dice(shuffle_key(terms.server_seed, [chair.seed for chair in match.chairs]), index)
    deck = dice.shuffled(game.deck(terms.options, seats))
    dealer = game.next_dealer(match.table) if index else dice.below(seats)  # G4
    deal = game.deal(deck, seats, dealer, dice.below)
    # Under its earlier rules, a game without trumps turned up the deck's last card all the same.
    return deal._replace(trump=deck[-1]) if shows_trump and not game.has_trumps else deal
