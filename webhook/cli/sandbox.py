"""`muster sandbox`"""

import os
import shlex
import signal
import subprocess
import time
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import click

from webhook.cli import options
from webhook.cli.terminal import Failure, say
from webhook.manifests.inputs import InputError
from webhook.view import DEFAULT_VERSION

if TYPE_CHECKING:
    from webhook.sandbox.control_plane import ControlPlane

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@click.command("sandbox", context_settings={"allow_interspersed_args": False})
@options.kube_version
@click.option(
    "--crds",
    "crd_dir",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Real CRDs, to use in place of the schema-less stand-ins.",
)
@options.config
@click.argument("program", nargs=-1, metavar="[-- COMMAND...]")
def command(
    kube_version: tuple[int, int] | None, crd_dir: Path | None, config: Path | None, program: tuple[str, ...]
) -> None:
    """Run a real Kubernetes control plane on loopback, with the webhook and the watcher.

    It needs no cluster and no Docker; the first run fetches the programs from conda-forge. It runs
    until Ctrl-C, or for as long as COMMAND does, which finds KUBECONFIG set and kubectl on its PATH.
    A pod that gets a node is reported as running, though no container is started.

    \b
    Examples:
      muster sandbox
      muster sandbox --kube-version 1.33 -- kubectl apply --dry-run=server -f job.yaml
    """
    from webhook.cluster.api import ApiError
    from webhook.sandbox import SandboxError, cluster, crds

    settings, version = options.load_settings(config), "{}.{}".format(*kube_version or DEFAULT_VERSION)
    for number in _STOP_SIGNALS:
        signal.signal(number, _interrupt)
    try:
        definitions = crds.with_stand_ins(crds.read(crd_dir) if crd_dir else [], settings)
        with cluster.control_plane(version, definitions, progress=lambda step: say(step, err=True)) as plane:
            say("Starting muster", err=True)
            cluster.install_webhook(plane, config)
            with cluster.watched(plane, config):
                raise SystemExit(_run(plane, program) if program else _wait(plane))
    except (SandboxError, ApiError, InputError) as error:
        raise Failure(str(error)) from None
    except KeyboardInterrupt:
        say("Stopped.", err=True)
        raise SystemExit(130 if program else 0) from None


def _interrupt(*_: object) -> NoReturn:
    # A second signal must not cut the clean-up short.
    for number in _STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _run(plane: "ControlPlane", program: tuple[str, ...]) -> int:
    path = f"{plane.tools}{os.pathsep}{os.environ.get('PATH', '')}"
    env = {"KUBECONFIG": str(plane.kubeconfig), "KUBECACHEDIR": str(plane.folder / "kubectl"), "PATH": path}
    try:
        return subprocess.run(program, env=os.environ | env).returncode
    except OSError as error:
        raise Failure(f"cannot run {program[0]}: {error.strerror}") from None


def _wait(plane: "ControlPlane") -> NoReturn:
    say(f"Ready. Logs are in {plane.folder}, and Ctrl-C stops it. In another shell:", err=True)
    say(f"export KUBECONFIG={shlex.quote(str(plane.kubeconfig))}")
    say(f'export PATH={shlex.quote(str(plane.tools))}:"$PATH"')
    while True:
        for process in plane.processes.values():
            if not process.is_running():
                raise process.failure("exited")
        time.sleep(0.5)
