"""Kubernetes' own programs, installed from conda-forge into a cache."""

import asyncio
import fcntl
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from webhook.sandbox import SandboxError

CONTROL_PLANE = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler", "kubectl")


def control_plane(version: str) -> dict[str, Path]:
    """Each program's path. Those in $KUBEBUILDER_ASSETS come first, whatever their version."""
    found = {}
    if assets := os.environ.get("KUBEBUILDER_ASSETS"):
        found = {name: path for name in CONTROL_PLANE if (path := Path(assets, name).absolute()).is_file()}
        if "kube-apiserver" not in found:
            raise SandboxError(f"KUBEBUILDER_ASSETS is {assets}, which has no kube-apiserver")
    if len(found) < len(CONTROL_PLANE):
        folder = install([f"kubernetes-server {version}.*", f"kubernetes-client {version}.*", "etcd"])
        found = {name: folder / name for name in CONTROL_PLANE} | found
    return found


def cache() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "muster")


def install(specs: Sequence[str]) -> Path:
    """The `bin` folder of an environment with these conda packages, installed on first use."""
    prefix = cache() / re.sub(r"[^\w.]+", "-", specs[0]).strip("-.")
    cache().mkdir(parents=True, exist_ok=True)
    with (cache() / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        # Written last, so that an install that was cut short is done again.
        complete = prefix / ".complete"
        if not complete.exists():
            print(f"Installing {', '.join(specs)} from conda-forge into {prefix}", file=sys.stderr)
            asyncio.run(_install(specs, prefix, cache() / "packages"))
            complete.touch()
    return prefix / "bin"


async def _install(specs: Sequence[str], prefix: Path, packages: Path) -> None:
    try:
        import rattler
    except ImportError:
        raise SandboxError(
            "the sandbox needs its extra: pip install '.[sandbox]' in a checkout, or KUBEBUILDER_ASSETS"
        ) from None
    try:
        records = await rattler.solve(
            ["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect()
        )
        print(f"Fetching {sum(record.size or 0 for record in records) // 2**20} MiB", file=sys.stderr)
        await rattler.install(records, prefix, cache_dir=packages, show_progress=sys.stderr.isatty())
    except Exception as error:  # rattler's errors have no common base.
        raise SandboxError(f"cannot install {', '.join(specs)}: {' '.join(str(error).split())}") from error
