"""Under promtool, each alert is silent on a healthy node and fires on its own trouble."""

import re

import pytest

from tests.support.prometheus import ROOT, RULES, assert_firing

ZERO, ONE, RISING, ONE_BURST = "0x20", "1x20", "0+60x20", "0x17 3x2"  # a sample each minute
HEALTHY = {
    "kozyr_ready": ONE,
    'kozyr_refusals_total{reason="MATCH_DAMAGED"}': ZERO,
    'kozyr_refusals_total{reason="OVERLOADED"}': ZERO,
    'kozyr_refusals_total{reason="INTERNAL"}': ZERO,
    'kozyr_refusals_total{reason="NOT_YOUR_TURN"}': RISING,
    "kozyr_database_outages_total": ONE,
    "kozyr_clock_skew_seconds": ZERO,
    **{
        f'kozyr_{name}_seconds_bucket{{le="{bound}"}}': RISING
        for name in ("commit", "loop_lag")
        for bound in ("0.05", "1.0", "+Inf")
    },
    "kozyr_bus_up": ONE,
    "kozyr_peers": ZERO,
    "process_open_fds": "50x20",
    "process_max_fds": "100x20",
    "kozyr_bot_fallbacks_total": ONE_BURST,
    "kozyr_database_up": ONE,
    # Something always waits on a busy server, and a delivery fails now and then.
    "kozyr_feed_backlog": "40x20",
    "kozyr_feed_lag_seconds": ONE,
    "kozyr_webhook_backlog": "40x20",
    "kozyr_webhook_lag_seconds": "5x20",
    "kozyr_webhooks_failing": "0x17 1x2",
    "kozyr_webhooks_paused": ZERO,
    "kozyr_webhooks_allowed": ONE,
    "kozyr_quick_match_wait_seconds": "60x20",
    "kozyr_held_matches": ZERO,
    "kozyr_releases": "1x9 2x4 1x5",  # an upgrade that took a few minutes
    "kozyr_feature_level": "2x14 3x5",
    "kozyr_release_level": "2x9 3x10",
}
TROUBLES = {
    "KozyrDown": {"kozyr_ready": "1x17 0x2"},
    "KozyrMatchDamaged": {'kozyr_refusals_total{reason="MATCH_DAMAGED"}': ONE_BURST},
    "KozyrOverloaded": {'kozyr_refusals_total{reason="OVERLOADED"}': ONE_BURST},
    "KozyrFault": {'kozyr_refusals_total{reason="INTERNAL"}': ONE_BURST},
    "KozyrDatabaseLost": {"kozyr_database_outages_total": ONE_BURST},
    "KozyrClockWrong": {"kozyr_clock_skew_seconds": "-45x20"},
    "KozyrSlowCommits": {'kozyr_commit_seconds_bucket{le="0.05"}': ZERO},
    "KozyrShortOfCpu": {'kozyr_loop_lag_seconds_bucket{le="0.05"}': ZERO},
    "KozyrNodesApart": {"kozyr_bus_up": ZERO},
    "KozyrOutOfFiles": {"process_open_fds": "90x20"},
    "KozyrBotsFallBack": {"kozyr_bot_fallbacks_total": RISING},
    "KozyrFeedLate": {"kozyr_feed_lag_seconds": RISING},
    "KozyrWebhookFailing": {"kozyr_webhooks_failing": ONE},
    "KozyrWebhookPaused": {"kozyr_webhooks_paused": ONE},
    "KozyrWebhookLate": {"kozyr_webhook_lag_seconds": RISING},
    "KozyrWebhooksNotAllowed": {"kozyr_webhooks_allowed": ZERO},
    "KozyrBacklogsUnknown": {"kozyr_feed_backlog": "0x9 stale"},
    "KozyrQueueSlow": {"kozyr_quick_match_wait_seconds": RISING},
    "KozyrMatchesHeld": {"kozyr_held_matches": ONE_BURST},
    "KozyrMixedReleases": {"kozyr_releases": "2x20"},
}


@pytest.mark.parametrize("firing", [None, *RULES])
def test_only_the_alert_for_the_trouble_fires(firing, tmp_path):
    series = HEALTHY | (TROUBLES[firing] if firing else {})
    assert_firing({firing} - {None}, series, tmp_path)


def test_a_level_that_does_not_rise_counts_as_mixed_releases(tmp_path):
    behind = {"kozyr_feature_level": "2x20", "kozyr_release_level": "3x20"}
    assert_firing({"KozyrMixedReleases"}, HEALTHY | behind, tmp_path)


def test_each_alert_links_to_its_own_entry_in_the_runbook():
    runbook = (ROOT / "docs/guides/monitoring.md").read_text().partition("\n## Runbook\n")[2]
    assert re.findall(r"^### (\w+)\n\n[^#\n]", runbook, re.MULTILINE) == list(RULES)
    for alert, rule in RULES.items():
        assert rule["annotations"]["runbook"] == f"docs/guides/monitoring.md#{alert.lower()}"
