"""A pod that stands for usage, as an API server would have stored it. Someone may have written it by hand."""

from typing import Any, Literal, Required, TypedDict

import msgspec

from webhook.fields import Object, as_map, brief, maps_in, quoted
from webhook.resources import amounts
from webhook.view import View
from webhook.view.priority_classes import PRIORITY_CLASSES

# What `read_pod` and its readers take on trust.


class _Port(TypedDict, total=False):
    hostPort: int


class _Resources(TypedDict, total=False):
    requests: dict[str, Any] | None
    limits: dict[str, Any] | None


class _Container(TypedDict, total=False):
    command: list[str] | None
    args: list[str] | None
    ports: list[_Port] | None
    resources: _Resources | None


class _Spec(TypedDict, total=False):
    containers: Required[list[_Container]]
    initContainers: list[_Container] | None
    resources: _Resources | None
    nodeName: str | None
    nodeSelector: dict[str, str] | None
    priority: int | None
    priorityClassName: str | None
    activeDeadlineSeconds: int
    terminationGracePeriodSeconds: int


class _State(TypedDict, total=False):
    reason: str
    message: str
    exitCode: int


class _ContainerStatus(TypedDict, total=False):
    name: str
    state: dict[str, _State]
    lastState: dict[str, _State]
    restartCount: int


class _Status(TypedDict, total=False):
    phase: Literal["Pending", "Running", "Succeeded", "Failed", "Unknown", ""] | None
    containerStatuses: list[_ContainerStatus] | None
    initContainerStatuses: list[_ContainerStatus] | None


class _Pod(TypedDict, total=False):
    spec: Required[_Spec]
    status: _Status | None


def mistake_in(pod: Object) -> str:
    """Why no API server would hold it, as far as that bears on what it takes up. Empty if nothing."""
    try:
        msgspec.convert(pod, _Pod)
    except msgspec.ValidationError as error:
        return str(error).replace("`$.", "`").replace(" - at ", " at ")
    spec = pod["spec"]
    for each in [spec, *spec["containers"], *maps_in(spec.get("initContainers"))]:
        for section in ("requests", "limits"):
            stated = as_map(as_map(each.get("resources")).get(section))
            for name in sorted(stated.keys() - amounts.read(stated).keys()):
                return f"{quoted(stated[name])} is no quantity of {brief(name)}"
    return ""


def with_defaults(pod: Object, view: View) -> Object:
    spec, status, classes = pod["spec"], as_map(pod.get("status")), view[PRIORITY_CLASSES]
    priority = classes.values.get(spec.get("priorityClassName") or classes.global_default, 0)
    return pod | {
        "spec": {"priority": priority, "schedulerName": "default-scheduler"} | spec,
        "status": status
        | {"phase": status.get("phase") or ("Running" if spec.get("nodeName") else "Pending")},
    }
