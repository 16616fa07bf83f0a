"""A real node is put in trouble, and Prometheus evaluates the alerts over what it then reports."""

import pytest

from kozyr.match.times import SECOND
from kozyr.runtime.deployment.release import Release
from tests.support.cluster import member_at, table_on, until, until_metric
from tests.support.platform_calls import beat, platform_at, queued
from tests.support.prometheus import assert_firing, scraped
from tests.support.restored import copy_of
from tests.support.servers import eventually
from tests.support.stuck_feed import stuck_feed

pytestmark = pytest.mark.usefixtures("quick_samples")


@pytest.fixture
def clock(manual_clock):
    return manual_clock


@pytest.fixture
def database_url(url):
    return url


async def assert_alerts(node, folder, *firing):
    """As if nothing changed for 20 minutes. Counters then have no rate, and speed plays no part."""

    async def settled():
        samples = await scraped(node.http_address)
        return samples["kozyr_bus_up"] and "kozyr_feed_backlog" in samples and samples

    samples = await eventually(settled)
    assert_firing(set(firing), {name: f"{value:f}x20" for name, value in samples.items()}, folder)


async def test_none_fires_while_a_webhook_keeps_up(node, ann, boris, shop, listener, tmp_path):
    await shop.CreateWebhook(url=listener.url)
    await beat(ann, boris)
    await until(lambda: len(listener.requests) == 5)
    await until_metric(node.http_address, "kozyr_webhook_backlog", 0)
    await assert_alerts(node, tmp_path)


@pytest.mark.parametrize(
    ("status", "metric", "alerts"),
    [
        (500, ("kozyr_webhook_lag_seconds", 600), ["KozyrWebhookFailing", "KozyrWebhookLate"]),
        (410, ("kozyr_webhooks_paused", 1), ["KozyrWebhookPaused"]),
    ],
)
async def test_an_endpoint_refuses(
    node, ann, shop, listener, clock, tmp_path, status, metric, alerts
):
    listener.answer_with(status)
    await shop.CreateWebhook(url=listener.url)
    await ann.create()
    counted = "kozyr_webhooks_failing" if status == 500 else "kozyr_webhooks_paused"
    await until_metric(node.http_address, counted, 1)
    clock.advance(600 * SECOND)
    await until_metric(node.http_address, *metric)
    await assert_alerts(node, tmp_path, *alerts)


async def test_no_node_may_deliver(tmp_path, url, clock, listener):
    async with platform_at(tmp_path, url, clock, webhook_hosts="127.0.0.1") as (_, users):
        await users("shop", "platform").CreateWebhook(url=listener.url)
    async with platform_at(tmp_path, url, clock) as (node, users):
        await users("ann").create()
        await until_metric(node.http_address, "kozyr_webhook_backlog", 1)
        await assert_alerts(node, tmp_path, "KozyrWebhooksNotAllowed")


async def test_the_feed_is_stuck(node, ann, url, clock, tmp_path):
    async with stuck_feed(url):
        await ann.create()
        clock.advance(60 * SECOND)
        await until_metric(node.http_address, "kozyr_feed_lag_seconds", 60)
        await assert_alerts(node, tmp_path, "KozyrFeedLate")


async def test_a_player_finds_no_opponent(node, ann, clock, tmp_path):
    stream = await queued(ann)
    clock.advance(400 * SECOND)
    await until_metric(node.http_address, "kozyr_quick_match_wait_seconds", 400)
    await assert_alerts(node, tmp_path, "KozyrQueueSlow")
    stream.cancel()


async def test_matches_are_held(tmp_path, postgres, url):
    async with member_at(tmp_path, url) as (_, users):
        await table_on(users)
    async with member_at(tmp_path, copy_of(postgres, url)) as (node, _):
        await until_metric(node.http_address, "kozyr_held_matches", 1)
        await assert_alerts(node, tmp_path, "KozyrMatchesHeld")


async def test_an_upgrade_is_left_half_done(tmp_path, url):
    later = Release("99.0.0", level=Release().level + 1)
    async with member_at(tmp_path, url) as (old, _), member_at(tmp_path, url, release=later):
        await until_metric(old.http_address, "kozyr_releases", 2)
        await assert_alerts(old, tmp_path, "KozyrMixedReleases")
