"""The templates from which a workload's controller makes claims."""

from webhook.fields import Object, Path, get, name_of
from webhook.kinds.reader import entries
from webhook.kinds.workload import Workload

# Within `spec`: those of a StatefulSet or a Workflow, a CronWorkflow, and a LeaderWorkerSet.
_TEMPLATES = tuple((*at, "volumeClaimTemplates") for at in ((), ("workflowSpec",), ("leaderWorkerTemplate",)))
TEMPLATE_KEYS = frozenset(("volumeClaimPolicies", *(each[0] for each in _TEMPLATES)))

# By name: each claim template, and where it is.
Templates = dict[str, tuple[Object, Path]]


def templates_of(workload: Workload) -> Templates:
    at = (*workload.path, "spec")
    spec, found = workload.at(at), []
    for within in _TEMPLATES:
        found += entries(get(spec, within), (*at, *within))
    # A JobSet's.
    for policy, path in entries(spec.get("volumeClaimPolicies"), (*at, "volumeClaimPolicies")):
        found += entries(policy.get("templates"), (*path, "templates"))
    return {name_of(template): (template, path) for template, path in found}
