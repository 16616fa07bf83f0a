"""Bots such as a user might write, good and bad."""

import os
import sys
import threading

from kozyr.bots.own import Move, legal_moves


def last(sight, random):
    print("thinking", flush=True)
    *_, move = legal_moves(sight)
    return move._replace(cards=list(map(int, move.cards)))


def cheats(sight, random):
    return Move(sight.seat, "resign")


def forgets(sight, random):
    pass


def raises(sight, random):
    raise KeyError(sight.view.hand)


def exits(sight, random):
    sys.exit()


def dies(sight, random):
    os._exit(1)


def hangs(sight, random):
    threading.Event().wait()
