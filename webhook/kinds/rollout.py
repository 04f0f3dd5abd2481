"""Argo's Rollout, which keeps ReplicaSets as a Deployment does."""

from webhook.fields import brief
from webhook.kinds.builtin import DEPLOYMENT
from webhook.kinds.demands import OF_AN_APPLICATION
from webhook.kinds.reader import Reader

_OF_A_ROLLOUT = OF_AN_APPLICATION._replace(by="a Rollout")


def _rollout(reader: Reader) -> None:
    # The object that it names holds the template, and is checked by itself.
    if reference := reader.at((*reader.path, "spec", "workloadRef")):
        reader.workload.unread.append(f"the template of {brief(reference.get('name'))}, its workloadRef")
        return
    DEPLOYMENT.read(reader)
    reader.workload.pod_sets[0].operator.demands = _OF_A_ROLLOUT


ROLLOUT = DEPLOYMENT._replace(
    group="argoproj.io",
    versions=("v1alpha1",),
    kind="Rollout",
    resource="rollouts",
    read=_rollout,
    custom=True,
)
