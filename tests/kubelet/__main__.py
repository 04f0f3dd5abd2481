"""Fetches what the tests need, and runs them cut off from the host. Other arguments go to pytest."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.kubelet import Unable, cgroups, debian, images
from tests.support.paths import ROOT
from webhook.sandbox import binaries
from webhook.server.scratch import scratch_folder

HERE = Path(__file__).parent
PROGRAMS = ("containerd", "runc", "containernetworking-plugins", "busybox-static", "nftables", "iproute2")
# When unshare dies, so does its PID 1, and with that every process and mount inside.
UNSHARE = [
    *("setpriv", "--pdeathsig=KILL", "unshare", "--fork", "--kill-child", "--mount-proc"),
    *("--net", "--mount", "--pid", "--uts", "--ipc", "--cgroup"),
]
PASSED_ON = ("HOME", "XDG_CACHE_HOME", "TERM", "GOGC", "MUSTER_RECORD")
# isolate.sh mounts empty folders on these.
COVERED = ("/run", "/var/lib", "/var/log")


def check_machine():
    if sys.platform != "linux" or os.geteuid() != 0:
        raise Unable("it needs root on Linux")
    for program in ("setpriv", "unshare", "chroot", "apt-get", "dpkg"):
        if not shutil.which(program):
            raise Unable(f"there is no {program}")
    tried = subprocess.run([*UNSHARE, "true"], capture_output=True, text=True)
    if tried.returncode:
        raise Unable(f"it cannot make namespaces: {tried.stderr.strip()}")
    for needed in (ROOT, binaries.cache(), Path(tempfile.gettempdir())):
        if any(needed.resolve().is_relative_to(folder) for folder in COVERED):
            raise Unable(f"the node's own folders would hide {needed}")


def run(arguments):
    check_machine()
    with scratch_folder("kubelet-") as folder, cgroups.own() as join:
        programs = debian.programs(PROGRAMS)
        # There is no network inside.
        binaries.control_plane("1.34")
        binaries.install(["kubernetes-helm 4.*"])
        environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ} | {
            "PATH": f"{programs}/usr/sbin:{programs}/usr/bin:{programs}/bin:/usr/sbin:/usr/bin:/sbin:/bin",
            "LD_LIBRARY_PATH": ":".join(map(str, programs.glob("usr/lib/*-linux-gnu"))),
            "NODE_PROGRAMS": str(programs),
            "NODE_IMAGES": str(images.build(folder, programs)),
        }
        pytest = [sys.executable, "-m", "pytest", "-o", "testpaths=tests/kubelet", *arguments]
        command = [*UNSHARE, HERE / "isolate.sh", *pytest]
        return subprocess.run(command, env=environment, cwd=ROOT, preexec_fn=join).returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--if-able", action="store_true", help="succeed where the machine cannot run them")
    options, arguments = parser.parse_known_args()
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, leave)
    try:
        return run(arguments)
    except Unable as reason:
        print(f"The tests on a real kubelet did not run: {reason}", file=sys.stderr)
        return 0 if options.if_able else 2


def leave(number, _frame):
    """Leaves through the clean-up, which a second signal must not cut short."""
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, signal.SIG_IGN)
    sys.exit(128 + number)


if __name__ == "__main__":
    sys.exit(main())
