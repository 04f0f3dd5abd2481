"""The chart's watcher on a real control plane, and what it has said."""

import http.client
import json
from contextlib import closing

from tests.support.commands import call
from tests.support.kube import eventually
from tests.support.watching import samples_in


def metric(watcher, name):
    with closing(http.client.HTTPConnection(*watcher.address, timeout=10)) as connection:
        return samples_in(call(connection, "/metrics")[1].decode(), f"muster_{name}")


def what_is_stuck(watcher):
    return metric(watcher, "unstarted_workloads"), metric(watcher, "idle_devices")


def until_it_has_written(watcher):
    """It writes between rounds, so this waits for another round."""
    judged = metric(watcher, "watch_judgements_total")
    eventually(lambda: metric(watcher, "watch_judgements_total") != judged)
    eventually(lambda: metric(watcher, "watch_pending_events") == {(): 0})


def events(api):
    return api.request("GET", "/api/v1/events", query={"fieldSelector": "source=muster"})["items"]


def writes(api):
    """Any write of an Event changes this."""
    return {each["metadata"]["name"]: each["metadata"]["resourceVersion"] for each in events(api)}


def told(ns, name="train"):
    """The reason of each Event and the first word of its note, the oldest first."""
    about = [
        e
        for e in events(ns.api)
        if (e["metadata"]["namespace"], e["involvedObject"]["name"]) == (ns.name, name)
    ]
    about.sort(key=lambda each: int(each["metadata"]["resourceVersion"]))
    return [f"{each['reason']} {each['message'].split()[0]}" for each in about]


def deeply_nested(obj):
    """As text, since Python could not write it."""
    return json.dumps(obj | {"status": {"deep": "HERE"}}).replace('"HERE"', "[" * 2000 + "]" * 2000)
