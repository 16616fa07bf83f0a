import json
import ssl

import pytest
from cloudevents.core.bindings.http import HTTPMessage, from_http_event
from standardwebhooks import Webhook, WebhookVerificationError

from kozyr.api import outbound
from kozyr.core.refusals import Refusal
from kozyr.features.webhooks.hosts import WebhookHosts
from kozyr.features.webhooks.retries import backoff, next_attempt
from kozyr.match.times import SECOND
from kozyr.node.process import ServerProcess
from tests.support.calls import Users, refused
from tests.support.certificates import self_signed
from tests.support.cluster import until
from tests.support.http_listener import listening
from tests.support.platform_calls import (
    beat,
    feed_of,
    found,
    names_in,
    on_sqlite,
    platform_at,
    queued,
)
from tests.support.servers import eventually


async def received(listener, count):
    await until(lambda: len(listener.requests) >= count)
    return [int(json.loads(request.body)["id"]) for request in listener.requests]


async def status(shop, **expected):
    """The first webhook, once it has these values."""

    async def reached():
        webhook = (await shop.ListWebhooks()).webhooks[0]
        return all(getattr(webhook, name) == value for name, value in expected.items()) and webhook

    return await eventually(reached)


async def test_the_official_libraries_accept_what_is_sent(ann, boris, shop, listener):
    await ann.create()  # before the webhook, so it is not sent
    secret = (await shop.CreateWebhook(url=listener.url)).secret
    match_id = await beat(ann, boris)

    assert await received(listener, 5) == [2, 3, 4, 5, 6]
    for (_, headers, body), told in zip(listener.requests, await feed_of(shop, "1"), strict=True):
        assert Webhook(secret).verify(body, headers)["type"] == told.type
        event = from_http_event(HTTPMessage(headers, body))
        assert (event.get_id(), event.get_subject()) == (told.cursor, match_id)
        with pytest.raises(WebhookVerificationError):
            Webhook(secret).verify(body + b" ", headers)
    assert len({request.headers["webhook-id"] for request in listener.requests}) == 5
    await status(shop, cursor="6", backlog=0, failures=0)


async def test_an_endpoint_gets_the_types_it_chose_and_can_have_them_again(
    ann, boris, shop, listener
):
    await beat(ann, boris)
    types = ["kozyr.match.finished", "kozyr.match.created"]
    made = await shop.CreateWebhook(url=listener.url, types=types, after_cursor="0")
    await beat(ann, boris)
    assert await received(listener, 4) == [1, 5, 6, 10]

    await shop.RedeliverWebhook(webhook_id=made.webhook.webhook_id, after_cursor="5")

    assert await received(listener, 6) == [1, 5, 6, 10, 6, 10]
    assert listener.requests[4:] == listener.requests[2:4]
    for _ in range(2):
        await shop.DeleteWebhook(webhook_id=made.webhook.webhook_id)
    assert not (await shop.ListWebhooks()).webhooks


async def test_a_failure_is_shown_and_retried_with_backoff_in_order(
    ann, boris, shop, listener, clock
):
    listener.answer_with(503)
    await shop.CreateWebhook(url=listener.url)
    await beat(ann, boris)

    for failures, pause in ((1, SECOND), (2, 2 * SECOND), (3, 4 * SECOND)):
        webhook = await status(shop, failures=failures)
        assert (webhook.last_error, webhook.cursor, webhook.backlog) == ("HTTP status 503", "0", 5)
        assert webhook.retry_time.ToMilliseconds() == clock.now() + pause
        if failures == 3:
            listener.answer_with(204)
        clock.advance(pause)

    assert await received(listener, 8) == [1, 1, 1, 1, 2, 3, 4, 5]
    await status(shop, failures=0, last_error="", backlog=0)
    assert backoff(10**6) == 600 * SECOND


async def test_retry_after_is_honoured(shop, listener, clock):
    listener.answer_with(429, **{"Retry-After": 120})
    await shop.CreateWebhook(url=listener.url)
    await shop.create()
    webhook = await status(shop, failures=1)
    assert webhook.retry_time.ToMilliseconds() == clock.now() + 120 * SECOND


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        ("0", 1),
        ("9" * 30, 3600),
        ("Thu, 01 Jan 1970 00:05:00 GMT", 300),
        ("Thu Jan  1 00:05:00 1970", 300),
        *((nonsense, 1) for nonsense in ("", "-5", "soon", "1.5", "9" * 5000)),
    ],
)
def test_retry_after_is_seconds_or_a_date_between_the_backoff_and_an_hour(header, seconds):
    assert next_attempt(1, outbound.Answer(503, b"", header), now=0) == seconds * SECOND


async def test_410_pauses_a_webhook_at_its_cursor_until_it_is_redelivered(shop, listener, clock):
    listener.answer_with(410)
    await shop.CreateWebhook(url=listener.url)
    await shop.create()
    paused = await status(shop, paused=True, cursor="0", last_error="HTTP status 410")
    assert not paused.HasField("retry_time")

    listener.answer_with(200)
    clock.advance(3000 * SECOND)
    await shop.CreateWebhook(url=f"{listener.url}/other", after_cursor="0")
    await received(listener, 2)
    assert [request.path for request in listener.requests] == ["/hook", "/hook/other"]

    await shop.RedeliverWebhook(webhook_id=paused.webhook_id)
    await status(shop, paused=False, cursor="1", failures=0)


async def test_a_silent_endpoint_delays_no_other_and_times_out(tmp_path, listener, clock):
    listener.answer = None
    settings = {"webhook_hosts": "127.0.0.1", "max_webhook_seconds": 3600}
    async with listening() as healthy, platform_at(tmp_path, None, clock, **settings) as (_, users):
        for url in (listener.url, healthy.url):
            await users("shop", "platform").CreateWebhook(url=url)
            clock.advance(1)
        await beat(users("ann"), users("boris"))
        assert (await received(healthy, 5), await received(listener, 1)) == ([1, 2, 3, 4, 5], [1])
    # The node gave its lease back as it stopped, so the next goes on although no time has passed.
    async with platform_at(
        tmp_path, None, clock, **settings | {"max_webhook_seconds": 1}
    ) as member:
        await status(member.users("shop", "platform"), last_error="no answer within 1 s")


@on_sqlite
async def test_no_redirect_is_followed_and_no_answer_is_trusted(ann, shop, listener):
    async with listening() as elsewhere:
        listener.answer_with(307, location=elsewhere.url)
        webhook_id = (await shop.CreateWebhook(url=listener.url)).webhook.webhook_id
        await ann.create()
        await status(shop, last_error="HTTP status 307")
        assert not elsewhere.requests

    listener.answer = b"a secret of the other side\r\n\r\n"
    await shop.RedeliverWebhook(webhook_id=webhook_id)
    await status(shop, last_error="the connection was cut, or the answer was not HTTP")

    # Reading on to the promised end would fail, since the answer stops short of it.
    listener.answer = b"HTTP/1.1 200 OK\r\ncontent-length: 999999999999\r\n\r\n" + bytes(200_000)
    await shop.RedeliverWebhook(webhook_id=webhook_id)
    await status(shop, backlog=0, failures=0)


@on_sqlite
async def test_https_needs_a_trusted_certificate(ann, shop, tmp_path, monkeypatch):
    certificate, key = self_signed(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    async with listening(tls) as listener:
        webhook_id = (await shop.CreateWebhook(url=listener.url)).webhook.webhook_id
        await ann.create()
        await status(shop, last_error="its certificate is not trusted")

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        monkeypatch.setattr(outbound, "_trust", outbound._trust.__wrapped__)  # as after a restart
        await shop.RedeliverWebhook(webhook_id=webhook_id)
        assert await received(listener, 1) == [1]


async def test_only_hosts_that_the_operator_allows_get_anything(tmp_path, listener):
    async with platform_at(tmp_path) as (_, users):
        with refused("WEBHOOK_HOST_NOT_ALLOWED", "PERMISSION_DENIED"):
            await users("shop", "platform").CreateWebhook(url=listener.url)
    async with platform_at(tmp_path, webhook_hosts=listener.address) as (_, users):
        await users("shop", "platform").CreateWebhook(url=listener.url)
    async with (
        listening() as other,
        platform_at(tmp_path, webhook_hosts=other.address) as (_, users),
    ):
        await users("ann").create()
        assert "not allowed" in (await status(users("shop", "platform"), failures=1)).last_error
    assert not listener.requests


@pytest.mark.parametrize(
    ("url", "reason"),
    [
        ("https://hooks.example/a?b#c", None),
        ("http://HOOKS.example:8080", None),
        ("https://pay.example/", None),
        ("https://[::1]:9000/", None),
        ("http://pay.example/", "WEBHOOK_HOST_NOT_ALLOWED"),
        ("https://hooks.example.other.example/", "WEBHOOK_HOST_NOT_ALLOWED"),
        ("https://sub.hooks.example/", "WEBHOOK_HOST_NOT_ALLOWED"),
        ("https://other.example#@hooks.example/", "WEBHOOK_HOST_NOT_ALLOWED"),
        ("https://hooks.example@other.example/", "INVALID_FIELD"),
        ("ftp://hooks.example/", "INVALID_FIELD"),
        ("https://hooks.example:99999/", "INVALID_FIELD"),
        ("https://hooks.example/\r\nx: y", "INVALID_FIELD"),
        ("https://[::x]/", "INVALID_FIELD"),
        ("", "INVALID_FIELD"),
        ("https://hooks.example/" + "a" * 2048, "FIELD_TOO_LARGE"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_url_is_judged_by_the_host_that_it_would_reach(url, reason):
    refusal = None
    try:
        WebhookHosts("hooks.example, pay.example:443,[::1]:9000").check(url)
    except Refusal as error:
        refusal = error.reason
    assert refusal == reason


@pytest.mark.parametrize("entry", ["*", "https://hooks.example", "hooks.example/path", "a:0"])
def test_the_list_of_hosts_holds_nothing_but_hosts(entry):
    with pytest.raises(ValueError, match="is not HOST or HOST:PORT"):
        WebhookHosts(entry)


async def test_creation_takes_effect_once_and_has_limits(shop, listener):
    first = await shop.CreateWebhook(request_id="a", url=listener.url)
    assert await shop.CreateWebhook(request_id="a", url=listener.url) == first
    for reason, fields in [
        ("REQUEST_ID_REUSED", {"request_id": "a", "after_cursor": "0"}),
        ("INVALID_FIELD", {"types": ["kozyr.match.finshed"]}),
        ("CURSOR_NOT_FOUND", {"after_cursor": "1"}),
    ]:
        with refused(reason):
            await shop.CreateWebhook(url=listener.url, **fields)
    for _ in range(15):
        await shop.CreateWebhook(url=listener.url)
    with refused("LIMIT_REACHED"):
        await shop.CreateWebhook(url=listener.url)


async def test_a_dead_nodes_webhook_goes_on_and_its_ticket_does_not(
    tmp_path, postgres, listener, clock
):
    url, listener.answer = postgres.new_database(), None
    flags = "--database-url", url, "--webhook-hosts", "127.0.0.1", "--max-webhook-seconds", "600"
    with ServerProcess(tmp_path, *flags, "--bot-workers", "0") as doomed:
        async with Users(doomed.address, tmp_path) as users:
            await users("shop", "platform").CreateWebhook(url=listener.url)
            await beat(users("ann"), users("boris"))
            await received(listener, 1)
            ticket = users("gone").QuickMatch(rules={"durak": {}})
            await ticket.read()
            doomed.kill()
    listener.answer_with(200)
    async with platform_at(tmp_path, url, clock, webhook_hosts="127.0.0.1") as (_, users):
        clock.advance(300 * SECOND)  # the ticket is dead, and not yet deleted
        streams = [await queued(users(name)) for name in ("olga", "vera")]
        assert names_in(await found(streams[0])) == ["olga", "vera"]
        assert len(listener.requests) == 1

        clock.advance(600 * SECOND)
        assert (await received(listener, 6))[:6] == [1, 1, 2, 3, 4, 5]
