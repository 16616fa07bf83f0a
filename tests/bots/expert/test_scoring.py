"""A side's chance not to lose a match of Kozel."""

import numpy as np
import pytest

from kozyr.games.kozel.expert.scoring import chances_not_to_lose


def chances(*margins):
    return chances_not_to_lose(np.array(margins)).tolist()


def test_two_sides_share_one_loss():
    assert chances(12, 12) == pytest.approx([0.5, 0.5])
    assert chances(2, 2) == pytest.approx([0.5, 0.5])
    ahead, behind = chances(12, 2)
    assert ahead + behind == pytest.approx(1)
    assert ahead > 0.9


def test_a_side_at_the_limit_has_lost_and_the_others_have_not():
    assert chances(0, 2, -4) == [0, 1, 0]


def test_each_penalty_lowers_the_chance():
    by_margin = [chances(margin, 12, 12)[0] for margin in range(2, 21, 2)]
    assert by_margin == sorted(set(by_margin))
