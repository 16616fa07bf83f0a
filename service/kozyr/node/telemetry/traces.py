"""OpenTelemetry spans, made once the work is done. Only a node that traces imports this."""

import time

from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace import SpanKind, StatusCode
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from kozyr.api.admission import Admission, Call
from kozyr.core.refusals import Reason
from kozyr.store.engines.group_commit import Batch
from kozyr.store.store import Store

EXPORT_SECONDS = 3  # short, since a collector that is down holds up a node's stop

_FAULTS = (Reason.INTERNAL, Reason.MATCH_DAMAGED, Reason.STORE_UNAVAILABLE, Reason.OVERLOADED)


class Traces:
    def __init__(self, collector: str, admission: Admission, store: Store) -> None:
        resource = Resource.create({"service.name": "kozyr"}).merge(OTELResourceDetector().detect())
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        exporter = OTLPSpanExporter(f"{collector.rstrip('/')}/v1/traces", timeout=EXPORT_SECONDS)
        self._provider.add_span_processor(BatchSpanProcessor(exporter))
        self._tracer = self._provider.get_tracer("kozyr")
        self._propagator = TraceContextTextMapPropagator()
        admission.on_call.append(self._called)
        store.commits.on_batch.append(self._batched)

    def _called(self, call: Call) -> None:
        method = f"{call.route.service}/{call.route.name}"
        span = self._tracer.start_span(
            method,
            self._propagator.extract({"traceparent": call.headers.traceparent}),
            SpanKind.SERVER,
            {"rpc.method": method, "kozyr.outcome": call.outcome}
            | {f"kozyr.{name}": value for name, value in call.ids.items()},
            start_time=_ago(call.seconds),
        )
        if call.outcome in _FAULTS:
            span.set_status(StatusCode.ERROR)
        span.end()

    def _batched(self, batch: Batch) -> None:
        """A commit serves many calls, so it is the child of none."""
        counts = {"kozyr.entries": batch.size, "kozyr.conflicts": batch.size - batch.won}
        self._tracer.start_span("commit", attributes=counts, start_time=_ago(batch.seconds)).end()

    def close(self) -> None:
        """Blocks while the last spans are sent."""
        self._provider.shutdown()


def _ago(seconds: float) -> int:
    return time.time_ns() - round(seconds * 1e9)
