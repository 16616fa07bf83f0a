"""The commands of the guide to disputes answer each complaint."""

import random

import pytest
from google.protobuf.json_format import MessageToJson

from kozyr.client import Client, is_over, legal_moves
from tests.docs.examples import ROOT, blocks_by_heading, run
from tests.support.servers import token

SCRIPTS = blocks_by_heading(ROOT / "docs/guides/disputes.md", "sh")
ANSWERS = {
    '"I played in time"': ["time left", "ann sits down.", "The match is over."],
    '"This deal was rigged"': ["ok   seed", "ok   deals", "Verified."],
    '"I never made that move"': ['"role": "platform"', "Trump:", "ok   receipts"],
    '"I always get bad cards"': ["this player got", "a fair average is"],
    '"Those two colluded"': ["These two met 1 time.", "ann and boris at durak: not unusual"],
}


@pytest.fixture(scope="module")
def dispute(server, tmp_path_factory):
    """The variables that the guide expects, and a folder with Ann's receipt."""
    folder = tmp_path_factory.mktemp("dispute")
    with Client(server.address, token(server.data_dir, "shop", "platform", "disputed")) as shop:
        match_id = shop.create({"rules": {"durak": {"deck": 24}}}).match_id
        tables = [shop.join(match_id, player_id=name) for name in ("ann", "boris")]
        while not is_over(update := tables[0].look()):
            mover = tables[update.waiting_on[0]]
            mover.play(random.choice(legal_moves(mover.look().legal)))
        (folder / "receipts.json").write_text(MessageToJson(tables[0].receipt()))
    return f"export KOZYR_TENANT=disputed MATCH_ID={match_id} PLAYER=ann OPPONENT=boris\n", folder


@pytest.mark.parametrize("complaint", SCRIPTS)
def test_each_complaint(complaint, dispute, server):
    variables, folder = dispute
    shown = run(["sh", "-ec", variables + SCRIPTS[complaint]], server, folder)
    for answer in ANSWERS[complaint]:
        assert answer in shown
