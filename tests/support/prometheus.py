"""Prometheus's own evaluation of alerts and queries, over 20 minutes with a sample in each."""

import subprocess
from pathlib import Path

import yaml

from tests.support.cluster import page
from tests.support.daemons import program

ROOT = Path(__file__).parents[2]
RULES_FILE = ROOT / "deploy/alerts.yaml"
(GROUP,) = yaml.safe_load(RULES_FILE.read_text())["groups"]
RULES = {rule["alert"]: rule for rule in GROUP["rules"]}


async def scraped(http_address):
    """Each series of a real node, with its value."""
    lines = (await page(http_address, "/metrics")).text.splitlines()
    samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
    return {series: float(value) for series, value in samples}


def promtool(series, folder, **checks):
    inputs = [{"series": name, "values": values} for name, values in series.items()]
    case = {"interval": "1m", "input_series": inputs, **checks}
    tests = folder / "tests.yaml"
    tests.write_text(yaml.safe_dump({"rule_files": [str(RULES_FILE)], "tests": [case]}))
    command = [program("promtool", package="prometheus"), "test", "rules", tests]
    return subprocess.run(command, capture_output=True, text=True)


def assert_firing(firing, series, folder):
    """These alerts, and no other."""
    assert firing <= RULES.keys()
    checks = [
        {
            "eval_time": "20m",
            "alertname": alert,
            "exp_alerts": [{"exp_labels": rule["labels"], "exp_annotations": rule["annotations"]}]
            if alert in firing
            else [],
        }
        for alert, rule in RULES.items()
    ]
    done = promtool(series, folder, alert_rule_test=checks)
    assert done.returncode == 0, done.stdout + done.stderr
