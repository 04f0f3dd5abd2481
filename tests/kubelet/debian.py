"""Debian's packages, unpacked into the cache. Nothing is installed, and apt's own state is not touched."""

import fcntl
import hashlib
import shutil
import subprocess
import sys

from tests.kubelet import Unable
from webhook.sandbox import binaries
from webhook.server.scratch import scratch_folder


def programs(packages):
    """A folder with these packages, and the libraries for them that this machine lacks."""
    return _unpacked(packages, "--reinstall")


def system(packages):
    """A folder with these packages and all that they depend on, to be the root of an image."""
    return _unpacked(packages, "--option=Dir::State::status=/dev/null")


def _unpacked(packages, flag):
    home = binaries.cache() / "debian"
    target = home / hashlib.sha256(" ".join([*packages, flag]).encode()).hexdigest()[:12]
    (home / "lists/partial").mkdir(parents=True, exist_ok=True)
    with (home / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not target.exists():
            print(f"Unpacking {', '.join(packages)} from Debian into {target}", file=sys.stderr)
            # It gets its name last, so that a run that was cut short is done again.
            draft = home / "draft"
            shutil.rmtree(draft, ignore_errors=True)
            with scratch_folder("apt-") as downloads:
                _download(packages, flag, home / "lists", downloads)
                for package in downloads.glob("archives/*.deb"):
                    subprocess.run(["dpkg", "--extract", package, draft], check=True)
            draft.rename(target)
    return target


def _download(packages, flag, lists, downloads):
    (downloads / "archives/partial").mkdir(parents=True)
    # The machine's own hooks would act on the machine's own folders. Docker's empties apt's cache.
    (downloads / "apt.conf").write_text(
        f'Dir::State::Lists "{lists}"; Dir::Cache "{downloads}"; Dir::Log "{downloads}";\n'
        f'Dir::State::extended_states "{downloads}/states"; Debug::NoLocking "true";\n'
        "#clear APT::Update::Pre-Invoke;\n"
        "#clear APT::Update::Post-Invoke;\n"
        "#clear APT::Update::Post-Invoke-Success;\n"
    )
    apt = ["apt-get", f"--config-file={downloads / 'apt.conf'}", "--yes", "--no-install-recommends"]
    for command in ([*apt, "update"], [*apt, "install", "--download-only", flag, *packages]):
        done = subprocess.run(command, capture_output=True, text=True)
        if done.returncode:
            errors = [line for line in done.stderr.splitlines() if line.startswith("E:")]
            raise Unable(f"apt-get cannot fetch {', '.join(packages)}: {' '.join(errors[:1])}")
