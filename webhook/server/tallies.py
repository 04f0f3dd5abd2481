"""The metrics that every review adds to. prometheus_client's own would take a thirtieth of its time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from threading import Lock
from typing import Final

from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily, Metric

from webhook.faults.findings import Finding

_BUCKETS: Final = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1.0, 5.0)


class _Durations:
    def __init__(self) -> None:
        self.counts = [0] * (len(_BUCKETS) + 1)
        self.total = 0.0


class Tallies:
    def __init__(self) -> None:
        self._lock = Lock()
        self._reviews: dict[tuple[str, ...], int] = {}
        self._findings: dict[tuple[str, ...], int] = {}
        self._durations: dict[str, _Durations] = defaultdict(_Durations)

    def add(self, webhook: str, kind: str, outcome: str, findings: list[Finding], seconds: float) -> None:
        with self._lock:
            _add_one(self._reviews, (webhook, kind, outcome))
            for finding in findings:
                _add_one(self._findings, (webhook, finding.rule, finding.severity))
            durations = self._durations[webhook]
            durations.counts[bisect_left(_BUCKETS, seconds)] += 1
            durations.total += seconds

    def collect(self) -> Iterator[Metric]:
        reviews = CounterMetricFamily(
            "muster_reviews", "Reviews answered.", labels=["webhook", "kind", "outcome"]
        )
        findings = CounterMetricFamily(
            "muster_findings", "Findings made.", labels=["webhook", "rule", "severity"]
        )
        latency = HistogramMetricFamily(
            "muster_review_duration_seconds", "Time to answer.", labels=["webhook"]
        )
        bounds = [*map(str, _BUCKETS), "+Inf"]
        with self._lock:
            for family, counts in ((reviews, self._reviews), (findings, self._findings)):
                for labels, count in counts.items():
                    family.add_metric([str(label) for label in labels], count)
            for webhook, durations in self._durations.items():
                buckets = list(zip(bounds, accumulate(durations.counts), strict=True))
                latency.add_metric([webhook], buckets, durations.total)
        return iter((reviews, findings, latency))


def _add_one(counts: dict[tuple[str, ...], int], labels: tuple[str, ...]) -> None:
    counts[labels] = counts.get(labels, 0) + 1
