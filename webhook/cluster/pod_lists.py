"""Reading many pods. Most of each is its environment, mounts and field managers, which are never decoded."""

from collections.abc import Iterator
from typing import Any, TypedDict

import msgspec
import orjson

from webhook.cluster.api import Api, ApiError, collection
from webhook.why.pods import Pod, read_pod

_NOT_ENDED = "status.phase!=Succeeded,status.phase!=Failed"
# Pages would come from etcd, and cost the server twice as much. The cache answers in one piece.
_FROM_THE_CACHE = {"resourceVersion": "0"}
# Nothing within a pod looks like this: no list of its holds metadata, and a text's quotes are escaped.
_BETWEEN_PODS = b',{"metadata":{'


class _Metadata(TypedDict, total=False):
    namespace: Any
    name: Any
    uid: Any
    labels: Any
    ownerReferences: Any
    creationTimestamp: Any
    deletionTimestamp: Any


class _Container(TypedDict, total=False):
    resources: Any
    restartPolicy: Any
    command: Any
    args: Any
    ports: Any


class _Affinity(TypedDict, total=False):
    podAntiAffinity: Any


class _Spec(TypedDict, total=False):
    nodeName: Any
    nodeSelector: Any
    priority: Any
    restartPolicy: Any
    activeDeadlineSeconds: Any
    terminationGracePeriodSeconds: Any
    affinity: _Affinity
    containers: list[_Container]
    initContainers: list[_Container]
    resources: Any
    overhead: Any


class _ContainerStatus(TypedDict, total=False):
    state: Any
    ready: Any
    restartCount: Any


class _Condition(TypedDict, total=False):
    type: Any
    status: Any


class _Status(TypedDict, total=False):
    phase: Any
    startTime: Any
    conditions: list[_Condition]
    containerStatuses: list[_ContainerStatus]
    initContainerStatuses: list[_ContainerStatus]


class _Outline(TypedDict, total=False):
    """All that `read_pod` looks at."""

    metadata: _Metadata
    spec: _Spec
    status: _Status


class _List(TypedDict):
    items: list[msgspec.Raw] | None


_decode_list, _decode_outline = msgspec.json.Decoder(_List).decode, msgspec.json.Decoder(_Outline).decode


def pods_in(api: Api, namespace: str) -> list[Pod]:
    return _list(api, namespace, {})


def all_pods(api: Api) -> list[Pod]:
    return _list(api, "", _FROM_THE_CACHE)


def pods_with_room_on(api: Api, node: str) -> list[Pod]:
    """The server's cache has an index by node. With no name, those that have yet to get a node."""
    return _list(api, "", _FROM_THE_CACHE | {"fieldSelector": f"spec.nodeName={node},{_NOT_ENDED}"})


def _list(api: Api, namespace: str, query: dict[str, str]) -> list[Pod]:
    lists = _short_lists(api.stream(collection("v1", "pods", namespace), query))
    try:
        return [_read(text) for each in lists for text in _decode_list(each)["items"] or []]
    except msgspec.DecodeError as error:
        raise ApiError(0, f"no list of pods from {api.host}: {error}") from error


def _short_lists(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """One long list as many short ones, so that it is never in memory whole."""
    text = bytearray()
    for piece in pieces:
        unsearched = len(text)
        text += piece
        if (cut := text.rfind(_BETWEEN_PODS, unsearched)) > 0:
            yield bytes(text[:cut] + b"]}")
            text[: cut + 1] = b'{"items":['
    yield bytes(text)


def _read(text: msgspec.Raw) -> Pod:
    """One that may be in trouble keeps its whole object."""
    pod = read_pod(dict(_decode_outline(text)))
    return pod if pod.object is None else read_pod(orjson.loads(memoryview(text)))
