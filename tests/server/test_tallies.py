"""The tallies are exposed as prometheus_client exposes its own metrics."""

from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest

from webhook.faults.findings import Finding, Severity
from webhook.server.tallies import Tallies

BUCKETS = (0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.1, 0.25, 1, 5)


def lines(registry):
    return [line for line in generate_latest(registry).splitlines() if b"_created" not in line]


def test_the_same_text():
    ours, theirs, tallies = CollectorRegistry(), CollectorRegistry(), Tallies()
    ours.register(tallies)
    reviews = Counter("muster_reviews", "Reviews answered.", ["webhook", "kind", "outcome"], registry=theirs)
    findings = Counter("muster_findings", "Findings made.", ["webhook", "rule", "severity"], registry=theirs)
    name = "muster_review_duration_seconds"
    latency = Histogram(name, "Time to answer.", ["webhook"], registry=theirs, buckets=BUCKETS)
    assert lines(ours) == lines(theirs)
    for n, seconds in enumerate([0, *BUCKETS, 0.003, 0.003, 60]):
        webhook = "mutate" if n % 3 else "validate"
        tallies.add(webhook, "Job", "patched", [Finding("gpu-name", Severity.REPAIR, (), "")] * 2, seconds)
        reviews.labels(webhook, "Job", "patched").inc()
        findings.labels(webhook, "gpu-name", "repair").inc(2)
        latency.labels(webhook).observe(seconds)
    assert lines(ours) == lines(theirs)
