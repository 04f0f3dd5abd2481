"""Which serving runtime a model gets, and how many pods and GPUs KServe gives to one that spans nodes."""

from typing import NamedTuple

from webhook.fields import Object, as_int, as_list, as_text, get, maps_in
from webhook.kinds.context import Context
from webhook.view.serving_runtimes import CLUSTER_SERVING_RUNTIMES, SERVING_RUNTIMES


class Spread(NamedTuple):
    pods: int
    head_gpus: int
    worker_gpus: int


def runtime_for(model: Object, model_format: str, spans_nodes: bool, context: Context) -> Object | None:
    """None if it is not in view, or if KServe could choose among several that differ."""
    own = context.view[SERVING_RUNTIMES].get(context.namespace, {})
    shared = context.view[CLUSTER_SERVING_RUNTIMES]
    if name := as_text(model.get("runtime")):
        found: Object | None = own.get(name) or shared.get(name)
        return found
    for runtimes in (own, shared):
        ranked = [
            (as_int(supported.get("priority")) or 0, runtime)
            for runtime in runtimes.values()
            if _could_serve(runtime, model, spans_nodes)
            for supported in maps_in(runtime.get("supportedModelFormats"))
            if supported.get("autoSelect") is True
            and supported.get("name") == model_format
            and get(model, ("modelFormat", "version")) in (None, supported.get("version"))
        ]
        if ranked:
            highest = max(priority for priority, _ in ranked)
            best = [runtime for priority, runtime in ranked if priority == highest]
            return best[0] if all(each == best[0] for each in best) else None
    return None


def _could_serve(runtime: Object, model: Object, spans_nodes: bool) -> bool:
    protocols = as_list(runtime.get("protocolVersions"))
    speaks = not protocols or model.get("protocolVersion") in (None, *protocols)
    is_usable = not (runtime.get("disabled") or runtime.get("multiModel"))
    return speaks and is_usable and ("workerSpec" in runtime) == spans_nodes


def spread_over_ray(total: int, head: int, worker: int) -> Spread:
    """`head` and `worker` are the GPUs that each requests, or 0."""
    if worker:
        pods = -(-total // worker)
        if pods == 1 or head >= total:
            return Spread(1, total, 0)
        return Spread(pods, head or total - worker * (pods - 1), worker)
    return Spread(max(total - head, 0) + 1, head, 1) if head else Spread(total, 1, 1)
