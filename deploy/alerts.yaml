# Prometheus alerting rules. The thresholds are a start. See docs/guides/monitoring.md.
groups:
  - name: kozyr
    rules:
      - alert: KozyrDown
        expr: sum(kozyr_ready) == 0 or absent(kozyr_ready)
        for: 30s
        labels: { urgency: now }
        annotations:
          summary: Nobody can play.
      - alert: KozyrMatchDamaged
        expr: sum(kozyr_refusals_total{reason="MATCH_DAMAGED"}) > 0
        labels: { urgency: now }
        annotations:
          summary: A log was changed or corrupted. Run kozyr audit.
      - alert: KozyrKeyMissing
        expr: sum(rate(kozyr_refusals_total{reason="MATCH_KEY_MISSING"}[5m])) > 0
        labels: { urgency: now }
        annotations:
          summary: A node lacks the key of a match under way. Run kozyr sealing status.
      - alert: KozyrOverloaded
        expr: sum(rate(kozyr_refusals_total{reason="OVERLOADED"}[5m])) > 0
        labels: { urgency: now }
        annotations:
          summary: Work is being shed.
      - alert: KozyrFault
        expr: sum(rate(kozyr_refusals_total{reason="INTERNAL"}[15m])) > 0
        labels: { urgency: soon }
        annotations:
          summary: Kozyr has a fault. Its log says where.
      - alert: KozyrDatabaseLost
        expr: increase(kozyr_database_outages_total[15m]) > 0
        labels: { urgency: soon }
        annotations:
          summary: Postgres, its disk or the way to it is failing.
      - alert: KozyrClockWrong
        expr: abs(kozyr_clock_skew_seconds) > 1
        labels: { urgency: soon }
        annotations:
          summary: The clocks of this node and of the database differ. Past 2 seconds, the node is unready.
      - alert: KozyrSlowCommits
        expr: histogram_quantile(0.99, rate(kozyr_commit_seconds_bucket[5m])) > 0.25
        labels: { urgency: soon }
        annotations:
          summary: The disk or the standby is slow.
      - alert: KozyrShortOfCpu
        expr: histogram_quantile(0.99, rate(kozyr_loop_lag_seconds_bucket[5m])) > 0.1
        labels: { urgency: soon }
        annotations:
          summary: The event loop runs late. Add nodes.
      - alert: KozyrNodesApart
        expr: kozyr_bus_up == 0 or kozyr_peers < scalar(count(kozyr_peers)) - 1
        for: 2m
        labels: { urgency: soon }
        annotations:
          summary: Nodes do not all hear each other, so updates are late and presence is wrong.
      - alert: KozyrOutOfFiles
        expr: process_open_fds / process_max_fds > 0.8 and on (job, instance) kozyr_ready
        labels: { urgency: soon }
        annotations:
          summary: Connections will soon be refused.
      - alert: KozyrBotsFallBack
        expr: sum(rate(kozyr_bot_fallbacks_total[15m])) > 0.1
        labels: { urgency: later }
        annotations:
          summary: Hard and expert bots often move without a search. Raise --bot-workers.
