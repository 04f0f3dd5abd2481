"""A namespace of a real cluster, driven through kubectl as a user would."""

import itertools
import json
import subprocess
import time

from tests.support import builders as b
from webhook.catalog import SOURCES, kinds_known
from webhook.cluster.api import ApiError, collection
from webhook.settings import DEFAULTS

_numbers = itertools.count(1)
_RESOURCES = {(kind.group, kind.kind): kind.resource for kind in (*kinds_known(DEFAULTS), *SOURCES)}


def eventually(probe, seconds=60):
    """The first true value of `probe`."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, f"still {value!r} after {seconds} s"
        time.sleep(0.1)
    return value


def resource_of(obj):
    kind = obj["kind"]
    return _RESOURCES.get(
        (obj["apiVersion"].rpartition("/")[0], kind), kind.lower() + ("es" if kind[-1] == "s" else "s")
    )


def run_kubectl(plane, *args, stdin=""):
    flags = [f"--kubeconfig={plane.kubeconfig}", f"--cache-dir={plane.folder / 'kubectl'}"]
    command = [plane.programs["kubectl"], *flags, *args]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120)


class Namespace:
    def __init__(self, plane, name=None, labels=None):
        self.plane, self.api, self.name = plane, plane.api, name or f"test-{next(_numbers)}"
        self.api.request(
            "POST", "/api/v1/namespaces", {"metadata": {"name": self.name, "labels": labels or {}}}
        )
        eventually(lambda: self.api.find(f"/api/v1/namespaces/{self.name}/serviceaccounts/default"))

    def run(self, *args, obj=None):
        """kubectl's outcome, good or bad."""
        files = ("--filename=-", "--output=json") if obj else ()
        return run_kubectl(self.plane, "--namespace", self.name, *args, *files, stdin=json.dumps(obj))

    def kubectl(self, *args, obj=None):
        done = self.run(*args, obj=obj)
        assert done.returncode == 0, done.stderr
        self.warnings = [line for line in done.stderr.splitlines() if "muster" in line]
        return json.loads(done.stdout) if obj else done.stdout

    def apply(self, obj, *flags):
        return self.kubectl("apply", *flags, obj=obj)

    def denial(self, obj, *flags):
        """What kubectl says of a dry run that fails, or nothing."""
        done = self.run("apply", "--dry-run=server", *flags, obj=obj)
        return done.stderr if done.returncode else ""

    def collection(self, obj):
        return collection(obj["apiVersion"], resource_of(obj), self.name)

    def path(self, obj):
        return f"{self.collection(obj)}/{obj['metadata']['name']}"

    def create(self, obj, dry_run=False):
        """Without kubectl, which is faster."""
        return self.api.request("POST", self.collection(obj), obj, {"dryRun": "All"} if dry_run else {})

    def get(self, obj):
        return self.api.find(self.path(obj))

    def items(self, api_version, resource):
        return self.api.request("GET", collection(api_version, resource, self.name))["items"]

    def pods(self, count, bound=False):
        def ready():
            pods = [pod for pod in self.items("v1", "pods") if not bound or pod["spec"].get("nodeName")]
            return len(pods) == count and pods

        return eventually(ready)

    def add_quota(self, quota):
        """Kubernetes refuses pods until its controller has filled in the quota's status."""
        self.create(quota)
        eventually(lambda: self.get(quota)["status"].get("used"))

    def label(self, labels):
        self.api.merge(f"/api/v1/namespaces/{self.name}", {"metadata": {"labels": labels}})

    def set_mode(self, mode):
        """Label the namespace, and wait until muster acts on it."""

        def mode_in_effect():
            tiny = b.job(b.sized(memory="1m"), "mode-probe")
            try:
                return "warn" if "annotations" in self.create(tiny, dry_run=True)["metadata"] else "off"
            except ApiError:
                return "enforce"

        self.label({"muster.dev/mode": mode})
        eventually(lambda: mode_in_effect() == mode)


def token_config(plane, namespace, account):
    """A kubeconfig for a ServiceAccount."""
    done = run_kubectl(plane, "create", "token", account, "--namespace", namespace)
    assert done.returncode == 0, done.stderr
    return plane.write_kubeconfig(f"{namespace}-{account}", done.stdout.strip())
