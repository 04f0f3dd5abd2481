"""With MUSTER_COMPILE=1, the wheel also holds the modules that every review runs, compiled by mypyc."""

import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_COMPILER = ["mypy==2.5.*", "setuptools>=70"]
# The rest runs seldom, or too briefly to repay the time that it would take to compile.
# mypyc cannot compile an `__init__.py`, Flask's views, or a dataclass whose base is not compiled.
_MODULES = {
    "webhook": "annotations editor fields pacing records",
    "webhook/capacity": "candidates filters fit node_needs quotas subject usable_nodes",
    "webhook/engine": "checks modes repairs severity steps",
    "webhook/faults": "fault findings rules",
    "webhook/gang": "choice containers peak pods sizing",
    "webhook/house": "gpus scope sizes terms variables",
    "webhook/kinds": "annotated builtin known pod_set ray reader reading workload",
    "webhook/kinds/launchers": "commands entrypoints reading shell",
    "webhook/resources": "amounts names pod quantity shared_gpus soundness",
    "webhook/rules": "annotating draft launches proof",
    "webhook/rules/admission": "gang_over_quota pod_over_quota quota_needs_resources",
    "webhook/rules/placement": "no_node_fits shared_gpu",
    "webhook/rules/repairs": (
        "device_limit gpu_name main_container misplaced_resources pod_level_resources quantity_type "
        "sidecars values wrong_places"
    ),
    "webhook/rules/spec": "blocks invalid_annotation invalid_template",
    "webhook/rules/startup": "device_unused fabrics host_network_dns launcher_mismatch shared_memory",
    "webhook/rules/wiring": "creating",
    "webhook/server": "admission connection decoding lanes reviewer shape_limits signals",
    "webhook/systems/kueue": "managed",
    "webhook/updates": "history recorded sender",
    "webhook/view": "node_index node_sets snapshot",
}
_SETUP = """
import os
import sys
from mypyc.build import mypycify
from setuptools import setup

flags = ["--config-file=", "--follow-imports=silent", *sys.argv[1:]]
level = os.environ.get("MYPYC_OPT_LEVEL", "2")
extensions = mypycify(flags, opt_level=level, debug_level="0", group_name="webhook._compiled")
if sys.platform == "linux":
    # Calls within the library, and into Python's, then need no detour.
    extensions[0].extra_compile_args += ["-fno-semantic-interposition", "-fno-plt"]
setup(packages=[], ext_modules=extensions, script_args=["--quiet", "build_ext", "--build-lib=out"])
"""


class Compilation(BuildHookInterface):  # type: ignore[type-arg]
    def dependencies(self) -> list[str]:
        # The build has an environment of its own, and mypyc needs the types of all that muster imports.
        return [*_COMPILER, *self.metadata.core.dependencies] if _is_wanted() else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a checkout, a compiled module would hide each edit of its source.
        if not _is_wanted() or version == "editable":
            return
        self._scratch = tempfile.TemporaryDirectory()
        folder = Path(self._scratch.name)
        shutil.copytree(Path(self.root, "webhook"), folder / "webhook")
        sources = [f"{package}/{name}.py" for package, names in _MODULES.items() for name in names.split()]
        rewrite = runpy.run_path(str(Path(self.root, "hatch_constructors.py")))["with_constructors"]
        for source in sources:
            (folder / source).write_text(rewrite((folder / source).read_text()))
        subprocess.run([sys.executable, "-c", _SETUP, *sources], cwd=folder, check=True)
        build_data["force_include"][str(folder / "out" / "webhook")] = "webhook"
        build_data.update(pure_python=False, infer_tag=True)


def _is_wanted() -> bool:
    return os.environ.get("MUSTER_COMPILE") == "1"
