"""The sandbox's control plane with one real node: containerd, a kubelet and kube-proxy."""

import json
import os
import subprocess
from pathlib import Path

from certs import directory
from tests.kubelet.images import PAUSE
from tests.support.builders import GPU
from webhook.sandbox.control_plane import ControlPlane
from webhook.sandbox.processes import Process

# isolate.sh sets up the first three.
NAME, ADDRESS, SERVICES, API_SERVICE = "node-1", "10.0.0.11", "10.96.0.0/16", "10.96.0.1"
PODS = "10.244.0.0/24"
# It has no images.
REGISTRY = "127.0.0.1:5000"

_SOCKET = "/run/containerd/containerd.sock"
_CONTAINERD = """
version = 2
# The first would make a folder in /opt, and the second would load a kernel module.
disabled_plugins = ["io.containerd.internal.v1.opt", "io.containerd.snapshotter.v1.aufs"]
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "{pause}"
restrict_oom_score_adj = true
# Its profile would be loaded into the host's kernel.
disable_apparmor = true
cni = {{ bin_dir = "{programs}/usr/lib/cni", conf_dir = "{folder}/cni" }}
"""
_NETWORK = {
    "cniVersion": "1.0.0",
    "name": "pods",
    "plugins": [
        {"type": "bridge", "isDefaultGateway": True, "ipam": {"type": "host-local", "subnet": PODS}},
    ],
}
_KUBELET = {
    "apiVersion": "kubelet.config.k8s.io/v1beta1",
    "kind": "KubeletConfiguration",
    "containerRuntimeEndpoint": f"unix://{_SOCKET}",
    "cgroupDriver": "cgroupfs",
    "failCgroupV1": False,
    "failSwapOn": False,
    "oomScoreAdj": 0,
    # It then fails where it would have set a sysctl.
    "protectKernelDefaults": True,
    "makeIPTablesUtilChains": False,
    "resolvConf": "",
    # Nothing answers there, but without it every pod gets a warning.
    "clusterDNS": ["10.96.0.10"],
    "volumePluginDir": "/var/lib/kubelet/volume-plugins",
    # Nothing outside the network namespace can reach it.
    "authentication": {"anonymous": {"enabled": True}, "webhook": {"enabled": False}},
    "authorization": {"mode": "AlwaysAllow"},
    "evictionHard": {"memory.available": "1Mi"},
    # An image that was collected could not be pulled again.
    "imageGCHighThresholdPercent": 100,
    # By default it takes up to two minutes to see that a volume is over its limit.
    "volumeStatsAggPeriod": "5s",
}


def start(folder):
    directory.ensure(folder / "pki", [*directory.LOOPBACK, API_SERVICE])
    plane = ControlPlane(folder, "1.34")
    plane.start_etcd()
    importing = _start_runtime(plane)
    plane.start_api_server(
        "--bind-address=0.0.0.0",
        f"--advertise-address={ADDRESS}",
        f"--service-cluster-ip-range={SERVICES}",
        "--endpoint-reconciler-type=lease",
        "--kubelet-preferred-address-types=InternalIP",
    )
    for each in importing:
        assert each.wait(120) == 0, f"{each.args} failed"
    _start_agents(plane)
    plane.start_controllers(f"--root-ca-file={folder / 'pki' / directory.CA}")
    _open_for_pods(plane)
    return plane


def _start_runtime(plane):
    folder, programs = plane.folder, os.environ["NODE_PROGRAMS"]
    for name in ("cni", "registry"):
        (folder / name).mkdir()
    (folder / "cni/pods.conflist").write_text(json.dumps(_NETWORK))
    config = folder / "containerd.toml"
    config.write_text(_CONTAINERD.format(pause=PAUSE, programs=programs, folder=folder))
    _run(plane, "busybox", "httpd", "-f", "-p", REGISTRY, "-h", folder / "registry")
    _run(plane, "containerd", f"--config={config}").wait_until(Path(_SOCKET).exists)
    return [
        subprocess.Popen(["ctr", "--namespace=k8s.io", "images", "import", archive])
        for archive in Path(os.environ["NODE_IMAGES"]).iterdir()
    ]


def _start_agents(plane):
    programs, config = plane.programs["kube-apiserver"].parent, plane.folder / "kubelet.json"
    config.write_text(json.dumps(_KUBELET))
    kubeconfig = f"--kubeconfig={plane.kubeconfig}"
    kubelet = _run(plane, programs / "kubelet", kubeconfig, f"--config={config}", f"--node-ip={ADDRESS}")
    kubelet.wait_until(lambda: plane.api.find(f"/api/v1/nodes/{NAME}"))
    # The size of the conntrack table is the host's.
    flags = ("--proxy-mode=nftables", "--conntrack-max-per-core=0", "--oom-score-adj=0")
    _run(plane, programs / "kube-proxy", kubeconfig, f"--cluster-cidr={PODS}", *flags)


def _open_for_pods(plane):
    path = f"/api/v1/nodes/{NAME}"

    def is_ready():
        status = plane.api.find(path)["status"]
        ready = any(each["type"] == "Ready" and each["status"] == "True" for each in status["conditions"])
        return ready and GPU in status["allocatable"]

    # The kubelet counts a resource that no device plugin owns, and hands over no device for it.
    gpus = {GPU: "8"}
    plane.api.merge(f"{path}/status", {"status": {"capacity": gpus, "allocatable": gpus}})
    plane.processes["kubelet"].wait_until(is_ready)
    # The sandbox runs no node lifecycle controller, which would lift the taint of a new node.
    plane.api.merge(path, {"spec": {"taints": None}})


def _run(plane, program, *arguments):
    name = Path(program).name
    plane.processes[name] = Process([program, *arguments], plane.folder / f"{name}.log")
    return plane.processes[name]
