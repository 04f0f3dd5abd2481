"""The whole sandbox: a control plane, CRDs, nodes, the registered webhook and the watcher."""

import sys
import threading
from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from http.client import HTTPConnection
from pathlib import Path

from certs import directory
from webhook import annotations
from webhook.cluster import probe
from webhook.cluster.installed import SETTINGS_AT, SETTINGS_KEY
from webhook.config import Mode, Settings
from webhook.fields import Object
from webhook.manifests.inputs import read, read_settings
from webhook.sandbox import crds, nodes
from webhook.sandbox.control_plane import ControlPlane
from webhook.sandbox.processes import Process, free_ports
from webhook.sandbox.webhook import LocalWebhook, is_ready
from webhook.server import registration
from webhook.server.scratch import scratch_folder

_CONFIG_MAPS = "/api/v1/namespaces/kube-system/configmaps"
_SUMMARY = "--summary=kube-system/muster-room"
_CONFIGURATIONS = "/apis/admissionregistration.k8s.io/v1"


@contextmanager
def control_plane(
    version: str, definitions: Sequence[Object] = (), progress: Callable[[str], None] = lambda step: None
) -> Iterator[ControlPlane]:
    """A cluster without muster. On the way out its processes end and its files are removed."""
    with ExitStack() as stack:
        folder = stack.enter_context(scratch_folder("sandbox-"))
        plane, stop = ControlPlane(folder, version), threading.Event()
        stack.callback(plane.stop)
        stack.callback(stop.set)
        progress("Starting etcd and kube-apiserver")
        plane.start_etcd()
        plane.start_api_server()
        progress(f"Adding {len(definitions)} CRDs and {len(nodes.NODES)} nodes")
        # Before the controller manager, whose garbage collector would take 30 s to notice them.
        crds.install(plane, definitions)
        nodes.add(plane.api)
        nodes.finish_deletions(plane.api, stop)
        progress("Starting the controller manager and the scheduler")
        plane.start_controllers()
        yield plane


def install_webhook(plane: ControlPlane, config: Path | None = None) -> LocalWebhook:
    """Start muster and register it. Returns once the API server calls it."""
    settings = read_settings(config)
    flags = ["--shutdown-delay=0", _SUMMARY, *([f"--config={config.absolute()}"] if config else [])]
    webhook = LocalWebhook(plane.folder, flags, {"KUBECONFIG": str(plane.kubeconfig)})
    plane.processes["muster"] = webhook.process
    webhook.process.wait_until(webhook.is_ready)
    _register(plane, webhook, settings)
    if config:
        _publish_settings(plane, read(str(config)).text)
    if settings.mode is not Mode.OFF:
        webhook.process.wait_until(lambda: annotations.MIN_MEMBER in probe.dry_run(plane.api, "default"))
    return webhook


@contextmanager
def watched(plane: ControlPlane, config: Path | None = None) -> Iterator[None]:
    """Within it `muster watch` runs, and a pod that has a node is reported as running."""
    [port], stop = free_ports(1), threading.Event()
    command = [sys.executable, "-m", "webhook", "watch", f"--port={port}", f"--kubeconfig={plane.kubeconfig}"]
    command += [_SUMMARY, *([f"--config={config.absolute()}"] if config else [])]
    plane.api.request("POST", _CONFIG_MAPS, {"metadata": {"name": "muster-room"}})
    plane.processes["muster-watch"] = Process(command, plane.folder / "muster-watch.log")
    plane.processes["muster-watch"].wait_until(
        lambda: is_ready(HTTPConnection("127.0.0.1", port, timeout=30))
    )
    nodes.report_pods_running(plane.api, stop)
    try:
        yield
    finally:
        stop.set()


def _publish_settings(plane: ControlPlane, text: str) -> None:
    """For `audit`, `why` and `--cluster`."""
    config_map = {"metadata": {"name": "muster"}, "data": {SETTINGS_KEY: text}}
    plane.api.request("POST", _CONFIG_MAPS, config_map)
    pointer = {"metadata": {"annotations": {SETTINGS_AT: "kube-system/muster"}}}
    plane.api.merge(f"{_CONFIGURATIONS}/validatingwebhookconfigurations/muster", pointer)


def _register(plane: ControlPlane, webhook: LocalWebhook, settings: Settings) -> None:
    bundle = b64encode(directory.read(webhook.tls_dir, directory.CA)).decode()
    for configuration in registration.configurations(
        "muster", settings, lambda path: {"url": webhook.url + path, "caBundle": bundle}, ["kube-system"]
    ):
        plane.api.request("POST", f"{_CONFIGURATIONS}/{configuration['kind'].lower()}s", configuration)
