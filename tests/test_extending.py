"""The recipes in docs/development.md are all that a new source, check, kind, system or cause takes."""

import re
import shutil
import subprocess
import sys

from tests.support.paths import ROOT

PAGE = (ROOT / "docs/development.md").read_text()
CATALOG_LINES = {
    "SOURCES": ["storage"],
    "RULES": ["placement.static_storage"],
    "KINDS": ["sweep"],
    "SYSTEMS": ["turnstile", "convoy"],
    "CAUSES": ["quarantine"],
}
OF_THE_NEW = """
from tests.support import builders as b
from tests.support.admitting import admit
from tests.support.evidence import diagnosed, pod, stored


def test_queue():
    queue = b.manifest("example.com/v1", "Turnstile", {}) | {"metadata": {"name": "t"}, "limits": {"cpu": 8}}
    for pods, expected in ((2, []), (3, ['needs 12 cpu, but Turnstile "t" can give at most 8'])):
        job = b.with_metadata(b.job(b.sized(cpu=4), parallelism=pods), labels={"example.com/turnstile": "t"})
        found = admit(job, cluster=[queue], offline=True).findings
        assert [each.message.partition(".")[0] for each in found] == expected
        assert {(each.rule, each.severity) for each in found} <= {("gang-over-queue", "deny")}


def test_scheduler():
    job = b.annotated(b.job(b.template(schedulerName="convoy"), parallelism=3), gang="true")
    assert admit(job).object["spec"]["template"]["metadata"]["annotations"]["example.com/size"] == "3"


def test_cause():
    job = stored(b.job(b.sized(cpu=1)))
    stopped = pod("a", job, {"phase": "Pending", "reason": "Quarantined"})
    assert diagnosed(job, stopped)[:2] == ["blocked", "quarantined"]
"""


def python(folder, *args):
    return subprocess.run([sys.executable, "-m", *args], cwd=folder, capture_output=True, text=True)


def test_a_module_and_a_catalog_line_reach_the_engine_the_docs_and_the_chart(tmp_path):
    for name in ("webhook", "generate", "docs", "charts", "tests"):
        shutil.copytree(ROOT / name, tmp_path / name)
    assert python(tmp_path, "generate", "--check").returncode == 0
    for path, code in re.findall(r"```python\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (tmp_path / path).parent.mkdir(exist_ok=True)
        (tmp_path / path).write_text(code)
    catalog = tmp_path / "webhook/catalog/modules.py"
    for name, lines in CATALOG_LINES.items():
        catalog.write_text(f"{catalog.read_text()}{name} += {tuple(lines)}\n")
    [case] = re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)
    (tmp_path / "tests/cases/sweep.yaml").write_text(case)

    (tmp_path / "tests/test_new.py").write_text(OF_THE_NEW)
    done = python(tmp_path, "pytest", "tests/test_cases.py::test_case[sweep.yaml]", "tests/test_new.py")
    assert done.returncode == 0, done.stdout
    stale = python(tmp_path, "generate", "--check")
    assert (stale.returncode, "docs/rules.md" in stale.stderr) == (1, True)
    assert python(tmp_path, "generate").returncode == 0
    for path, text in {
        "docs/rules.md": "Warns of a driver",
        "docs/why.md": "| startup | `quarantined` | The site's scanner has stopped a pod |",
        "docs/settings.md": "`convoy`",
        "docs/kinds.md": "| `Sweep` | `example.com/v1` | `size` |",
        "docs/operations.md": "| `csidrivers.storage.k8s.io` | `static-storage` |",
        "charts/muster/kinds.yaml": "resource: sweeps",
        "charts/muster/sources.yaml": "[turnstiles]",
        "charts/muster/values.schema.json": '"static-storage"',
    }.items():
        assert text in (tmp_path / path).read_text()
