"""What the watcher tells Prometheus. The gauges are worked out afresh after each round."""

from collections import Counter
from collections.abc import Iterator, Mapping

import prometheus_client
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from webhook.watch.standing import Standing
from webhook.watch.store import Id

_DELAYS = (5, 15, 60, 300, 900, 1800, 3600, 4 * 3600, 12 * 3600, 86400, 3 * 86400)
_SIZES = ((0, "0"), (1, "1"), (8, "2-8"), (64, "9-64"))
# Tenants choose the names, and each makes some seventy series.
_MOST_QUEUES = 200


class Metrics(Collector):
    def __init__(self, outcomes: Mapping[str, int]) -> None:
        self.registry = registry = prometheus_client.CollectorRegistry()
        self._outcomes, self._queues = outcomes, set[str]()
        self._gauges: list[Metric] = []
        self._delay = prometheus_client.Histogram(
            "muster_start_delay_seconds",
            "From submission to running",
            ("queue", "size"),
            registry=registry,
            buckets=_DELAYS,
        )
        self.stale = prometheus_client.Gauge(
            "muster_watch_stale", "1 while the view is behind", registry=registry
        )
        self.pending = prometheus_client.Gauge(
            "muster_watch_pending_events", "Events that wait to be written", registry=registry
        )
        self.judgements = prometheus_client.Counter(
            "muster_watch_judgements", "Workloads judged", registry=registry
        )
        self.errors = prometheus_client.Counter(
            "muster_watch_errors", "Workloads that muster failed on", registry=registry
        )
        self.stale.set(1)
        prometheus_client.ProcessCollector(registry=registry)
        registry.register(self)

    def observe_start(self, queue: str, devices: int, seconds: float) -> None:
        if len(self._queues) < _MOST_QUEUES:
            self._queues.add(queue)
        size = next((name for most, name in _SIZES if devices <= most), "65+")
        self._delay.labels(queue if queue in self._queues else "(other)", size).observe(seconds)

    def count(self, standings: Mapping[Id, Standing], now: float) -> None:
        counts: Counter[tuple[str, ...]] = Counter()
        idle: Counter[tuple[str, ...]] = Counter()
        oldest: dict[tuple[str, ...], float] = {}
        broken: Counter[tuple[str, ...]] = Counter()
        for (namespace, _), standing in standings.items():
            broken.update((namespace, rule) for rule, _ in standing.broken)
            held = standing.held
            if held and not standing.is_overdue(now):
                continue
            for resource, count in standing.idle:
                idle[namespace, resource] += count
            if held:
                counts[namespace, held.verdict, held.gate, held.cause] += 1
                oldest[namespace, held.verdict] = max(
                    oldest.get((namespace, held.verdict), 0), now - standing.since
                )
        self._gauges = [
            _gauge(
                "unstarted_workloads", "Workloads that have not started", ("verdict", "gate", "cause"), counts
            ),
            _gauge("unstarted_oldest_seconds", "The longest wait", ("verdict",), oldest),
            _gauge("idle_devices", "Held by the pods of workloads that are not running", ("resource",), idle),
            _gauge(
                "workloads_breaking_rules", "Stored workloads that a house rule would deny", ("rule",), broken
            ),
        ]

    def collect(self) -> Iterator[Metric]:
        yield from self._gauges
        events = CounterMetricFamily("muster_watch_events", "Writes of Events", labels=("outcome",))
        for outcome, count in self._outcomes.items():
            events.add_metric([outcome], count)
        yield events


def _gauge(
    name: str, meaning: str, labels: tuple[str, ...], values: Mapping[tuple[str, ...], float]
) -> Metric:
    gauge = GaugeMetricFamily(f"muster_{name}", meaning, labels=("workload_namespace", *labels))
    for each, value in sorted(values.items()):
        gauge.add_metric(list(map(str, each)), value)
    return gauge
