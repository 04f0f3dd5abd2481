"""The watcher's alerts, as promtool evaluates them. A series has one value a minute."""

import json
import shutil
import subprocess

import pytest

from tests.kubelet import debian
from tests.support.chart import render

RUN_WHY = {"description": "Run `muster why -n team`."}
# The labels and annotations of each alert, when it fires.
FIRING = {
    "MusterWorkBlocked": (
        {"workload_namespace": "team", "cause": "image-pull"},
        {"summary": "Work in team is blocked by image-pull, and waiting will not help."} | RUN_WHY,
    ),
    "MusterDevicesIdle": (
        {"workload_namespace": "team", "resource": "nvidia.com/gpu"},
        {"summary": "Work in team holds 8 nvidia.com/gpu, and is not running."} | RUN_WHY,
    ),
    "MusterWatchDown": (
        {},
        {
            "summary": "muster's watcher is down, or watch.metricsFrom keeps Prometheus from it. "
            "Admission is not affected."
        },
    ),
    "MusterWatchStale": (
        {},
        {"summary": "muster's watcher is behind the cluster, so its Events and metrics are out of date."},
    ),
    "MusterDown": ({}, {"summary": "No muster replica is answering."}),
}


def series(metric, values, service="muster-watch", pod="a", **labels):
    labels |= {"namespace": "muster", "service": service, "pod": pod}
    selector = ",".join(f'{key}="{value}"' for key, value in labels.items())
    return {"series": f"{metric}{{{selector}}}", "values": values}


def unstarted(values, verdict="blocked", pod="a"):
    labels = {"workload_namespace": "team", "verdict": verdict, "gate": "startup", "cause": "image-pull"}
    return series("muster_unstarted_workloads", values, pod=pod, **labels)


def idle(values, pod="a"):
    return series(
        "muster_idle_devices", values, pod=pod, workload_namespace="team", resource="nvidia.com/gpu"
    )


def stale(values, pod="a"):
    return series("muster_watch_stale", values, pod=pod)


# The alert, whether it fires after 40 minutes, and the series.
CASES = {
    "blocked, by two replicas": ("MusterWorkBlocked", True, [unstarted("1x40"), unstarted("1x40", pod="b")]),
    "blocked, across a restart": (
        "MusterWorkBlocked",
        True,
        [unstarted("1x20 stale"), unstarted("_x23 1x17", pod="b")],
    ),
    "blocked, but not for long": ("MusterWorkBlocked", False, [unstarted("_x20 1x20")]),
    "blocked, and then freed": ("MusterWorkBlocked", False, [unstarted("1x33 stale")]),
    "only waiting": ("MusterWorkBlocked", False, [unstarted("1x40", "waiting")]),
    "idle, by two replicas": ("MusterDevicesIdle", True, [idle("8x40"), idle("8x40", "b")]),
    "idle during two slow starts": ("MusterDevicesIdle", False, [idle("8x19 stale 8x19")]),
    "down beside a webhook": (
        "MusterWatchDown",
        True,
        [series("up", "0x40"), series("up", "1x40", "muster")],
    ),
    "never scraped": ("MusterWatchDown", True, []),
    "restarting": ("MusterWatchDown", False, [series("up", "1x35 0x4")]),
    "one of two is up": ("MusterWatchDown", False, [series("up", "0x40"), series("up", "1x40", pod="b")]),
    "stale": ("MusterWatchStale", True, [stale("0x20 1x19")]),
    "stale for a moment": ("MusterWatchStale", False, [stale("0x35 1x4")]),
    "one of two is current": ("MusterWatchStale", False, [stale("1x40"), stale("0x40", "b")]),
    "a watcher is no webhook": ("MusterDown", True, [series("up", "1x40")]),
    "the webhook needs no watcher": (
        "MusterDown",
        False,
        [series("up", "0x40"), series("up", "1x40", "muster")],
    ),
}


@pytest.fixture(scope="module")
def promtool():
    """conda-forge's Prometheus comes without it."""
    if found := shutil.which("promtool"):
        return found
    if not shutil.which("apt-get"):
        pytest.skip("there is no promtool, and no apt-get to fetch it")
    return debian.programs(["prometheus"]) / "usr/bin/promtool"


@pytest.fixture(scope="module")
def rules(tmp_path_factory):
    [found] = [
        obj for obj in render({"prometheusRule": {"enabled": True}}) if obj["kind"] == "PrometheusRule"
    ]
    path = tmp_path_factory.mktemp("rules") / "rules.json"
    path.write_text(json.dumps(found["spec"]))
    return path


@pytest.mark.parametrize(("alert", "fires", "given"), CASES.values(), ids=CASES)
def test_an_alert_fires_only_when_it_should(promtool, rules, tmp_path, alert, fires, given):
    labels, annotations = FIRING[alert]
    severity = "critical" if alert == "MusterDown" else "warning"
    expected = [{"exp_labels": labels | {"severity": severity}, "exp_annotations": annotations}]
    check = {"eval_time": "40m", "alertname": alert, "exp_alerts": expected if fires else []}
    test = {"interval": "1m", "input_series": given, "alert_rule_test": [check]}
    (tmp_path / "test.json").write_text(json.dumps({"rule_files": [str(rules)], "tests": [test]}))
    done = subprocess.run([promtool, "test", "rules", tmp_path / "test.json"], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
