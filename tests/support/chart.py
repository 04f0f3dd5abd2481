"""Real Helm, and stand-ins for the kubelet and kube-proxy that run what the chart installs."""

import base64
import http.client
import itertools
import json
import os
import selectors
import socket
import socketserver
import ssl
import subprocess
import threading
from contextlib import closing, suppress

import pytest
import yaml

from tests.support.commands import call
from tests.support.kube import eventually, run_kubectl, token_config
from tests.support.paths import MUSTER, ROOT
from webhook.fields import name_of
from webhook.sandbox import binaries
from webhook.sandbox.processes import Process, free_ports

CHART = ROOT / "charts/muster"
WATCHING = {"watch": {"enabled": True}}
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_addresses = (f"127.{97 + _WORKER}.{n // 250}.{n % 250 + 1}" for n in itertools.count())


def helm(version, *args, values=None, kubeconfig=os.devnull, cwd=None):
    program = binaries.install([f"kubernetes-helm {version}.*"]) / "helm"
    flags = ["--values=-"] if values else []
    environment = os.environ | {
        "KUBECONFIG": str(kubeconfig),
        "PATH": f"{os.path.dirname(MUSTER)}:{os.environ['PATH']}",
    }
    command = [program, *args, *flags]
    return subprocess.run(
        command, input=json.dumps(values), capture_output=True, text=True, env=environment, cwd=cwd
    )


def render(values=None, version=4):
    done = helm(version, "template", "muster", CHART, "--namespace=muster", values=values)
    assert done.returncode == 0, done.stderr
    return [obj for obj in yaml.safe_load_all(done.stdout) if obj]


def ask(pod, path, body=None):
    """Like the kubelet, or any other pod, this checks no certificate and has none."""
    connection = http.client.HTTPSConnection(
        *pod.address, timeout=10, context=ssl._create_unverified_context()
    )
    with closing(connection):
        return call(connection, path, body)


def events_of_muster(ns, name):
    """The reason and the note of each, on the workload of that name."""
    selector = f"--field-selector=source=muster,involvedObject.name={name}"
    events = json.loads(ns.kubectl("get", "events", selector, "--output=json"))["items"]
    return [(event["reason"], event["message"]) for event in events]


def checkout(commit, folder):
    """That commit's code and chart."""
    archive = subprocess.run(
        ["git", "archive", commit, "webhook", "certs", "charts"], cwd=ROOT, capture_output=True
    )
    if archive.returncode:
        pytest.skip(f"this checkout's history lacks commit {commit}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    return folder


class Release:
    """The chart installed in a namespace of its own, whose pods must meet the restricted profile."""

    def __init__(self, ns, folder, values=None, version=4, source=ROOT):
        """`source` is the checkout whose chart and code are installed."""
        self.source = source
        self.ns, self.api, self._folder, self._version = ns, ns.api, folder, version
        self.pods, self._proxy = [], None
        # Only root may listen on the default, 443.
        self._values = {} if os.geteuid() == 0 else {"service": {"port": free_ports(1)[0]}}
        ns.label({"pod-security.kubernetes.io/enforce": "restricted"})
        self.upgrade(values or {})
        service = self.api.find(f"/api/v1/namespaces/{ns.name}/services/muster")["spec"]
        self._proxy = Proxy((service["clusterIP"], service["ports"][0]["port"]))

    def helm(self, *args, values=None):
        done = helm(
            self._version,
            *args,
            "--namespace",
            self.ns.name,
            values=values,
            kubeconfig=self.ns.plane.kubeconfig,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def upgrade(self, values):
        self.helm("upgrade", "--install", "muster", self.source / "charts/muster", values=self._with(values))

    def roll_back(self, source):
        """To the first revision, which was installed from `source`."""
        self.source = source
        self.helm("rollback", "muster", "1")

    def finish_roll_out(self):
        """Remove the Pod objects of earlier revisions, as the Deployment would if ours got ready."""

        def revision(replica_set):
            return int(replica_set["metadata"]["annotations"]["deployment.kubernetes.io/revision"])

        sets = [each for each in self.ns.items("apps/v1", "replicasets") if "podgroups" not in name_of(each)]
        for earlier in sorted(sets, key=revision)[:-1]:
            self.ns.kubectl("delete", "replicaset", name_of(earlier))

    def pod_spec(self, deployment="muster"):
        return self.api.find(f"/apis/apps/v1/namespaces/{self.ns.name}/deployments/{deployment}")["spec"][
            "template"
        ]["spec"]

    def run(self, spec, *flags):
        """A pod's own command, with its volumes and under its ServiceAccount."""
        folder, [container] = self._folder / f"pod-{len(self.pods)}", spec["containers"]
        (folder / "tmp").mkdir(parents=True)
        volumes = {volume["name"]: volume for volume in spec.get("volumes", [])}
        for mount in container.get("volumeMounts", []):
            (target := folder / mount["mountPath"].lstrip("/")).mkdir(parents=True, exist_ok=True)
            for name, content in self._contents(volumes[mount["name"]]).items():
                (target / name).write_bytes(content)
        assert container["command"] == ["muster"]
        args = [arg.replace("=/", f"={folder}/") for arg in container["args"]]
        kubeconfig = token_config(self.ns.plane, self.ns.name, spec["serviceAccountName"])
        env = {"KUBECONFIG": str(kubeconfig), "TMPDIR": str(folder / "tmp"), "HOME": "/nonexistent"}
        env["PYTHONPATH"] = str(self.source)
        self.pods.append(Process([MUSTER, *args, *flags], folder / "pod.log", env, has_children=True))
        self.pods[-1].folder = folder
        return self.pods[-1]

    def start(self, count=1, *flags):
        """Replicas, each on a loopback address of its own. They join the Service when ready."""
        spec, pods = self.pod_spec(), []
        for _ in range(count):
            address = next(_addresses), spec["containers"][0]["ports"][0]["containerPort"]
            pods.append(self.run(spec, f"--host={address[0]}", *flags))
            pods[-1].address = address
        for pod in pods:
            pod.wait_until(lambda pod=pod: self.is_ready(pod))
            self._proxy.backends.append(pod.address)
        return pods

    def start_watcher(self):
        """On a loopback address of its own. The values must have `WATCHING`."""
        spec = self.pod_spec("muster-watch")
        [container] = spec["containers"]
        address = next(_addresses), container["ports"][0]["containerPort"]
        pod = self.run(spec, f"--host={address[0]}")
        pod.address = address

        def is_ready():
            with suppress(OSError), closing(http.client.HTTPConnection(*address, timeout=10)) as connection:
                return call(connection, container["readinessProbe"]["httpGet"]["path"])[0] == 200

        pod.wait_until(is_ready)
        return pod

    def withdraw(self, pod):
        self._proxy.backends.remove(pod.address)

    def is_ready(self, pod):
        with suppress(OSError):
            return ask(pod, "/readyz")[0] == 200

    def configurations(self):
        prefix = "/apis/admissionregistration.k8s.io/v1"
        paths = [
            f"{prefix}/{kind}webhookconfigurations/{name}"
            for kind in ("mutating", "validating")
            for name in ("muster", "0-muster")
        ]
        return {path: found for path in paths if (found := self.api.find(path))}

    def clients(self):
        """The clientConfig of each webhook that the API server may call."""
        return [
            webhook["clientConfig"]
            for found in self.configurations().values()
            for webhook in found["webhooks"]
            if webhook.get("rules")
            and "false" not in [c["expression"] for c in webhook.get("matchConditions", [])]
        ]

    def bundles(self):
        return {base64.b64decode(client.get("caBundle", "")) for client in self.clients()}

    def paths(self):
        """The mutating ones come first."""
        return sorted({client["service"]["path"] for client in self.clients()})

    def secret(self, name="muster-tls"):
        found = self.api.find(f"/api/v1/namespaces/{self.ns.name}/secrets/{name}") or {}
        return {key: base64.b64decode(value) for key, value in found.get("data", {}).items()}

    def uninstall(self):
        for pod in self.pods:
            pod.kill()
        if self._proxy:
            self._proxy.close()
            self._proxy = None
            self._remove()
            eventually(lambda: not any(self.configurations().values()))

    def _with(self, values):
        """The watcher is off unless the values name it. An earlier chart would refuse the value."""
        has_watcher = (self.source / "charts/muster/templates/watch.yaml").exists()
        return self._values | ({"watch": {"enabled": False}} if has_watcher else {}) | values

    def _remove(self):
        self.helm("uninstall", "muster")

    def _contents(self, volume):
        if "configMap" in volume:
            data = self.api.find(
                f"/api/v1/namespaces/{self.ns.name}/configmaps/{volume['configMap']['name']}"
            )["data"]
            return {name: text.encode() for name, text in data.items()}
        return self.secret(volume["secret"]["secretName"]) if "secret" in volume else {}


class Synced(Release):
    """`helm template | kubectl apply`, as Argo CD does it, or with `--server-side` as Flux does."""

    def __init__(self, ns, folder, values, side, source=ROOT):
        self._side = side
        super().__init__(ns, folder, values, source=source)

    def kubectl(self, *args):
        done = run_kubectl(self.ns.plane, *args, "--filename=-", stdin=self._text)
        assert done.returncode == 0, done.stdout + done.stderr

    def upgrade(self, values):
        self._given, chart = values, self.source / "charts/muster"
        self._text = self.helm("template", "muster", chart, "--no-hooks", values=self._with(values))
        self.kubectl("apply", self._side)

    def roll_back(self, source):
        self.source = source
        self.upgrade(self._given)

    def assert_no_drift(self):
        self.kubectl("diff", self._side)

    def _remove(self):
        self.kubectl("delete")


class Proxy(socketserver.ThreadingTCPServer):
    """A Service: each new connection goes to the next backend."""

    allow_reuse_address = daemon_threads = True

    def __init__(self, address):
        super().__init__(address, None)
        self.backends, self._turn = [], itertools.count()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def finish_request(self, request, client_address):
        backends = list(self.backends)
        if not backends:
            return
        with (
            suppress(OSError),
            socket.create_connection(backends[next(self._turn) % len(backends)]) as backend,
            selectors.DefaultSelector() as selector,
        ):
            selector.register(request, selectors.EVENT_READ, backend)
            selector.register(backend, selectors.EVENT_READ, request)
            while True:
                for key, _ in selector.select():
                    if not (data := key.fileobj.recv(65536)):
                        return
                    key.data.sendall(data)

    def close(self):
        self.shutdown()
        self.server_close()
