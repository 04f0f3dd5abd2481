"""Metrics and the log line of each review. Neither ever holds the object."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import cache, partial
from typing import Final

import orjson
from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from webhook.catalog import RULES
from webhook.engine.unfinished import TOO_LARGE, UNFINISHED, Shortage
from webhook.faults.findings import Finding
from webhook.faults.rules import Check
from webhook.server import logs
from webhook.server.admission import Review

# Longer than any name that Kubernetes accepts, so only a forged request is cut.
_LONGEST_FIELD: Final = 256
_MOST_NAMESPACES: Final = 200
_BUCKETS: Final = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 5.0)
_NO_CHECKS: Final = frozenset(
    [TOO_LARGE, UNFINISHED, *(r.id for r in RULES.values() if not isinstance(r, Check))]
)

# For each source of the cluster view: its state, and when it was last heard from, on the monotonic clock.
SourceStates = Mapping[str, tuple[str, float]]


class Signals:
    def __init__(
        self,
        kinds: Iterable[str],
        expiry: Callable[[], datetime | None] = lambda: None,
        sources: Callable[[], SourceStates] = dict,
    ) -> None:
        self._kinds = frozenset(kinds)
        registry = self._registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(_Health(expiry, sources))
        counter = partial(Counter, registry=registry)
        reviews = counter("muster_reviews", "Reviews answered.", ["webhook", "kind", "outcome"])
        findings = counter("muster_findings", "Findings made.", ["webhook", "rule", "severity"])
        histogram = partial(Histogram, registry=registry, buckets=_BUCKETS)
        durations = histogram("muster_review_duration_seconds", "Time to answer.", ["webhook"])
        # To look up a series takes longer than to add to it.
        self._reviews, self._findings = cache(reviews.labels), cache(findings.labels)
        self._durations = cache(durations.labels)
        would_deny = counter(
            "muster_would_deny",
            "Requests that a rule would have denied, but for `warn` mode.",
            # Prometheus gives `namespace` to the pod that it scrapes.
            ["workload_namespace", "rule"],
        )
        self._would_deny, self._namespaces = cache(would_deny.labels), set[str]()
        self.bad_requests = counter("muster_bad_requests", "Bodies that were no review.")
        self.rule_errors = counter(
            "muster_rule_errors", "Times that a rule failed, and was skipped.", ["rule"]
        )
        self.unfinished = counter(
            "muster_unfinished_reviews",
            "Reviews for which muster ran out of time or room.",
            ["webhook", "shortage"],
        )
        # Prometheus sees no increase in a series that starts at 1.
        for webhook in ("mutate", "validate"):
            for shortage in Shortage:
                self.unfinished.labels(webhook, shortage)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)

    def reviewed(
        self, webhook: str, review: Review, outcome: str, findings: list[Finding], seconds: float
    ) -> None:
        kind = review.kind if review.kind in self._kinds else "other"
        counted = _counted(webhook, review, outcome, findings) if findings else findings
        self._reviews(webhook, kind, outcome).inc()
        self._durations(webhook).observe(seconds)
        for finding in counted:
            self._findings(webhook, finding.rule, finding.severity).inc()
        if counted:
            self._count_spared(review.namespace, counted)
        line = {
            "time": datetime.now(UTC),
            "level": "error" if outcome == "error" else "info",
            "message": "review",
            "webhook": webhook,
            "uid": review.uid[:_LONGEST_FIELD],
            "operation": review.operation[:_LONGEST_FIELD],
            "kind": review.kind[:_LONGEST_FIELD],
            "namespace": review.namespace[:_LONGEST_FIELD],
            "name": review.name[:_LONGEST_FIELD],
            "user": review.user[:_LONGEST_FIELD],
            "dryRun": review.dry_run,
            "outcome": outcome,
            "rules": sorted({finding.rule for finding in findings}),
            "ms": int(seconds * 1e6) / 1000,
        }
        # Past `logging`, which would cost as much as the engine does.
        logs.write_after_answering(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))

    def _count_spared(self, namespace: str, findings: list[Finding]) -> None:
        for rule in {finding.rule for finding in findings if finding.would_deny}:
            if len(self._namespaces) < _MOST_NAMESPACES:
                self._namespaces.add(namespace[:_LONGEST_FIELD])
            self._would_deny(namespace if namespace in self._namespaces else "(other)", rule).inc()


def _counted(webhook: str, review: Review, outcome: str, findings: list[Finding]) -> list[Finding]:
    """What a check finds at /mutate it finds again at /validate, unless the request ends here."""
    # `muster probe` sends a faulty Job to learn the mode.
    if review.request and review.request.is_probe:
        return []
    if webhook == "mutate" and outcome != "denied":
        findings = [finding for finding in findings if finding.rule in _NO_CHECKS]
    return findings


class _Health(Collector):
    def __init__(self, expiry: Callable[[], datetime | None], sources: Callable[[], SourceStates]) -> None:
        self._expiry, self._sources = expiry, sources

    def collect(self) -> Iterator[Metric]:
        expiry = self._expiry()
        yield GaugeMetricFamily(
            "muster_certificate_expiry_timestamp_seconds",
            "When the serving certificate expires.",
            expiry.timestamp() if expiry else 0,
        )
        age = GaugeMetricFamily(
            "muster_view_age_seconds", "Time since a source was heard from.", labels=["source"]
        )
        states = GaugeMetricFamily(
            "muster_view_state", "1 for the state of each source.", labels=["source", "state"]
        )
        for source, (state, heard) in self._sources().items():
            age.add_metric([source], time.monotonic() - heard)
            states.add_metric([source, state], 1)
        yield age
        yield states
        dropped = CounterMetricFamily(
            "muster_log_lines_dropped", "Log lines that nobody was reading.", labels=["stream"]
        )
        for stream in ("stdout", "stderr"):
            dropped.add_metric([stream], logs.dropped[stream])
        yield dropped
