"""The next deal: from the script while it lasts, and then from the seeds."""

from kozyr.core.deals import Deal
from kozyr.fair.shuffle import Dice, shuffle_key
from kozyr.match.model import Match


def next_deal(match: Match) -> Deal:
    terms, game, seats = match.terms, match.terms.game, len(match.chairs)
    index: int = match.table.deal + 1
    if index < len(terms.script):
        scripted = terms.script[index]
        return scripted.dealt_by(game.next_dealer(match.table)) if index else scripted
    dice = Dice(shuffle_key(terms.server_seed, [chair.seed for chair in match.chairs]), index)
    deck = dice.shuffled(game.deck(terms.options, seats))
    dealer = game.next_dealer(match.table) if index else dice.below(seats)  # G4
    return game.deal(deck, seats, dealer, dice.below)
