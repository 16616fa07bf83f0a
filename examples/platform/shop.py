"""A tiny platform: it seats two of its users for a stake, and pays the winner exactly once.

Run `python shop.py FOLDER`, with the folder of identity.py and a server in KOZYR_SERVER.
"""

import json
import os
import random
import sys
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from google.protobuf.json_format import ParseDict
from identity import token
from standardwebhooks import Webhook, WebhookVerificationError
from wallet import Wallet

from kozyr.audit.verify import verify
from kozyr.client import Client, legal_moves
from kozyr.v1.feed_pb2 import FeedEvent
from kozyr.v1.lobby_service_pb2 import TenantPolicy

SERVER = os.environ.get("KOZYR_SERVER", "127.0.0.1:50051")
PLAYERS, STAKE = ("ann", "boris"), 10


class Shop(HTTPServer):
    def __init__(self, folder: Path, kozyr: Client) -> None:
        super().__init__(("127.0.0.1", 0), Hook)
        self.kozyr = kozyr
        self.wallet = Wallet(folder / "wallet.db")
        self.keys = [key.public_key for key in kozyr.audit.list_signing_keys().keys]
        self.hook = kozyr.feed.create_webhook(
            url=f"http://127.0.0.1:{self.server_port}/", types=["kozyr.match.finished"]
        )

    def seat(self) -> str:
        settings = {"rules": {"durak": {}}, "seats": [{"player_id": name} for name in PLAYERS]}
        match_id = self.kozyr.create(settings, labels={"stake": str(STAKE)}).match_id
        self.wallet.move(match_id, "stake", dict.fromkeys(PLAYERS, -STAKE))
        return match_id

    def settle(self, event: FeedEvent) -> None:
        match = event.match
        record = self.kozyr.table(match.match_id).export()
        if not verify(record, self.keys, [event.receipt]).verified:
            raise ValueError(f"Match {match.match_id} does not verify")
        pot = int(match.labels["stake"]) * len(match.seats)
        winners = [
            name for side in match.result.sides if side.place == 1 for name in side.player_ids
        ]
        if self.wallet.move(match.match_id, "prize", dict.fromkeys(winners, pot // len(winners))):
            print(f"Verified the match, and paid {pot} to {' and '.join(winners)}.")
        else:
            print("That match was already paid.")


class Hook(BaseHTTPRequestHandler):
    server: Shop

    def do_POST(self) -> None:
        body = self.rfile.read(min(int(self.headers["content-length"]), 1 << 20))
        try:
            Webhook(self.server.hook.secret).verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        event = ParseDict(json.loads(body)["data"], FeedEvent(), ignore_unknown_fields=True)
        self.server.settle(event)  # if this fails there is no answer, and Kozyr tries again
        self.send_response(204)
        self.end_headers()


def play(folder: Path, name: str, match_id: str) -> None:
    """What the user's app does, with a token from the shop."""
    with Client(SERVER, lambda: token(folder, name)) as app:
        table = app.join(match_id)
        for update in table.turns():
            table.try_play(random.choice(legal_moves(update.legal)))


def main(folder: Path) -> None:
    with (
        Client(SERVER, lambda: token(folder, "shop", "backend")) as kozyr,
        Shop(folder, kozyr) as shop,
    ):
        # Players may only take the seats that the shop has kept for them.
        kozyr.lobby.set_tenant_policy(policy=TenantPolicy(reserve_create=True, reserve_leave=True))
        match_id = shop.seat()
        with ThreadPoolExecutor() as apps:
            list(apps.map(lambda name: play(folder, name, match_id), PLAYERS))
        shop.handle_request()

        webhook = shop.hook.webhook
        kozyr.feed.redeliver_webhook(webhook_id=webhook.webhook_id, after_cursor=webhook.cursor)
        shop.handle_request()

        kozyr.feed.delete_webhook(webhook_id=webhook.webhook_id)
        print("Balances:", json.dumps(shop.wallet.balances()))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
