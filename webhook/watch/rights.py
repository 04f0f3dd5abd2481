"""What the watcher follows, beside the view's sources and the kinds of workload."""

from webhook.catalog import WITNESSES
from webhook.why.evidence import EVENTS, QUOTAS, Listing

PODS, NODES = Listing(("v1",), "pods"), Listing(("v1",), "nodes")
# What the causes ask for by name.
RECORDS = (
    QUOTAS,
    *(listing for witness in WITNESSES for listing in witness.listings),
    *(witness.pod_groups.listing for witness in WITNESSES if witness.pod_groups),
)
# These stand between a workload and its pods. Only their owners are read.
LINKS = (
    Listing(("apps/v1",), "replicasets"),
    Listing(("kubeflow.org/v1beta1",), "trials"),
    *(Listing(("serving.knative.dev/v1",), each) for each in ("services", "configurations", "revisions")),
    *(Listing(("grove.io/v1alpha1",), each) for each in ("podcliques", "podcliquescalinggroups")),
)
# Each as a group and a resource, for the chart.
READS = tuple(
    (each.api_versions[0].rpartition("/")[0], each.resource)
    for each in dict.fromkeys((PODS, NODES, EVENTS, *RECORDS, *LINKS))
)
