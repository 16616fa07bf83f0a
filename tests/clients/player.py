"""The Python library's player in the conformance suite. It prints each version that it sees."""

import json
import os
import random

from kozyr.client import Client, legal_moves

session = bool(os.environ.get("KOZYR_SESSION"))
with Client(os.environ["KOZYR_SERVER"], os.environ["KOZYR_TOKEN"], session=session) as client:
    table = client.join(os.environ["KOZYR_MATCH"])
    for update in table.watch(after_version=0):
        print(json.dumps({"version": update.version, "hash": update.hash.hex()}), flush=True)
        if table.is_turn(update):
            table.try_play(random.choice(legal_moves(update.legal)), update.version)
