# Prometheus alerting rules. The thresholds are a start. See docs/guides/monitoring.md.
# Every node reports the backlogs of the whole database, so rules take their max and not their sum.
groups:
  - name: kozyr
    rules:
      - alert: KozyrDown
        expr: sum(kozyr_ready) == 0 or absent(kozyr_ready)
        for: 30s
        labels: { urgency: now }
        annotations:
          summary: Nobody can play.
          runbook: docs/guides/monitoring.md#kozyrdown
      - alert: KozyrMatchDamaged
        expr: sum(kozyr_refusals_total{reason="MATCH_DAMAGED"}) > 0
        labels: { urgency: now }
        annotations:
          summary: A log was changed or corrupted. Run kozyr audit.
          runbook: docs/guides/monitoring.md#kozyrmatchdamaged
      - alert: KozyrMatchesHeld
        expr: max(kozyr_held_matches) > 0
        labels: { urgency: now }
        annotations:
          summary: The database has gone back in time, and matches wait for you. Run kozyr held.
          runbook: docs/guides/monitoring.md#kozyrmatchesheld
      - alert: KozyrOverloaded
        expr: sum(rate(kozyr_refusals_total{reason="OVERLOADED"}[5m])) > 0
        labels: { urgency: now }
        annotations:
          summary: Work is being shed.
          runbook: docs/guides/monitoring.md#kozyroverloaded
      - alert: KozyrFeedLate
        expr: max(kozyr_feed_lag_seconds) > 30
        for: 1m
        labels: { urgency: now }
        annotations:
          summary: Results do not reach the feed, so webhooks and ratings wait too.
          runbook: docs/guides/monitoring.md#kozyrfeedlate
      - alert: KozyrWebhookFailing
        expr: max(kozyr_webhooks_failing) > 0
        for: 5m
        labels: { urgency: soon }
        annotations:
          summary: A webhook's deliveries keep failing. The log names it.
          runbook: docs/guides/monitoring.md#kozyrwebhookfailing
      - alert: KozyrWebhookPaused
        expr: max(kozyr_webhooks_paused) > 0
        labels: { urgency: soon }
        annotations:
          summary: A webhook has answered 410, and gets nothing until it is resumed.
          runbook: docs/guides/monitoring.md#kozyrwebhookpaused
      - alert: KozyrWebhookLate
        expr: max(kozyr_webhook_lag_seconds) > 300
        for: 5m
        labels: { urgency: soon }
        annotations:
          summary: Events have waited more than five minutes for a webhook.
          runbook: docs/guides/monitoring.md#kozyrwebhooklate
      - alert: KozyrWebhooksNotAllowed
        expr: max(kozyr_webhook_backlog) > 0 and max(kozyr_webhooks_allowed) == 0
        for: 1m
        labels: { urgency: soon }
        annotations:
          summary: Events wait for a webhook, and no node has --webhook-hosts.
          runbook: docs/guides/monitoring.md#kozyrwebhooksnotallowed
      - alert: KozyrBacklogsUnknown
        expr: max(kozyr_database_up) == 1 and absent(kozyr_feed_backlog)
        for: 5m
        labels: { urgency: soon }
        annotations:
          summary: No node can read the backlogs, so their alerts cannot fire.
          runbook: docs/guides/monitoring.md#kozyrbacklogsunknown
      - alert: KozyrFault
        expr: sum(rate(kozyr_refusals_total{reason="INTERNAL"}[15m])) > 0
        labels: { urgency: soon }
        annotations:
          summary: Kozyr has a fault. Its log says where.
          runbook: docs/guides/monitoring.md#kozyrfault
      - alert: KozyrDatabaseLost
        expr: increase(kozyr_database_outages_total[15m]) > 0
        labels: { urgency: soon }
        annotations:
          summary: Postgres, its disk or the way to it is failing.
          runbook: docs/guides/monitoring.md#kozyrdatabaselost
      - alert: KozyrClockWrong
        expr: abs(kozyr_clock_skew_seconds) > 1
        labels: { urgency: soon }
        annotations:
          summary: The clocks of this node and of the database differ. Past 2 seconds, the node is unready.
          runbook: docs/guides/monitoring.md#kozyrclockwrong
      - alert: KozyrSlowCommits
        expr: histogram_quantile(0.99, rate(kozyr_commit_seconds_bucket[5m])) > 0.25
        labels: { urgency: soon }
        annotations:
          summary: The disk or the standby is slow.
          runbook: docs/guides/monitoring.md#kozyrslowcommits
      - alert: KozyrShortOfCpu
        expr: histogram_quantile(0.99, rate(kozyr_loop_lag_seconds_bucket[5m])) > 0.1
        labels: { urgency: soon }
        annotations:
          summary: The event loop runs late. Add nodes.
          runbook: docs/guides/monitoring.md#kozyrshortofcpu
      - alert: KozyrNodesApart
        expr: kozyr_bus_up == 0 or kozyr_peers < scalar(count(kozyr_peers)) - 1
        for: 2m
        labels: { urgency: soon }
        annotations:
          summary: Nodes do not all hear each other, so updates are late and presence is wrong.
          runbook: docs/guides/monitoring.md#kozyrnodesapart
      - alert: KozyrOutOfFiles
        expr: process_open_fds / process_max_fds > 0.8 and on (job, instance) kozyr_ready
        labels: { urgency: soon }
        annotations:
          summary: Connections will soon be refused.
          runbook: docs/guides/monitoring.md#kozyroutoffiles
      - alert: KozyrMixedReleases
        expr: max(kozyr_releases) > 1 or max(kozyr_feature_level) < max(kozyr_release_level)
        for: 15m
        labels: { urgency: soon }
        annotations:
          summary: An upgrade has not finished.
          runbook: docs/guides/monitoring.md#kozyrmixedreleases
      - alert: KozyrBotsFallBack
        expr: sum(rate(kozyr_bot_fallbacks_total[15m])) > 0.1
        labels: { urgency: later }
        annotations:
          summary: Hard and expert bots often move without a search. Raise --bot-workers.
          runbook: docs/guides/monitoring.md#kozyrbotsfallback
      - alert: KozyrQueueSlow
        expr: max(kozyr_quick_match_wait_seconds) > 300
        for: 5m
        labels: { urgency: later }
        annotations:
          summary: Players wait more than five minutes for a quick match.
          runbook: docs/guides/monitoring.md#kozyrqueueslow
