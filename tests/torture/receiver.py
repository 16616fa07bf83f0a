"""A webhook's endpoint that now and then refuses a delivery."""

import json
import random
from contextlib import asynccontextmanager

from kozyr.v1.feed_service_pb2 import CreateWebhookRequest
from tests.support.http_listener import listening
from tests.torture.history import WEBHOOK_TYPES

REFUSED = 0.02  # the share of deliveries


@asynccontextmanager
async def receiving_webhooks(platform, history, seed):
    dice = random.Random(f"{seed} webhooks")

    def take(request):
        if dice.random() < REFUSED:
            listener.answer_with(dice.choice([429, 500]), **{"retry-after": 1})
        else:
            listener.answer_with(200)
            cursor = json.loads(request.body)["id"]
            history.deliveries.append((request.headers["webhook-id"], cursor))

    async with listening() as listener:
        listener.on_request = take
        await platform.insist(
            CreateWebhookRequest(
                request_id="hook", url=listener.url, types=WEBHOOK_TYPES, after_cursor="0"
            )
        )
        yield
