"""Prometheus metrics. A move only adds to a plain number, which a scrape reads.

No label comes from a caller, so there are few series and no secret in them.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import cache, partial

import prometheus_client as prometheus
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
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


class Metrics:
    def __init__(self, matches: Matches, admission: Admission) -> None:
        prometheus.disable_created_metrics()  # type: ignore[no-untyped-call]
        self._readings: list[Callable[[], Metric]] = []
        self._registry = prometheus.CollectorRegistry()
        self._registry.register(self)
        prometheus.ProcessCollector(registry=self._registry)
        counter = partial(prometheus.Counter, namespace="kozyr", registry=self._registry)
        histogram = partial(
            prometheus.Histogram, namespace="kozyr", registry=self._registry, buckets=SECONDS
        )
        # Finding a series by its labels costs more than adding to it.
        self._calls = cache(counter("calls", "Calls ended.", ["method", "outcome"]).labels)
        call_seconds = histogram("call_seconds", "How long unary calls took.", ["method"])
        self._call_seconds = cache(call_seconds.labels)
        self._conflicts = counter("append_conflicts", "Appends whose version was taken.")
        self._commit_seconds = histogram("commit_seconds", "How long group commits took.")
        self._batches = histogram("commit_entries", "Entries in each group commit.", buckets=SIZES)
        self._lag = histogram("loop_lag_seconds", "How late the event loop ran a timer.")
        self._commands: Counter[str] = Counter()
        self.counters("entries", "Entries appended.", "command", self._commands)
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
        self._commands[str(version.envelope.command.WhichOneof("kind"))] += 1

    def _batched(self, batch: Batch) -> None:
        self._commit_seconds.observe(batch.seconds)
        self._batches.observe(batch.size)
        self._conflicts.inc(batch.size - batch.won)

    def _called(self, call: Call) -> None:
        self._calls(call.route.name, call.outcome).inc()
        if not call.route.streams_out:
            self._call_seconds(call.route.name).observe(call.seconds)

    async def sample_lag(self) -> None:
        while True:
            due = time.perf_counter() + LAG_SAMPLE_SECONDS
            await asyncio.sleep(LAG_SAMPLE_SECONDS)
            self._lag.observe(max(0, time.perf_counter() - due))

    def collect(self) -> Iterator[Metric]:
        for read in self._readings:
            yield read()

    def page(self) -> Route:
        async def scrape(_: Request) -> Response:
            return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)

        return Route("/metrics", scrape)
