"""Every kind of call in random order, on two nodes. `make test-seams` is the long form."""

import asyncio
import logging
import os
from collections import Counter

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from tests.seams.calls import CALLS
from tests.seams.invariants import check_all
from tests.seams.world import World

EXAMPLES, SEEDS = (
    int(os.environ.get("SEAM_EXAMPLES", "8")),
    os.environ.get("SEAM_SEEDS", "1").split(),
)
SETTINGS = settings(
    max_examples=EXAMPLES,
    stateful_step_count=60,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
    phases=[Phase.generate],  # each try at shrinking would start a cluster
)


@pytest.mark.timeout(60 * EXAMPLES)
@pytest.mark.parametrize("number", [*map(int, SEEDS)])
def test_whatever_happens_in_whatever_order(postgres, tmp_path_factory, caplog, number):
    told = Counter()

    class Seams(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.runner, self.world = asyncio.Runner(), World()
            self.place = tmp_path_factory.mktemp("seams"), postgres.new_database()
            self.run = self.runner.run
            self.run(self.world.open(*self.place))

        @initialize(dice=st.randoms(use_true_random=True))
        def begin(self, dice):
            self.dice = dice

        @rule(data=st.data())
        def step(self, data):
            """The dice choose the call, since Hypothesis would keep to a few kinds in each run."""
            function, arguments = data.draw(self.dice.choice(CALLS))
            self.run(function(self.world, **arguments))

        @invariant()
        def everything_holds(self):
            self.run(check_all(self.world))
            assert not [each for each in caplog.records if each.levelno >= logging.ERROR]

        def teardown(self):
            told.update([*(event.type for event in self.world.feed), *self.world.refusals])
            with self.runner:
                self.run(self.world.close())
                audit = self.run(self.world.keeper.command("audit"))
            assert audit.exit_code == 0, audit.output

    run_state_machine_as_test(seed(number)(Seams), settings=SETTINGS)

    print(*(f"{count:6} {name}" for name, count in sorted(told.items())), sep="\n")
    assert all(
        told[f"kozyr.{kind}"]
        for kind in ("match.finished", "entry.used", "entry.released", "tournament.started")
    )
