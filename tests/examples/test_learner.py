"""The example that trains an agent, and the code of its guide."""

import json
from random import Random

import learner
import numpy as np

from kozyr.games import DURAK, KOZEL
from tests.bots.tables import two_seats
from tests.docs.examples import ROOT, code_of
from tests.support.command_line import run


def test_a_short_training_learns_not_to_take_and_its_bot_plays_in_the_arena(tmp_path, monkeypatch):
    weights = learner.train(matches=60, seed=0)
    take = learner.CARD_TRAITS + list(DURAK.verbs).index("take")
    assert weights.reshape(-1, learner.SITUATIONS)[take].sum() < -1

    monkeypatch.chdir(tmp_path)
    np.save(learner.WEIGHTS, weights)
    ran = run("arena", "--game", "durak", "--bots", "learner:bot,easy", "--matches", 4, "--json")
    found = json.loads(ran.stdout)
    assert sum(found["losses"]) + found["draws"] == 4


def test_the_guides_code_runs():
    guide, table = code_of(ROOT / "docs/guides/own-bots.md"), two_seats(KOZEL, 0)
    assert guide.choose(table.sight(), Random(0)) in KOZEL.legal_moves(table.state, table.mover)
    assert guide.table.agents == []
