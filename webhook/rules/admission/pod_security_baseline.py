"""The controls of the baseline level, which keep a pod away from its host."""

from collections.abc import Collection, Iterator
from itertools import product

from webhook.fields import Path, as_int
from webhook.rules.admission.pod_security_pod import POD_CONTEXT, Action, Pod, Violation, to_set

_CAPABILITIES = {
    *("AUDIT_WRITE", "CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "KILL", "MKNOD", "NET_BIND_SERVICE"),
    *("SETFCAP", "SETGID", "SETPCAP", "SETUID", "SYS_CHROOT"),
}
# Each of these two has the version from which a value is allowed.
_SYSCTLS = {
    "kernel.shm_rmid_forced": (1, 0),
    "net.ipv4.ip_local_port_range": (1, 0),
    "net.ipv4.ip_unprivileged_port_start": (1, 0),
    "net.ipv4.ping_group_range": (1, 0),
    "net.ipv4.tcp_syncookies": (1, 0),
    "net.ipv4.ip_local_reserved_ports": (1, 27),
    "net.ipv4.tcp_fin_timeout": (1, 29),
    "net.ipv4.tcp_keepalive_intvl": (1, 29),
    "net.ipv4.tcp_keepalive_probes": (1, 29),
    "net.ipv4.tcp_keepalive_time": (1, 29),
    "net.ipv4.tcp_rmem": (1, 32),
    "net.ipv4.tcp_wmem": (1, 32),
    "net.ipv4.tcp_notsent_lowat": (1, 37),
    "net.ipv4.tcp_slow_start_after_idle": (1, 37),
}
_SELINUX_TYPES = {
    "container_t": (1, 0),
    "container_init_t": (1, 0),
    "container_kvm_t": (1, 0),
    "container_engine_t": (1, 31),
}
_HANDLERS = (
    ("livenessProbe",),
    ("readinessProbe",),
    ("startupProbe",),
    ("lifecycle", "postStart"),
    ("lifecycle", "preStop"),
)
_APPARMOR_PREFIX = "container.apparmor.security.beta.kubernetes.io/"
_SECCOMP_OF_POD = "seccomp.security.alpha.kubernetes.io/pod"
_SECCOMP_PREFIX = "container.seccomp.security.alpha.kubernetes.io/"


def violations(pod: Pod) -> Iterator[Violation]:
    """What a job most depends on comes first, since it may mean that the job needs another namespace."""
    yield from _host_access(pod)
    yield from volumes_of_type(pod, ("hostPath",))
    yield from capabilities_beyond(pod, _CAPABILITIES)
    yield from _host_ports(pod)
    yield from _sysctls(pod)
    yield from _selinux(pod)
    if not pod.may_have_own_users:
        yield from proc_mounts(pod)
    if pod.version >= (1, 34):
        yield from _handler_hosts(pod)
    yield from _unconfined(pod, "seccompProfile") if pod.version >= (1, 19) else _seccomp_annotations(pod)
    # An older API server has no such field, and drops it.
    if pod.cluster >= (1, 30):
        yield from _unconfined(pod, "appArmorProfile")
    yield from _apparmor_annotations(pod)


def volumes_of_type(pod: Pod, types: Collection[str]) -> Iterator[Violation]:
    for volume in pod.volumes:
        for key in types:
            if isinstance(pod.at((*volume, key)), dict):
                yield Violation((*volume, key), Action.REMOVE, f"{key} volumes", pod.text((*volume, "name")))


def capabilities_beyond(pod: Pod, allowed: Collection[str]) -> Iterator[Violation]:
    for context in pod.container_contexts:
        for path in pod.items((*context, "capabilities", "add")):
            if (name := pod.text(path)) and name not in allowed:
                yield Violation(path, Action.REMOVE, "added capabilities", name)


def proc_mounts(pod: Pod) -> Iterator[Violation]:
    # Before 1.33 the feature is off by default, and the API server resets the field before it judges.
    if pod.cluster < (1, 33):
        return
    for context in pod.container_contexts:
        if pod.text((*context, "procMount")) not in ("", "Default"):
            yield Violation((*context, "procMount"), Action.REMOVE, "procMount")


def _host_access(pod: Pod) -> Iterator[Violation]:
    paths: list[Path] = [(*context, "privileged") for context in pod.container_contexts]
    paths += [("spec", key) for key in ("hostNetwork", "hostPID", "hostIPC")]
    paths += [(*context, "windowsOptions", "hostProcess") for context in pod.contexts]
    for path in paths:
        if pod.at(path) is True:
            yield Violation(path, Action.REMOVE, str(path[-1]))


def _host_ports(pod: Pod) -> Iterator[Violation]:
    # hostNetwork makes a host port of every containerPort too. To remove it cures both, so those go unsaid.
    for container in pod.containers:
        for port in pod.items((*container, "ports")):
            if as_int(pod.at((*port, "hostPort"))):
                yield Violation((*port, "hostPort"), Action.REMOVE, "hostPort")


def _sysctls(pod: Pod) -> Iterator[Violation]:
    for sysctl in pod.items((*POD_CONTEXT, "sysctls")):
        name = pod.text((*sysctl, "name"))
        if name and (name not in _SYSCTLS or pod.version < _SYSCTLS[name]):
            yield Violation((*sysctl, "name"), Action.REMOVE, "sysctls", name)


def _selinux(pod: Pod) -> Iterator[Violation]:
    for context in pod.contexts:
        options = (*context, "seLinuxOptions")
        name = pod.text((*options, "type"))
        if name and (name not in _SELINUX_TYPES or pod.version < _SELINUX_TYPES[name]):
            yield Violation((*options, "type"), Action.REMOVE, "seLinuxOptions.type", name)
        for key in ("user", "role"):
            if pod.text((*options, key)):
                yield Violation((*options, key), Action.REMOVE, f"seLinuxOptions.{key}")


def _handler_hosts(pod: Pod) -> Iterator[Violation]:
    for container, handler, protocol in product(pod.containers, _HANDLERS, ("httpGet", "tcpSocket")):
        path = (*container, *handler, protocol, "host")
        if pod.text(path):
            yield Violation(path, Action.REMOVE, f"{handler[-1]}.{protocol}.host")


def _unconfined(pod: Pod, profile: str) -> Iterator[Violation]:
    for context in pod.contexts:
        if pod.text((*context, profile, "type")) not in ("", "RuntimeDefault", "Localhost"):
            yield to_set(context, f"{profile}.type", "RuntimeDefault")


def _seccomp_annotations(pod: Pod) -> Iterator[Violation]:
    keys = {_SECCOMP_OF_POD} | {_SECCOMP_PREFIX + pod.text((*path, "name")) for path in pod.containers}
    for path, key, value in pod.annotations():
        if key in keys and not _confines(value) and value != "docker/default":
            yield Violation(path, Action.REMOVE, "seccomp annotations", value)


def _apparmor_annotations(pod: Pod) -> Iterator[Violation]:
    for path, key, value in pod.annotations():
        if key.startswith(_APPARMOR_PREFIX) and not _confines(value):
            yield Violation(path, Action.REMOVE, "AppArmor annotations", value)


def _confines(annotation: str) -> bool:
    return annotation == "runtime/default" or annotation.startswith("localhost/")
