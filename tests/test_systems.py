"""Outside its own folder and the catalog, no code depends on a queue or a gang scheduler."""

import ast
import re

from tests.support.paths import ROOT

NAMES = re.compile(r"kueue|volcano|coscheduling|yunikorn|koordinator|(?<![a-z])kai(?![a-z])", re.IGNORECASE)
# Tables of names, which hold whichever scheduler runs.
TABLES = {
    "resources/shared_gpus.py",
    "capacity/node_needs.py",
    "manifests/api_versions.py",
    "manifests/unreadable.py",
    "view/namespaces.py",
    "view/training_runtimes.py",
}


def words_of_code(statement):
    """Its names and strings, but for sentences."""
    for node in ast.walk(statement):
        for value in map(vars(node).get, ("id", "attr", "name", "arg", "module", "value")):
            if isinstance(value, str) and " " not in value:
                yield value


def test_only_tables_name_a_system():
    found = set()
    for path in (ROOT / "webhook").rglob("*.py"):
        name = path.relative_to(ROOT / "webhook").as_posix()
        if not name.startswith(("systems/", "catalog/modules.py")):
            for statement in ast.parse(path.read_text()).body:
                if any(map(NAMES.search, words_of_code(statement))):
                    found.add((name, isinstance(statement, ast.Assign | ast.AnnAssign)))
    assert found == {(name, True) for name in TABLES}
