"""Label selectors, and the terms with which a pod spec asks to be near other pods, or away from them."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from webhook.fields import Object, as_list, as_map, as_text, brief, get, maps_in
from webhook.pacing import count_work
from webhook.view.node_sets import whole_number_in

# Labels that a pod gets from its controller, and that no template shows.
_CONTROLLERS_LABEL = re.compile(
    r"job-name|controller-uid|(batch\.kubernetes|jobset\.sigs\.k8s|ray)\.io/.*|(training|katib)\.kubeflow\.org/.*"
)
# Of those, the ones whose value starts with the workload's name, or with at least this much of it.
_NAME_LABEL = re.compile(r"(.*/)?(job-name|jobset-name)|ray\.io/cluster")
_LEAST_OF_A_NAME = 20
_MOST_TOLD = 3


class Term(NamedTuple):
    term: Object
    required: bool
    # It draws pods together. Anti-affinity and spread keep them apart.
    attracts: bool

    @property
    def keys(self) -> set[str]:
        """The labels that it reads."""
        selector = as_map(self.term.get("labelSelector"))
        named = [expression.get("key") for expression in maps_in(selector.get("matchExpressions"))]
        named += as_list(self.term.get("matchLabelKeys")) + as_list(self.term.get("mismatchLabelKeys"))
        return {*as_map(selector.get("matchLabels")), *map(as_text, named)}

    @property
    def reads_controllers_labels(self) -> bool:
        return any(map(_CONTROLLERS_LABEL.fullmatch, self.keys))

    def names_another_workload(self, own_name: str) -> bool:
        selector = as_map(self.term.get("labelSelector"))
        allowed = [(key, [value]) for key, value in as_map(selector.get("matchLabels")).items()]
        for expression in maps_in(selector.get("matchExpressions")):
            if expression.get("operator") == "In":
                allowed.append((as_text(expression.get("key")), as_list(expression.get("values"))))
        stem = own_name[:_LEAST_OF_A_NAME]
        return any(
            _NAME_LABEL.fullmatch(key) and not any(as_text(value).startswith(stem) for value in values)
            for key, values in allowed
        )

    def selects(self, labels: Object) -> bool:
        selector = self.term.get("labelSelector")
        return isinstance(selector, dict) and selects(selector, labels)


def affinity_terms(spec: Object) -> Iterator[Term]:
    for kind in ("podAffinity", "podAntiAffinity"):
        affinity, attracts = as_map(get(spec, ("affinity", kind))), kind == "podAffinity"
        for term in maps_in(affinity.get("requiredDuringSchedulingIgnoredDuringExecution")):
            yield Term(term, required=True, attracts=attracts)
        for weighted in maps_in(affinity.get("preferredDuringSchedulingIgnoredDuringExecution")):
            yield Term(as_map(weighted.get("podAffinityTerm")), required=False, attracts=attracts)


def spread_terms(spec: Object) -> Iterator[Term]:
    for term in maps_in(spec.get("topologySpreadConstraints")):
        yield Term(term, required=term.get("whenUnsatisfiable") == "DoNotSchedule", attracts=False)


def selects(selector: Object, labels: Mapping[str, Any]) -> bool:
    count_work(1)
    equal = all(labels.get(key) == value for key, value in as_map(selector.get("matchLabels")).items())
    return equal and all(holds(each, labels) for each in maps_in(selector.get("matchExpressions")))


def in_words(selector: Object) -> str:
    parts = [f"{key}={value}" for key, value in as_map(selector.get("matchLabels")).items()]
    for each in maps_in(selector.get("matchExpressions")):
        values = ", ".join(map(str, as_list(each.get("values"))))
        parts.append(f"{each.get('key')} {each.get('operator')} {values}".rstrip())
    return " and ".join(map(brief, parts[:_MOST_TOLD]))


def holds(expression: Object, labels: Mapping[str, Any]) -> bool:
    key, operator = as_text(expression.get("key")), expression.get("operator")
    if operator in ("Exists", "DoesNotExist"):
        return key in labels if operator == "Exists" else key not in labels
    if operator in ("Gt", "Lt"):
        number = whole_number_in(labels.get(key))
        bound = whole_number_in(next(iter(as_list(expression.get("values"))), None))
        if number is None or bound is None:
            return False
        return number > bound if operator == "Gt" else number < bound
    is_listed = key in labels and labels[key] in as_list(expression.get("values"))
    return is_listed if operator == "In" else not is_listed
