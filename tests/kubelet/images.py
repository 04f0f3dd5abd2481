"""The node's images, made with no registry and no builder, as archives like those of `docker save`."""

import hashlib
import json
import re
import shutil
import subprocess
import sys

from tests.kubelet import debian
from tests.support.paths import ROOT
from webhook import __version__

PAUSE = "registry.example.com/pause:1"
TRAINER = "registry.example.com/ml/trainer:v1"
# The name that the chart has by default.
MUSTER = f"docker.io/library/muster:{__version__}"


def build(folder, programs):
    """A folder of archives."""
    archives = folder / "images"
    archives.mkdir()
    busybox = _busybox(folder / "busybox", programs / "bin/busybox")
    _save(archives / "pause.tar", PAUSE, busybox, {"Entrypoint": ["/bin/sleep", "1d"], "User": "65535"})
    _save(archives / "trainer.tar", TRAINER, busybox, {"Env": ["PATH=/bin"], "Cmd": ["sh"]})
    _save(archives / "muster.tar", MUSTER, _muster(folder / "muster"), _as_in_the_dockerfile())
    return archives


def _busybox(root, program):
    (root / "bin").mkdir(parents=True)
    (root / "tmp").mkdir()
    shutil.copy(program, root / "bin")
    _run("chroot", root, "/bin/busybox", "--install", "-s", "/bin")
    return root


def _muster(root):
    """The Dockerfile's steps on Debian's Python, without the compiler. pip has no index in the chroot."""
    _run("cp", "--archive", debian.system(["python3", "python3-pip-whl"]), root)
    version = (root / "usr/bin/python3").readlink().name.removeprefix("python")
    pip, wheels = (sys.executable, "-m", "pip", "-qq"), root / "wheels"
    _run(*pip, "wheel", "--no-deps", f"--wheel-dir={wheels}", ROOT)
    [muster] = wheels.iterdir()
    pinned = (f"--constraint={ROOT / 'requirements.txt'}", f"--python-version={version}")
    _run(*pip, "download", *pinned, "--only-binary=:all:", f"--dest={wheels}", muster)

    (root / "tmp").mkdir(exist_ok=True)
    inside = ("env", "--ignore-environment", shutil.which("chroot"), root)
    _run(*inside, "/usr/bin/python3", "-m", "venv", "--without-pip", "/opt/muster")
    [own_pip] = root.glob("usr/share/python-wheels/pip-*.whl")
    install = ("install", "--quiet", "--no-cache-dir", "--no-index", "--find-links=/wheels", "muster")
    _run(*inside, "/opt/muster/bin/python", f"/{own_pip.relative_to(root)}/pip", *install)
    shutil.rmtree(wheels)
    return root


def _as_in_the_dockerfile():
    last_stage = (ROOT / "Dockerfile").read_text().rpartition("\nFROM ")[2]
    given = dict(re.findall(r"^(USER|ENTRYPOINT|CMD) (.*)", last_stage, re.MULTILINE))
    return {
        "Env": re.findall(r"^ENV (.*)", last_stage, re.MULTILINE),
        "User": given["USER"],
        "Entrypoint": json.loads(given["ENTRYPOINT"]),
        "Cmd": json.loads(given["CMD"]),
    }


def _save(archive, name, root, settings):
    parts = root.with_name(f"{archive.stem}-parts")
    parts.mkdir()
    _run("tar", "--create", f"--file={parts / 'layer.tar'}", f"--directory={root}", ".")
    with (parts / "layer.tar").open("rb") as layer:
        digest = hashlib.file_digest(layer, "sha256").hexdigest()
    config = {
        "os": "linux",
        "architecture": subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip(),
        "config": settings,
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{digest}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": [name], "Layers": ["layer.tar"]}]
    (parts / "config.json").write_text(json.dumps(config))
    (parts / "manifest.json").write_text(json.dumps(manifest))
    _run("tar", "--create", f"--file={archive}", f"--directory={parts}", ".")


def _run(*command):
    # The image's user must be able to read it, whatever the caller's umask.
    subprocess.run(command, check=True, umask=0o022)
