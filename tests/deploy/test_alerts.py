"""Under promtool, each alert is silent on a healthy node and fires on its own trouble."""

import subprocess
from pathlib import Path

import pytest
import yaml

from tests.support.daemons import program

RULES_FILE = Path(__file__).parents[2] / "deploy/alerts.yaml"
(GROUP,) = yaml.safe_load(RULES_FILE.read_text())["groups"]
RULES = {rule["alert"]: rule for rule in GROUP["rules"]}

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
}
TROUBLES = {
    "KozyrDown": {"kozyr_ready": "1x17 0x2"},
    "KozyrMatchDamaged": {'kozyr_refusals_total{reason="MATCH_DAMAGED"}': ONE_BURST},
    "KozyrKeyMissing": {'kozyr_refusals_total{reason="MATCH_KEY_MISSING"}': ONE_BURST},
    "KozyrOverloaded": {'kozyr_refusals_total{reason="OVERLOADED"}': ONE_BURST},
    "KozyrFault": {'kozyr_refusals_total{reason="INTERNAL"}': ONE_BURST},
    "KozyrDatabaseLost": {"kozyr_database_outages_total": ONE_BURST},
    "KozyrClockWrong": {"kozyr_clock_skew_seconds": "-45x20"},
    "KozyrSlowCommits": {'kozyr_commit_seconds_bucket{le="0.05"}': ZERO},
    "KozyrShortOfCpu": {'kozyr_loop_lag_seconds_bucket{le="0.05"}': ZERO},
    "KozyrNodesApart": {"kozyr_bus_up": ZERO},
    "KozyrOutOfFiles": {"process_open_fds": "90x20"},
    "KozyrBotsFallBack": {"kozyr_bot_fallbacks_total": RISING},
}


def expected(alert):
    rule = RULES[alert]
    return [{"exp_labels": rule["labels"], "exp_annotations": rule["annotations"]}]


@pytest.mark.parametrize("firing", [None, *RULES])
def test_only_the_alert_for_the_trouble_fires(firing, tmp_path):
    series = HEALTHY | (TROUBLES[firing] if firing else {})
    case = {
        "interval": "1m",
        "input_series": [{"series": name, "values": values} for name, values in series.items()],
        "alert_rule_test": [
            {
                "eval_time": "20m",
                "alertname": alert,
                "exp_alerts": expected(alert) if alert == firing else [],
            }
            for alert in RULES
        ],
    }
    tests = tmp_path / "tests.yaml"
    tests.write_text(yaml.safe_dump({"rule_files": [str(RULES_FILE)], "tests": [case]}))

    command = [program("promtool", package="prometheus"), "test", "rules", tests]
    done = subprocess.run(command, capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + done.stderr
