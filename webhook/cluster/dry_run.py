"""`muster when` for someone who may not see the nodes or others' pods: the webhook answers a dry run."""

from urllib.parse import quote

from webhook.cluster.api import Api, ApiError, collection
from webhook.cluster.served import Served
from webhook.faults.fault import Gate
from webhook.fields import Object, annotations_of, as_map, as_text, brief, name_of, printable, quoted
from webhook.when.dry_run.reply import ASK, Reply, reply_in, unknown
from webhook.when.prospects import Prospect
from webhook.why.passage import Passage, Starts

# What a copy of a stored object has, and a new one may not.
_OF_THE_SERVER = ("resourceVersion", "uid", "creationTimestamp", "managedFields")
_NO_ANSWER = "the nodes or others' pods cannot be seen, and muster's webhook did not answer a dry run"


def completed(prospect: Prospect, api: Api, obj: Object, namespace: str, is_first: bool) -> Prospect:
    """With the webhook's answer, if the nodes were out of sight. That knows of no workload before it."""
    if prospect.saw_the_nodes or prospect.passage.starts is Starts.NEVER:
        return prospect
    passage, largest = ask(api, obj, namespace)
    # What was just read of a quota or a queue is newer than the webhook's figures.
    if prospect.held and passage.gate is Gate.PLACEMENT and passage.starts in (Starts.NOW, Starts.UNKNOWN):
        starts = Starts.LATER if passage.starts is Starts.NOW else Starts.UNKNOWN
        passage, largest = prospect.held._replace(starts=starts, by=None), 0
    if passage.starts is Starts.NOW and not is_first:
        passage = unknown("there is room for it alone, but the workloads before it may take that").passage
    ahead = max(passage.ahead, prospect.passage.ahead)
    return Prospect(passage._replace(ahead=ahead), largest if is_first else 0, saw_the_nodes=False)


def ask(api: Api, obj: Object, namespace: str) -> Reply:
    """It stores nothing."""
    kind, api_version = as_text(obj.get("kind")), as_text(obj.get("apiVersion"))
    resource = Served(api).namespaced_resource_of(api_version, kind)
    if resource is None:
        return unknown(f"the cluster has no {brief(kind)} at {brief(api_version)} in a namespace", Gate.SPEC)
    metadata = {key: each for key, each in as_map(obj.get("metadata")).items() if key not in _OF_THE_SERVER}
    metadata |= {"namespace": namespace, "annotations": annotations_of(obj) | {ASK: "true"}}
    path, warnings = collection(api_version, resource, quote(namespace, safe="")), list[str]()
    try:
        api.dry_run(path, obj | {"metadata": metadata}, warnings)
    except ApiError as error:
        if error.status in (0, 401):
            raise
        return _after(error, obj, reply_in(warnings))
    return reply_in(warnings) or unknown(_NO_ANSWER)


def _after(error: ApiError, obj: Object, reply: Reply | None) -> Reply:
    words = printable(" ".join(str(error).split()))
    if error.status == 409:
        taken = f"the name {quoted(name_of(obj))} is taken, so it would be no new {brief(obj['kind'])}"
        return unknown(f"{taken}. Rename it, or ask `muster why` about the one that is there", Gate.SPEC)
    if error.status == 403 and "cannot create resource" in words:
        return unknown(
            "the nodes or others' pods cannot be seen, and you may not create it, even as a dry run"
        )
    # The webhooks come before the quotas, which refuse a Pod, or one object too many, until there is room.
    if error.status == 403 and ("exceeded quota" in words or "status unknown for quota" in words):
        is_told = reply and reply.passage.gate is Gate.ADMISSION
        return reply if reply and is_told else unknown(f"it would be refused now: {words}", Gate.ADMISSION)
    # What is not found may come in the same apply.
    if error.status in (400, 403, 422) and not (
        "not support dry run" in words or words.endswith("not found")
    ):
        gate = Gate.ADMISSION if error.status == 403 else Gate.SPEC
        if reply and 'muster.dev" denied the request' in words:
            gate = reply.passage.gate
        return Reply(Passage(Starts.NEVER, gate, f"it would be refused: {words}"))
    return unknown(f"a dry run failed: {words}", Gate.ADMISSION)
