"""etcd, kube-apiserver, the controller manager and the scheduler, on loopback."""

import json
import secrets
from pathlib import Path

from certs import directory
from webhook.cluster.api import ApiError, connect
from webhook.sandbox import SandboxError, binaries
from webhook.sandbox.processes import Process, free_ports

_CONTROLLER_MANAGER = "system:kube-controller-manager"


class ControlPlane:
    def __init__(self, folder: Path, version: str) -> None:
        self.folder, self.programs = folder, binaries.control_plane(version)
        self.processes: dict[str, Process] = {}
        # A folder for a PATH. The one that kubectl is installed in holds much else.
        self.tools = folder / "bin"
        self.tools.mkdir()
        (self.tools / "kubectl").symlink_to(self.programs["kubectl"])
        self._port, self._etcd_port, self._peer_port = free_ports(3)
        directory.ensure(folder / "pki")
        # The webhook tells a controller from a person by its name.
        tokens = {user: secrets.token_hex(16) for user in ("admin", _CONTROLLER_MANAGER)}
        lines = [f"{token},{user},{user},system:masters\n" for user, token in tokens.items()]
        directory.write(folder / "pki", {"tokens.key": "".join(lines).encode()})
        self.kubeconfig = self.write_kubeconfig("admin", tokens["admin"])
        self.controllers_kubeconfig = self.write_kubeconfig("controllers", tokens[_CONTROLLER_MANAGER])
        api = connect(str(self.kubeconfig))
        if api is None:
            raise SandboxError(f"cannot read {self.kubeconfig}")
        self.api = api

    def write_kubeconfig(self, user: str, token: str) -> Path:
        cluster = {
            "server": f"https://127.0.0.1:{self._port}",
            "certificate-authority": str(self.folder / "pki" / directory.CA),
        }
        config = {
            "apiVersion": "v1",
            "kind": "Config",
            "clusters": [{"name": "sandbox", "cluster": cluster}],
            "users": [{"name": user, "user": {"token": token}}],
            "contexts": [{"name": "sandbox", "context": {"cluster": "sandbox", "user": user}}],
            "current-context": "sandbox",
        }
        path = self.folder / f"{user}.kubeconfig"
        path.touch(0o600)
        path.write_text(json.dumps(config, indent=2))
        return path

    def start_etcd(self) -> None:
        clients, peers = (f"http://127.0.0.1:{port}" for port in (self._etcd_port, self._peer_port))
        self._start(
            "etcd",
            f"--data-dir={self.folder / 'etcd'}",
            f"--listen-client-urls={clients}",
            f"--advertise-client-urls={clients}",
            f"--listen-peer-urls={peers}",
            f"--initial-advertise-peer-urls={peers}",
            f"--initial-cluster=default={peers}",
            "--unsafe-no-fsync",
        )

    def start_api_server(self, *flags: str) -> None:
        pki = self.folder / "pki"
        self._start(
            "kube-apiserver",
            f"--etcd-servers=http://127.0.0.1:{self._etcd_port}",
            f"--secure-port={self._port}",
            "--bind-address=127.0.0.1",
            "--advertise-address=127.0.0.1",
            "--endpoint-reconciler-type=none",
            # On Linux these are local addresses, so a process can listen on a Service's cluster IP.
            "--service-cluster-ip-range=127.96.0.0/16",
            f"--tls-cert-file={pki / directory.CERTIFICATE}",
            f"--tls-private-key-file={pki / directory.KEY}",
            f"--token-auth-file={pki / 'tokens.key'}",
            "--authorization-mode=RBAC",
            "--service-account-issuer=https://kubernetes.default.svc",
            f"--service-account-key-file={pki / directory.CERTIFICATE}",
            f"--service-account-signing-key-file={pki / directory.KEY}",
            "--allow-privileged",
            *flags,
        ).wait_until(self._is_ready)

    def start_controllers(self, *manager_flags: str) -> None:
        common = (
            f"--kubeconfig={self.controllers_kubeconfig}",
            "--leader-elect=false",
            "--secure-port=0",
            "--kube-api-qps=200",
        )
        self._start("kube-scheduler", *common)
        # With no kubelet, the node lifecycle controller would find every node dead.
        manager = self._start(
            "kube-controller-manager", *common, "--controllers=*,-node-lifecycle-controller", *manager_flags
        )
        # Pods are refused until their namespace has this account.
        manager.wait_until(lambda: self.api.find("/api/v1/namespaces/default/serviceaccounts/default"))

    def stop(self) -> None:
        for process in reversed(self.processes.values()):
            process.kill()
        self.api.close()

    def _start(self, name: str, *flags: str) -> Process:
        try:
            self.processes[name] = Process([self.programs[name], *flags], self.folder / f"{name}.log")
        except OSError as error:
            raise SandboxError(f"cannot run {self.programs[name]}: {error.strerror}") from error
        return self.processes[name]

    def _is_ready(self) -> bool:
        if not self.processes["etcd"].is_running():
            raise self.processes["etcd"].failure("exited")
        try:
            return self.api.is_ready() and self.api.find("/api/v1/namespaces/default") is not None
        except ApiError:
            return False
