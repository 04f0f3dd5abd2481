"""Where things are. `shared` holds other projects' CRDs, manifests and vectors, which are read in place."""

import json
import sys
from pathlib import Path

import pytest

from webhook.manifests import inputs

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
MUSTER = str(Path(sys.executable).with_name("muster"))

# How many cases each part of `shared` gives, so that a run without it skips as many as it loses.
SHARED_CASES = {
    "corpus/*/*.yaml": 84,
    "field/**/*.y*ml": 298,
    "vectors/gangs.json": 66,
    "vectors/quantities.json": 241,
}


def needs_shared(folder):
    return pytest.mark.skipif(not (SHARED / folder).is_dir(), reason=f"there is no ../shared/{folder}")


def shared_files(pattern):
    return _cases(pattern, [pytest.param(path, id=path.stem) for path in sorted(SHARED.glob(pattern))])


def vectors(name):
    path = SHARED / "vectors" / name
    entries = json.loads(path.read_text()) if path.exists() else []
    return _cases(
        f"vectors/{name}", [pytest.param(each, id=each.get("name") or each["in"]) for each in entries]
    )


def _cases(part, found):
    """Those found, and a skip for each that is not."""
    absent = pytest.mark.skip(reason=f"there is no ../shared/{part.partition('/')[0]}")
    return found + [pytest.param(None, marks=absent, id="absent")] * (SHARED_CASES[part] - len(found))


def own_files(folder):
    return [pytest.param(path, id=path.stem) for path in sorted((ROOT / "tests" / folder).glob("*.yaml"))]


def objects_of(path):
    return list(inputs.read(str(path)).objects())
