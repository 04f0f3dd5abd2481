"""Kubeflow's Notebook: one pod, through a StatefulSet."""

from webhook.fields import annotations_of
from webhook.kinds.demands import OF_A_MADE_STATEFUL_SET
from webhook.kinds.derived_name import DerivedName, Form, revision_labels
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.pod_set import PodSet
from webhook.kinds.reader import Reader

STOPPED_NOTEBOOK = "kubeflow-resource-stopped"


def _notebook(reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, "spec")
    workload.lifecycle.has_own_gang = True
    workload.lifecycle.makes_pods_here = STOPPED_NOTEBOOK not in annotations_of(reader.at(reader.path))
    pod_set = PodSet("pod", (*at, "template"), reader.at((*at, "template")), 1)
    pod_set.places.wrong_places = ((*at, "resources"),)
    pod_set.operator.main, pod_set.operator.main_is_first = next(iter(pod_set.container_names), ""), True
    pod_set.operator.demands = OF_A_MADE_STATEFUL_SET
    workload.pod_sets.append(pod_set)


NOTEBOOK = Kind(
    "kubeflow.org",
    ("v1", "v1beta1", "v1alpha1"),
    "Notebook",
    "notebooks",
    _notebook,
    Docs("1", main_container="The first"),
    prunes_pod_level=True,
    keeps_figures=True,
    derived_names=lambda _: [DerivedName("the Service", form=Form.SERVICE), *revision_labels("")],
)
