"""The recipes in docs/development.md are all that a new source, check and kind take."""

import re
import shutil
import subprocess
import sys

from tests.support.paths import ROOT

PAGE = (ROOT / "docs/development.md").read_text()
REGISTRY_LINES = {"view": "storage", "rules": "placement.static_storage", "kinds": "sweep"}


def python(folder, *args):
    return subprocess.run([sys.executable, "-m", *args], cwd=folder, capture_output=True, text=True)


def test_a_module_and_a_registry_line_reach_the_engine_the_docs_and_the_chart(tmp_path):
    for name in ("webhook", "generate", "docs", "charts", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    assert python(tmp_path, "generate", "--check").returncode == 0
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / path).write_text(code)
    for package, line in REGISTRY_LINES.items():
        registry = tmp_path / "webhook" / package / "registry.py"
        registry.write_text(registry.read_text().replace(",\n)", f',\n    "{line}",\n)'))
    [case] = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "tests/cases/sweep.yaml").write_text(case)

    done = python(tmp_path, "pytest", "tests/test_cases.py::test_case[sweep.yaml]")
    assert done.returncode == 0, done.stdout
    stale = python(tmp_path, "generate", "--check")
    assert (stale.returncode, "docs/rules.md" in stale.stderr) == (1, True)
    assert python(tmp_path, "generate").returncode == 0
    for path, text in {
        "docs/rules.md": "Warns of a storage class",
        "docs/kinds.md": "| `Sweep` | `example.com/v1` | `size` |",
        "docs/operations.md": "| `storageclasses.storage.k8s.io` | `static-storage` |",
        "charts/muster/kinds.yaml": "resource: sweeps",
        "charts/muster/sources.yaml": "[storageclasses]",
        "charts/muster/values.schema.json": '"static-storage"',
    }.items():
        assert text in (tmp_path / path).read_text()
