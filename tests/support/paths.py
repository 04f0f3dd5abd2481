"""Where things are. `shared` holds upstream CRDs, manifests and vectors, which are read in place."""

import json
import sys
from pathlib import Path

import pytest

from webhook.manifests import inputs

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
MUSTER = str(Path(sys.executable).with_name("muster"))

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=f"there is no {SHARED}")


def shared_files(pattern):
    found = [pytest.param(path, id=path.stem) for path in sorted(SHARED.glob(pattern))]
    return found if SHARED.is_dir() else [pytest.param(None, marks=needs_shared)]


def vectors(name):
    if not SHARED.is_dir():
        return [pytest.param(None, marks=needs_shared)]
    entries = json.loads((SHARED / "vectors" / name).read_text())
    return [pytest.param(entry, id=entry.get("name") or entry["in"]) for entry in entries]


def objects_of(path):
    return list(inputs.read(str(path)).objects())
