"""What a node tells its operator of webhooks, the feed and the queue."""

import logging

import asyncpg
import pytest

from kozyr.features.feed.tables import MOST_COUNTED
from kozyr.match.times import SECOND
from kozyr.node.telemetry.logs import TextLines
from tests.support.cluster import metrics_of, page, until, until_metric
from tests.support.platform_calls import (
    beat,
    feed_of,
    found,
    kinds,
    on_postgres,
    platform_at,
    queued,
)
from tests.support.restored import copy_of
from tests.support.servers import eventually
from tests.support.stuck_feed import stuck_feed

pytestmark = pytest.mark.usefixtures("quick_samples")


@pytest.fixture
def clock(manual_clock):
    return manual_clock


async def shows(node, **expected):
    async def reached():
        metrics = await metrics_of(node.http_address)
        return all(metrics.get(f"kozyr_{name}") == value for name, value in expected.items())

    await eventually(reached)


def lines_on_webhooks(caplog):
    return [TextLines().format(r) for r in caplog.records if "webhook" in r.getMessage()]


async def test_a_failing_webhook_is_counted_and_logged_without_its_secrets(
    node, ann, boris, shop, listener, clock, caplog
):
    caplog.set_level(logging.INFO, "kozyr")
    listener.answer_with(500, b"private-answer")
    made = await shop.CreateWebhook(url=f"{listener.url}/private-path?key=private-query")
    await beat(ann, boris)
    await shows(node, webhook_backlog=5, webhooks_failing=1, webhook_lag_seconds=0)
    clock.advance(90 * SECOND)
    await shows(node, webhook_lag_seconds=90, webhooks_paused=0, webhooks_allowed=1)
    scrape = (await page(node.http_address, "/metrics")).text

    listener.answer_with(200)
    await shop.RedeliverWebhook(webhook_id=made.webhook.webhook_id)
    await shows(node, webhook_backlog=0, webhooks_failing=0, webhook_lag_seconds=0)

    lines = lines_on_webhooks(caplog)
    assert lines[0].endswith(
        'WARNING A webhook has failed, and will be tried again tenant="default" '
        f'webhook_id="{made.webhook.webhook_id}" failures=1 cause="HTTP status 500"'
    )
    for hidden in ("private", made.secret.removeprefix("whsec_")):
        assert hidden not in scrape + "".join(lines)
    assert made.webhook.webhook_id not in scrape


async def test_the_log_says_when_a_webhook_works_again(node, ann, shop, listener, clock, caplog):
    caplog.set_level(logging.INFO, "kozyr")
    listener.answer_with(503)
    await shop.CreateWebhook(url=listener.url)
    await ann.create()
    await shows(node, webhooks_failing=1)

    listener.answer_with(200)
    clock.advance(SECOND)
    await ann.create()

    await until(lambda: len(listener.requests) == 3)
    _, recovery = lines_on_webhooks(caplog)
    assert "INFO A webhook works again" in recovery


async def test_a_paused_webhook_is_counted_apart(node, users, listener, caplog):
    listener.answer_with(410)
    for tenant in ("one", "two"):
        await users("shop", "platform", tenant=tenant).CreateWebhook(url=listener.url)
    await users("ann", tenant="one").create()

    await shows(node, webhooks_paused=1, webhooks_failing=0, webhook_backlog=0)
    (line,) = lines_on_webhooks(caplog)
    assert 'A webhook has failed, and is paused tenant="one"' in line


async def test_a_node_that_may_not_deliver_still_tells_of_the_backlog_once(
    tmp_path, database_url, clock, listener, caplog
):
    async with platform_at(tmp_path, database_url, clock, webhook_hosts="127.0.0.1") as (_, users):
        await users("shop", "platform").CreateWebhook(url=listener.url)
    async with platform_at(tmp_path, database_url, clock) as (node, users):
        await beat(users("ann"), users("boris"))
        await shows(node, webhook_backlog=5, webhooks_allowed=0, webhooks_failing=0)
        assert not lines_on_webhooks(caplog)
        for lag in (100, 200):
            clock.advance(100 * SECOND)
            await shows(node, webhook_lag_seconds=lag)

    (line,) = lines_on_webhooks(caplog)
    assert "it has no --webhook-hosts" in line


async def test_the_queue_counts_only_those_who_still_wait(node, ann, boris, vera, clock):
    streams = [await queued(ann), await queued(vera, rules={"kozel": {}})]
    clock.advance(30 * SECOND)
    await shows(node, quick_match_waiting=2, quick_match_wait_seconds=30)

    await found(await queued(boris))
    await shows(node, quick_match_waiting=1)
    streams[1].cancel()
    await shows(node, quick_match_waiting=0, quick_match_wait_seconds=0)


@on_postgres
async def test_events_that_do_not_reach_the_feed_are_counted_up_to_a_limit(
    node, ann, database_url, clock
):
    copies = "INSERT INTO outbox (tenant, payload) SELECT tenant, payload FROM outbox"
    connection = await asyncpg.connect(database_url)
    async with stuck_feed(database_url):
        await ann.create()
        clock.advance(45 * SECOND)
        await ann.create()
        await shows(node, feed_backlog=2, feed_lag_seconds=45)

        await connection.execute(f"{copies}, generate_series(1, {MOST_COUNTED})")
        await shows(node, feed_backlog=MOST_COUNTED)
        await connection.execute("DELETE FROM outbox WHERE id > 2")
    await shows(node, feed_backlog=0, feed_lag_seconds=0)
    await connection.close()


@on_postgres
async def test_a_sample_that_is_held_up_delays_no_move_or_scrape_and_leaves_no_stale_figure(
    node, ann, table, database_url
):
    await shows(node, quick_match_waiting=0)
    connection = await asyncpg.connect(database_url)
    waiting = "FROM pg_locks WHERE relation = 'tickets'::regclass AND NOT granted"
    await connection.execute("BEGIN; LOCK tickets")
    await eventually(lambda: connection.fetchval(f"SELECT count(*) {waiting}"))

    assert await ann.move(table, "attack 7C") == 4
    assert (await metrics_of(node.http_address))["kozyr_ready"] == 1

    await connection.execute(f"SELECT pg_cancel_backend(pid) {waiting}")
    await until_metric(node.http_address, "kozyr_quick_match_waiting", None)
    await connection.close()
    await shows(node, quick_match_waiting=0)


async def test_the_cursors_that_a_restore_skips_are_no_backlog(tmp_path, postgres, url, listener):
    async with platform_at(tmp_path, url, webhook_hosts="127.0.0.1") as (_, users):
        listener.answer_with(500)
        await users("shop", "platform").CreateWebhook(url=listener.url)
        await beat(users("ann"), users("boris"))
        assert len(await feed_of(users("shop", "platform"))) == 5
    async with platform_at(tmp_path, copy_of(postgres, url)) as (node, users):
        events = await feed_of(users("shop", "platform"))
        assert kinds(events)[4:] == ["finished", "restored"]
        await shows(node, webhook_backlog=6, held_matches=0)
