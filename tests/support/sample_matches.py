"""A match of each kind that can be exported, and the ways in which a server could cheat."""

from functools import partial

from kozyr.core.deals import Deal
from kozyr.fair.shuffle import seed_hash
from kozyr.fair.signing import commitment_statement
from kozyr.games.durak import DURAK
from kozyr.match.model import CLOCK, PLAYER, Actor
from kozyr.record.reader import parse_record
from kozyr.v1.log_pb2 import Command
from kozyr.v1.settings_pb2 import BOT_LEVEL_EASY, Clock, SeatPlan
from tests.support import signed_matches
from tests.support.log_builder import (
    OTHER_SIGNER,
    PLATFORM_ACTOR,
    PUBLIC_KEYS,
    SIGNER,
    LogBuilder,
    export_record,
    forge,
)
from tests.support.tabletop import durak

POSITION = """
game = "kozel"
players = ["ann", "boris"]
[[deals]]
leader = 1
hands = ["AH 7C", "KH 9C"]
trump = "6S"
piles = ["TC TD", "6D 7D"]
scores = [2, 0]
"""


def short_durak(seed=0, **terms):
    return LogBuilder(seed=seed, **terms).fill().play(6).move("1 resign")


def _timed(on_timeout):
    return Clock(move_time={"seconds": 30}, bank={"seconds": 5}, on_timeout=on_timeout)


def _closed_up():
    builder = LogBuilder("durak", 4, seed=5, min_seats=2).join("ann").join("boris")
    builder.join("clara", seeded=False).send(PLATFORM_ACTOR, leave=Command.Leave(player_id="ann"))
    return (
        builder.send(PLATFORM_ACTOR, start=Command.Start())
        .play(2, by_platform=True)
        .move("0 resign")
    )


def _with_bot_and_clock():
    plans = [SeatPlan(), SeatPlan(bot=BOT_LEVEL_EASY)]
    builder = LogBuilder("kozel", seed=6, plans=plans, clock=_timed(Clock.ON_TIMEOUT_BOT)).fill()
    builder.send(CLOCK, extend=Command.Extend())
    while not builder.match.chairs[0].stand_in:
        builder.run_out_of_time() if builder.match.waiting_on == (0,) else builder.play(1)
    return builder.play(3).abort()


def _reclaimed_and_ejected():
    builder = LogBuilder("durak", 3, seed=13, clock=_timed(Clock.ON_TIMEOUT_BOT)).fill()
    while not builder.match.chairs[0].stand_in:
        builder.run_out_of_time() if builder.match.waiting_on[0] == 0 else builder.play(1)
    first, second, _ = (chair.player for chair in builder.match.chairs)
    builder.send(PLATFORM_ACTOR, reclaim=Command.Reclaim(player_id=first))
    eject = partial(Command.Eject, reason="Abuse")
    builder.send(PLATFORM_ACTOR, eject=eject(player_id=second, play_on=True)).play(2)
    return builder.send(PLATFORM_ACTOR, eject=eject(player_id=first))


def _declined_and_closed():
    plans, ann = [SeatPlan(player_id="dima")], Actor(PLAYER, "ann")
    builder = LogBuilder("durak", 3, seed=14, plans=plans, creator=ann).join("ann").join("boris")
    for player in ("dima", "ann", "boris"):
        builder.send(Actor(PLAYER, player), leave=Command.Leave(player_id=player))
    return builder


def _position():
    script = [parse_record(POSITION).deals[0].deal]
    return LogBuilder("kozel", seed=7, script=script).fill().play(6).move("0 resign")


def _later_deals():
    """A position, a scripted deal that the rules give to another dealer, and a shuffled one."""
    rules = {"deck": 24, "teams": True, "deals": 3}
    table = durak(["QC", "", "", "JC"], trump="9S", **rules).state
    position = Deal(3, table.hands, (), table.trump, leader=0)
    second = DURAK.deal(DURAK.deck(table.options, 4), 4, 0, None)
    builder = LogBuilder("durak", 4, seed=12, rules=rules, script=[position, second]).fill()
    builder.move("0 attack QC").move("3 take")
    while builder.match.table.deal < 2:
        builder.play(1)
    return builder.abort()


def _keys_rotated():
    builder = LogBuilder(seed=8, labels={"table": "7", "стол": 'a "b"'}).fill().play(2)
    builder.signer = OTHER_SIGNER
    return builder.move("0 resign").send(
        PLATFORM_ACTOR, void_result=Command.Void(reason="Collusion")
    )


HONEST = {
    "durak": lambda: LogBuilder(seed=1, rules={"deck": 24, "deals": 2}).fill().play(),
    "durak-no-stock": lambda: LogBuilder("durak", 6, seed=2).fill().play(3).abort(),
    "kozel": lambda: LogBuilder("kozel", seed=3, rules={"penalty_limit": 5}).fill().play(),
    "kozel-five-seats": lambda: LogBuilder("kozel", 5, seed=4).fill().play(5).move("2 resign"),
    "kozel-no-stock": lambda: LogBuilder("kozel", 8, rules={"teams": True}).fill().move("3 resign"),
    "seats-closed-up": _closed_up,
    "bot-and-clock": _with_bot_and_clock,
    "forfeit": lambda: LogBuilder(clock=_timed(Clock.ON_TIMEOUT_FORFEIT)).fill().run_out_of_time(),
    "quitter": lambda: (
        LogBuilder(seed=9, play_on=True).fill().move("0 resign").play(4).move("1 resign")
    ),
    "scripted": _position,
    "later-deals": _later_deals,
    "keys-rotated": _keys_rotated,
    "never-started": lambda: LogBuilder("durak", 3, seed=10).join("ann").run_out_of_time(),
    "reclaimed-and-ejected": _reclaimed_and_ejected,
    "declined-and-closed": _declined_and_closed,
    "nobody-came": lambda: LogBuilder("kozel", seed=11).abort(),
    **signed_matches.HONEST,
}


def _forged(edit, game=None):
    builder = LogBuilder(game).fill().move("0 resign") if game else short_durak()
    return export_record(forge(builder.entries, edit), PUBLIC_KEYS)


def _first_deal(bodies):
    return bodies[2].events[2].game.dealt.deal


def _swap_two_cards_of_the_stock(bodies):
    stock = _first_deal(bodies).stock
    stock[10], stock[11] = stock[11], stock[10]


def _show_another_trump(bodies):
    deal = _first_deal(bodies)
    deal.trump = next(card for card in deal.stock if 0 < abs(card - deal.trump) < 4)


def _stack_the_deck(bodies):
    """The cards were dealt from another seed than the one that is committed to and shown."""
    created = bodies[0].events[0].created
    created.server_seed = bytes(32)
    promise = created.commitment
    promise.seed_hash = seed_hash(created.server_seed)
    statement = commitment_statement(created.match_id, promise.seed_hash, promise.settings)
    promise.signature = SIGNER.sign(statement)


def _swap_the_seed(bodies):
    bodies[0].events[0].created.server_seed = bytes(32)


def _ignore_a_seed(bodies):
    bodies[1].command.join.seed = bodies[1].events[0].joined.seed = bytes(32)


def _hide_a_script(bodies):
    deal = _first_deal(bodies)
    bodies[0].events[0].created.script.append(deal)
    bodies[0].command.create.script.append(deal)


def _give_the_win_away(bodies):
    bodies[-1].events[-1].ended.seat_places.reverse()


def _accept_a_move_from_the_future(bodies):
    bodies[6].command.play.seen_version = 99


# Each is chained and signed correctly. With it: the check that catches it, and at which entry.
DISHONEST = {
    "stacked-deck": (lambda: _forged(_stack_the_deck), "deals", 3),
    "swapped-stock": (lambda: _forged(_swap_two_cards_of_the_stock, "durak"), "deals", 3),
    "other-cut": (lambda: _forged(_show_another_trump, "kozel"), "deals", 3),
    "swapped-seed": (lambda: _forged(_swap_the_seed), "seed", 1),
    "ignored-seed": (lambda: _forged(_ignore_a_seed), "deals", 3),
    "hidden-script": (lambda: _forged(_hide_a_script), "moves", 1),
    "false-result": (lambda: _forged(_give_the_win_away), "moves", 10),
    "refusable-move": (lambda: _forged(_accept_a_move_from_the_future), "moves", 7),
    **signed_matches.DISHONEST,
}
