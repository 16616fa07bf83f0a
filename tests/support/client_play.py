"""Playing through the Python client."""

import random

from kozyr.client import legal_moves
from tests.support.calls import position

DURAK = {"rules": {"durak": {"deck": 24}}}
AGAINST_A_BOT = DURAK | {"seats": [{}, {"bot": "BOT_LEVEL_EASY"}]}


async def play_out(table, seed=0, before_move=None):
    """Play random moves to the end, and give the versions that were seen."""
    choose, versions = random.Random(seed), []
    async for update in table.watch():
        versions.append(update.version)
        if table.is_turn(update):
            if before_move is not None:
                await before_move(update)
            await table.try_play(choose.choice(legal_moves(update.legal)))
    return versions


async def scripted_tables(platform, *hands, **rules):
    """Ann's and Boris's tables at version 3, with spades as trump and Ann to lead."""
    script = [position(*hands or ("7C 7D 9H", "8C 6D AH"))]
    match = await platform.create({"rules": {"durak": rules}}, script=script)
    return [await platform.join(match.match_id, player_id=name) for name in ("ann", "boris")]
