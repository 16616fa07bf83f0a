"""Kozel. Comments cite the rules by their numbers in docs/reference/rules.md."""

from kozyr.core.cards import ACE, KING
from kozyr.core.game import Game
from kozyr.games.kozel import bot, dealing, flow, fold, model, notation, rules, sparing, view, wire

KOZEL: Game[model.Options, model.State, model.Event, rules.Legal] = Game(
    name="kozel",
    rules_version=2,
    rules_version_for=model.rules_version_for,
    options=model.Options,
    option_values=model.OPTION_VALUES,
    house_rules=tuple(model.HOUSE_RULES),
    presets=model.PRESETS,
    seat_counts=dealing.seat_counts,
    new_table=fold.new_table,
    deck=dealing.deck,
    deal=dealing.deal,
    check_deal=dealing.check_deal,
    next_dealer=dealing.next_dealer,
    verbs=rules.VERBS,
    decide=rules.decide,
    consequence=flow.consequence,
    evolve=fold.evolve,
    legal=rules.legal,
    moves=rules.moves,
    waiting=flow.waiting,
    timeout_move=rules.timeout_move,
    round_ends=(model.TrickWon,),
    deal_end=model.DealScored,
    points=flow.points,
    outcome=flow.outcome,
    view=view.view,
    redact=view.redact,
    wire=wire.WIRE,
    notation=notation.NOTATION,
    bot=bot.BOT,
    high_ranks=(KING, 10, ACE),
    chance_to_spare=sparing.chance_to_spare,
)
