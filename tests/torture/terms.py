"""The kinds of table: which game, which clock, and who stays to the end."""

from enum import Enum, auto
from typing import NamedTuple

from kozyr.v1.durak_pb2 import DurakRules
from kozyr.v1.settings_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_NORMAL, Clock, Settings


class Attendance(Enum):
    STAYS = auto()
    DOZES = auto()  # misses a turn or two, and comes back
    WALKS_AWAY = auto()
    NEVER_COMES = auto()


class Terms(NamedTuple):
    settings: Settings
    attendances: dict[int, Attendance]  # by seat, for those that no bot has

    @property
    def brisk(self):
        return set(self.attendances.values()) == {Attendance.STAYS}


def draw_terms(random):
    seats = random.choice([2, 2, 2, 3, 3, 4])
    bots = random.sample(range(seats), random.randrange(1, seats)) if random.random() < 0.2 else []
    levels = {seat: random.choice([BOT_LEVEL_EASY, BOT_LEVEL_NORMAL]) for seat in bots}
    attendances = {seat: Attendance.STAYS for seat in range(seats) if seat not in bots}
    timing = _draw_timing(random, attendances)
    settings = Settings(
        rules=_draw_rules(random, seats),
        seats=[{"bot": levels.get(seat)} for seat in range(seats)],
        **timing,
    )
    return Terms(settings, attendances)


def forfeiting_terms(turn_seconds):
    """A long match of two who stay, in which one timeout loses."""
    clock = _clock(turn_seconds, Clock.ON_TIMEOUT_FORFEIT)
    settings = Settings(rules={"durak": {"deals": 3}}, seats=[{}, {}], **clock)
    return Terms(settings, dict.fromkeys(range(2), Attendance.STAYS))


def _draw_rules(random, seats):
    teams = seats == 4 and random.random() < 0.5
    if random.random() < 0.5:
        return {"kozel": {"teams": teams, "penalty_limit": random.choice([4, 6])}}
    orders = [DurakRules.THROW_ORDER_TURNS, DurakRules.THROW_ORDER_FREE]
    return {
        "durak": {
            "teams": teams,
            "transfer": not teams and random.random() < 0.5,
            "throw_order": random.choice(orders),
            "deals": random.choice([1, 1, 2]),
        }
    }


def _draw_timing(random, attendances):
    """At one table in four, this also makes somebody unreliable."""
    somebody = random.choice(list(attendances))
    match random.randrange(24):
        case 0:
            attendances[somebody] = Attendance.NEVER_COMES
            return _clock(10) | {"start_within": {"seconds": 3}}
        case 1:
            attendances[somebody] = Attendance.WALKS_AWAY
            return {"abandon_after": {"seconds": 3}}
        case 2:
            attendances[somebody] = Attendance.WALKS_AWAY
            return _clock(3, Clock.ON_TIMEOUT_FORFEIT)
        case 3:
            attendances[somebody] = Attendance.WALKS_AWAY
            return _clock(1, Clock.ON_TIMEOUT_BOT)
        case 4:
            attendances.update(dict.fromkeys(attendances, Attendance.WALKS_AWAY))
            return _clock(1, Clock.ON_TIMEOUT_BOT)
        case 5:
            attendances[somebody] = Attendance.DOZES
            return _clock(1)
        case _:
            return _clock(random.choice([2, 5, 30]), bank=random.choice([0, 10]))


def _clock(seconds, on_timeout=Clock.ON_TIMEOUT_MOVE, bank=0):
    clock = Clock(move_time={"seconds": seconds}, bank={"seconds": bank}, on_timeout=on_timeout)
    return {"clock": clock}
