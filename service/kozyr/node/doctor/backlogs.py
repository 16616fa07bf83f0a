"""Whether results reach the feed, and the platforms' webhooks."""

from sqlalchemy import Connection

from kozyr.core.text import counted, printable, quoted
from kozyr.features.feed.tables import feed_backlog
from kozyr.features.webhooks.backlog import WebhookBacklog, webhook_backlogs
from kozyr.features.webhooks.tables import all_secrets
from kozyr.node.doctor.findings import Findings, safe, unsafe

FEED_LATE_SECONDS = 30
WEBHOOK_LATE_SECONDS = 300
MOST_NAMED = 20


def check_feed(connection: Connection, now: int) -> Findings:
    size, seconds = feed_backlog(connection, now)
    if seconds <= FEED_LATE_SECONDS:
        yield safe("The feed is up to date.")
        return
    yield unsafe(
        f"The feed is {seconds:,.0f} seconds and at least {counted(size, 'event')} behind, and so "
        "are webhooks and ratings. If a node is serving, look for errors in its log."
    )


def check_webhooks(connection: Connection, now: int) -> Findings:
    unsigned = [each for each in all_secrets(connection) if not each[2]]
    for tenant, webhook_id, _ in unsigned[:MOST_NAMED]:
        yield unsafe(
            f"The webhook {webhook_id} of the tenant {quoted(tenant)} lost its secret with a key. "
            "Have the platform delete it, and create it again."
        )
    behind = webhook_backlogs(connection, now)
    stuck = [each for each in behind if each.paused or each.seconds > WEBHOOK_LATE_SECONDS]
    for webhook in stuck[:MOST_NAMED]:
        yield unsafe(
            f"The webhook {webhook.webhook_id} of the tenant {quoted(webhook.tenant)} is "
            f"{counted(webhook.size, 'event')} and {webhook.seconds:,.0f} seconds behind. "
            f"{_cause_and_remedy(webhook)}"
        )
    if len(stuck) > MOST_NAMED:
        yield unsafe(f"At least {len(stuck) - MOST_NAMED} more are stuck.")
    if not stuck and not unsigned:
        yield safe("No webhook is stuck.")


def _cause_and_remedy(webhook: WebhookBacklog) -> str:
    if webhook.paused:
        return (
            "Its endpoint answered 410. Have the platform call RedeliverWebhook or DeleteWebhook."
        )
    if webhook.failures:
        return (
            f"It has failed {counted(webhook.failures, 'time')} in a row "
            f"({printable(webhook.last_error)}). Remove that cause, and delivery goes on."
        )
    return "No delivery has failed. Give the nodes --webhook-hosts, or make its endpoint faster."
