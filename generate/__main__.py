"""With --check it writes nothing, and fails if a file is out of date."""

import sys
from pathlib import Path

from generate import chart, docs

ROOT = Path(__file__).parents[1]
# Each takes the file's text, and gives it with its generated parts up to date.
FILES = {
    "docs/rules.md": docs.rules,
    "docs/why.md": docs.causes,
    "docs/kinds.md": docs.kinds,
    "docs/settings.md": docs.settings,
    "docs/operations.md": docs.operations,
    "charts/muster/kinds.yaml": chart.kinds,
    "charts/muster/sources.yaml": chart.sources,
    "charts/muster/watched.yaml": chart.watched,
    "charts/muster/values.schema.json": chart.schema,
}

only_check, stale = sys.argv[1:] == ["--check"], []
for name, update in FILES.items():
    text = (ROOT / name).read_text(encoding="utf-8")
    if (wanted := update(text)) != text:
        stale.append(name)
        if not only_check:
            (ROOT / name).write_text(wanted, encoding="utf-8")
if stale and only_check:
    raise SystemExit(f"out of date: {', '.join(stale)}. Run `make generate`")
