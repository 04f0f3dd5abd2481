"""Nodes that an autoscaler could add. What a pool does not state of their size is unlimited."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from webhook.fields import Object, as_list, as_text
from webhook.pacing import count_work
from webhook.resources.amounts import Amounts
from webhook.view.node_sets import whole_number_in
from webhook.view.tolerations import Taint

# A node gets the labels under these domains from Kubernetes or from its cloud, whatever its pool says.
_CLOUDS = ("k8s.aws", "amazonaws.com", "aws.com", "azure.com", "k8s.gcp", "cloud.google.com", "gke.io")
_WELL_KNOWN = ("kubernetes.io", "k8s.io", "karpenter.sh", *_CLOUDS)


class Values(NamedTuple):
    """The values that one label of a future node could have."""

    # None is any.
    only: frozenset[str] | None = None
    never: frozenset[str] = frozenset()
    above: float = -math.inf
    below: float = math.inf
    may_be_absent: bool = True

    def narrowed(self, expression: Object) -> "Values":
        given = [as_text(value) for value in as_list(expression.get("values"))]
        bound, present = whole_number_in(next(iter(given), "")), self._replace(may_be_absent=False)
        match expression.get("operator"):
            case "In":
                return present._replace(only=frozenset(given) if self.only is None else self.only & {*given})
            case "NotIn":
                return self._replace(never=self.never | {*given})
            case "Exists":
                return present
            case "DoesNotExist":
                return self._replace(only=frozenset())
            case "Gt" | "Gte" as operator if bound is not None:
                return present._replace(above=max(self.above, bound if operator == "Gt" else bound - 1))
            case "Lt" | "Lte" as operator if bound is not None:
                return present._replace(below=min(self.below, bound if operator == "Lt" else bound + 1))
        return self

    @property
    def listed(self) -> list[str]:
        """Those of `only` that are left."""
        count_work(1 + len(self.only or ()))
        return sorted(value for value in (self.only or frozenset()) - self.never if self._is_within(value))

    @property
    def is_possible(self) -> bool:
        return self.may_be_absent or bool(self.listed) or (self.only is None and self.below - self.above > 1)

    def _is_within(self, value: str) -> bool:
        if (self.above, self.below) == (-math.inf, math.inf):
            return True
        number = whole_number_in(value)
        return number is not None and self.above < number < self.below


class Pool(NamedTuple):
    labels: Mapping[str, Values]
    taints: tuple[Taint, ...]
    # The most that one node has.
    allocatable: Amounts
    # The most that all of its nodes have together, and how many those may be.
    limits: Amounts
    max_nodes: int | None
    # The labels by which to know the nodes that it has already.
    members: Mapping[str, str]

    def values_of(self, key: str) -> Values:
        if key in self.labels:
            return self.labels[key]
        domain = key.rpartition("/")[0]
        # No name that is known today will be a new node's.
        is_open = domain.endswith(_WELL_KNOWN) and key != "kubernetes.io/hostname"
        return Values() if is_open else Values(only=frozenset())

    def narrowed(self, expressions: Iterable[Object]) -> "Pool | None":
        """The part of it whose nodes would meet them all, if there is one."""
        changed: dict[str, Values] = {}
        refused: dict[str, list[object]] = {}
        for expression in expressions:
            count_work(3)
            key = as_text(expression.get("key"))
            if key == "kubernetes.io/hostname" and expression.get("operator") == "Exists":
                continue
            changed[key] = changed.get(key) or self.values_of(key)
            # Each of these by itself would copy the values of all those before it.
            if expression.get("operator") == "NotIn":
                refused.setdefault(key, []).extend(as_list(expression.get("values")))
            else:
                changed[key] = changed[key].narrowed(expression)
        for key, values in refused.items():
            count_work(3)
            changed[key] = changed[key].narrowed({"operator": "NotIn", "values": values})
        if not all(values.is_possible for values in changed.values()):
            return None
        count_work(len(self.labels) // 50)
        return self._replace(labels={**self.labels, **changed})


def fixed_labels(labels: Object) -> dict[str, Values]:
    return {key: Values(frozenset({as_text(value)}), may_be_absent=False) for key, value in labels.items()}


def lasting_taints(taints: Iterable[Object]) -> tuple[Taint, ...]:
    return tuple(taint for taint in map(Taint.read, taints) if taint.effect != "PreferNoSchedule")
