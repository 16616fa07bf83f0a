"""Prometheus answers every query of the dashboard from the series that a real node has."""

import json
import re

import pytest

from tests.support.cluster import member_at, play_across, until_metric
from tests.support.prometheus import ROOT, promtool, scraped

DASHBOARD = json.loads((ROOT / "deploy/dashboard.json").read_text())
QUERIES = [target["expr"] for panel in DASHBOARD["panels"] for target in panel.get("targets", ())]


@pytest.fixture
async def series(tmp_path, url):
    """Each of them rises, so that it has a rate."""
    async with member_at(tmp_path, url) as (node, users):
        await play_across(users, users)
        await until_metric(node.http_address, "kozyr_feed_backlog", 0)
        samples = await scraped(node.http_address)
    names = (name.removesuffix("}").partition("{") for name in samples)
    return {f'{name}{{job="kozyr",{labels}}}': "0+1x20" for name, _, labels in names}


def answered(queries, series, folder):
    filled = (q.replace("$job", "kozyr").replace("$__rate_interval", "5m") for q in queries)
    checks = [{"expr": f"absent({q})", "eval_time": "20m", "exp_samples": []} for q in filled]
    return promtool(series, folder, promql_expr_test=checks)


def test_every_query_has_an_answer_and_a_wrong_one_would_not(series, tmp_path):
    job = DASHBOARD["templating"]["list"][1]["query"]
    assert len(QUERIES) > 20

    done = answered(
        [*QUERIES, re.fullmatch(r"label_values\((\w+), job\)", job)[1]], series, tmp_path
    )

    assert done.returncode == 0, done.stdout + done.stderr
    for wrong in ("max(kozyr_webhook_backlogs)", "rate(kozyr_entries_total)"):
        assert answered([wrong], series, tmp_path).returncode == 1


def test_no_panel_covers_another():
    cells = [
        (x, y)
        for place in (panel["gridPos"] for panel in DASHBOARD["panels"])
        for x in range(place["x"], place["x"] + place["w"])
        for y in range(place["y"], place["y"] + place["h"])
    ]
    assert len(cells) == len(set(cells))
