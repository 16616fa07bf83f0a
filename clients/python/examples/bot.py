import os
import random

from kozyr.client import Client, legal_moves

with Client(os.environ.get("KOZYR_SERVER", "127.0.0.1:50051")) as client:
    client.sign_in_as_guest("Random")
    match = client.create({"rules": {"durak": {}}, "seats": [{}, {"bot": "BOT_LEVEL_EASY"}]})
    table = client.join(match.match_id)
    for update in table.turns():
        table.try_play(random.choice(legal_moves(update.legal)))
    table.verify()
    print("Place:", table.match.result.seat_places[0])
