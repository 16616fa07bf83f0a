"""Prometheus metrics. Play only adds to plain numbers; all else happens at a scrape.

No label comes from a caller, so there are few series and no secret in them.
"""

import asyncio
import time
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import accumulate

from prometheus_client import CollectorRegistry, ProcessCollector
from prometheus_client.core import (
    CounterMetricFamily,
    GaugeMetricFamily,
    HistogramMetricFamily,
    Metric,
)
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from kozyr.api.admission import Admission, Call
from kozyr.match.version import MatchVersion
from kozyr.runtime.matches.matches import Matches
from kozyr.store.engines.group_commit import Batch

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
SIZES = (1, 2, 5, 10, 25, 50, 100, 250, 500, 1000)
LAG_SAMPLE_SECONDS = 0.25


class Histogram:
    """The library's own takes a lock for each observation."""

    def __init__(self, bounds: tuple[float, ...] = SECONDS) -> None:
        self._bounds = bounds
        self._counts = [0] * (len(bounds) + 1)
        self._sum = 0.0

    def observe(self, value: float) -> None:
        self._counts[bisect_left(self._bounds, value)] += 1
        self._sum += value

    def add_to(self, family: HistogramMetricFamily, *labels: str) -> HistogramMetricFamily:
        bounds = [*(str(float(bound)) for bound in self._bounds), "+Inf"]
        buckets = list(zip(bounds, accumulate(self._counts), strict=True))
        family.add_metric(labels, buckets, self._sum)
        return family


class Metrics:
    def __init__(self, matches: Matches, admission: Admission) -> None:
        self._commands: Counter[str | None] = Counter()
        self._calls: Counter[tuple[str, str]] = Counter()
        self._call_seconds: defaultdict[str, Histogram] = defaultdict(Histogram)
        self._commit_seconds, self._batch_size = Histogram(), Histogram(SIZES)
        self._lag = Histogram()
        self._conflicts = 0
        self._readings: list[Callable[[], Metric]] = []
        self._registry = CollectorRegistry()
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        matches.commands.on_commit.append(self._committed)
        matches.store.commits.on_batch.append(self._batched)
        admission.on_call.append(self._called)

    def gauge(self, name: str, meaning: str, read: Callable[[], float | None]) -> None:
        """While `read` gives None, the metric has no series."""
        self._readings.append(lambda: GaugeMetricFamily(f"kozyr_{name}", meaning, read()))

    def counter(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        self._readings.append(lambda: CounterMetricFamily(f"kozyr_{name}", meaning, read()))

    def counters(self, name: str, meaning: str, label: str, counts: Mapping[str, int]) -> None:
        def read() -> Metric:
            family = CounterMetricFamily(f"kozyr_{name}", meaning, labels=[label])
            for value, count in counts.items():
                family.add_metric([value], count)
            return family

        self._readings.append(read)

    def _committed(self, version: MatchVersion) -> None:
        self._commands[version.envelope.command.WhichOneof("kind")] += 1

    def _batched(self, batch: Batch) -> None:
        self._commit_seconds.observe(batch.seconds)
        self._batch_size.observe(batch.size)
        self._conflicts += batch.size - batch.won

    def _called(self, call: Call) -> None:
        self._calls[call.route.name, call.outcome] += 1
        if not call.route.streams_out:
            self._call_seconds[call.route.name].observe(call.seconds)

    async def sample_lag(self) -> None:
        while True:
            due = time.perf_counter() + LAG_SAMPLE_SECONDS
            await asyncio.sleep(LAG_SAMPLE_SECONDS)
            self._lag.observe(max(0, time.perf_counter() - due))

    def collect(self) -> Iterator[Metric]:
        entries = CounterMetricFamily("kozyr_entries", "Entries appended.", labels=["command"])
        for kind, count in self._commands.items():
            entries.add_metric([str(kind)], count)
        calls = CounterMetricFamily("kozyr_calls", "Calls ended.", labels=["method", "outcome"])
        for labels, count in self._calls.items():
            calls.add_metric(labels, count)
        call_seconds = HistogramMetricFamily(
            "kozyr_call_seconds", "How long unary calls took.", labels=["method"]
        )
        for method, histogram in self._call_seconds.items():
            histogram.add_to(call_seconds, method)
        yield from (entries, calls, call_seconds)
        yield CounterMetricFamily(
            "kozyr_append_conflicts", "Appends whose version was taken.", self._conflicts
        )
        for histogram, name, meaning in (
            (self._commit_seconds, "kozyr_commit_seconds", "How long group commits took."),
            (self._batch_size, "kozyr_commit_entries", "Entries in each group commit."),
            (self._lag, "kozyr_loop_lag_seconds", "How late the event loop ran a timer."),
        ):
            yield histogram.add_to(HistogramMetricFamily(name, meaning))
        for read in self._readings:
            yield read()

    def page(self) -> Route:
        async def scrape(_: Request) -> Response:
            return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

        return Route("/metrics", scrape)
