"""Saves a planted case, so that it can be replayed with no kubelet."""

import json
from datetime import UTC, datetime

import yaml

_OF_THE_CLUSTER = "nodes,runtimeclasses"
_OF_THE_NAMESPACE = "serviceaccounts,configmaps,secrets,jobs,deployments,replicasets,pods,events"
_MACHINE = {"machineID": "", "systemUUID": "", "bootID": "", "kernelVersion": ""}


def record(ns, case, folder):
    """Writes NAME.yaml and NAME.log, and the case's entry in index.json."""
    folder.mkdir(parents=True, exist_ok=True)
    listed = ns.kubectl("get", f"{_OF_THE_CLUSTER},{_OF_THE_NAMESPACE}", "--output=json")
    objects = [json.loads(ns.kubectl("get", "namespace", ns.name, "--output=json"))]
    objects += [_without_secrets(obj) for obj in json.loads(listed)["items"]]
    text = yaml.safe_dump({"apiVersion": "v1", "kind": "List", "items": objects}, sort_keys=False)
    (folder / f"{case.name}.yaml").write_text(f"# at: {datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}\n{text}")
    if logs := "".join(log for obj in objects if obj["kind"] == "Pod" for log in _logs(ns, obj)):
        (folder / f"{case.name}.log").write_text(logs)
    _add_to_index(case, folder / "index.json")


def _without_secrets(obj):
    if obj["kind"] in ("Secret", "ConfigMap"):
        obj["data"] = dict.fromkeys(obj.get("data", {}), "")
        obj["metadata"].pop("annotations", None)
    if obj["kind"] == "Node":
        obj["status"]["nodeInfo"] |= _MACHINE
    return obj


def _logs(ns, pod):
    for container in pod["spec"].get("initContainers", []) + pod["spec"]["containers"]:
        for flags in ([], ["--previous"]):
            arguments = ["logs", pod["metadata"]["name"], "-c", container["name"], *flags]
            if log := ns.run(*arguments).stdout:
                yield f"### kubectl {' '.join(arguments)}\n{log.rstrip()}\n"


def _add_to_index(case, path):
    entries = {each["name"]: each for each in json.loads(path.read_text())} if path.exists() else {}
    entries[case.name] = {
        "name": case.name,
        "target": case.target,
        "namespace": case.name,
        "verdicts": [case.verdict],
        "mentions": case.words or [case.verdict],
    }
    path.write_text("[\n" + ",\n".join(map(json.dumps, entries.values())) + "\n]\n")
