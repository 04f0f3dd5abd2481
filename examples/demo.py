"""Sends each example through `kubectl --dry-run=server`, and shows it before and after.

Run it with `make demo`, or against any cluster that has muster and the CRDs.
"""

import difflib
import json
import subprocess
from pathlib import Path
from typing import Any

import click
import yaml

_COLOURS = {"+": "green", "-": "red"}


def without_defaults(stored: Any, written: Any) -> Any:
    """What the server returned, less the fields that Kubernetes fills in for every object."""
    if isinstance(stored, list) and isinstance(written, list):
        return [without_defaults(*pair) for pair in zip(stored, written, strict=False)]
    if not isinstance(stored, dict) or not isinstance(written, dict):
        return written if str(written) == stored else stored
    kept = {key: without_defaults(stored[key], value) for key, value in written.items() if key in stored}
    for key in sorted(stored.keys() - written.keys()):
        if key in ("resources", "limits", "annotations") or "/" in key:
            kept[key] = stored[key]
    return kept


def show(path: Path) -> bool:
    """False if kubectl failed for any reason but a denial."""
    text = path.read_text()
    command = ["kubectl", "create", "--dry-run=server", "--output=json", "--filename", str(path)]
    done = subprocess.run(command, capture_output=True, text=True)
    click.secho(f"\n$ kubectl create --dry-run=server -f examples/{path.name}", bold=True)
    click.secho(text.splitlines()[0], dim=True)
    written = yaml.safe_load(text)
    stored = without_defaults(json.loads(done.stdout), written) if done.returncode == 0 else written
    before, after = (
        yaml.safe_dump(obj, sort_keys=False, width=200).splitlines() for obj in (written, stored)
    )
    for line in difflib.ndiff(before, after):
        if line[0] != "?":
            click.secho(line, fg=_COLOURS.get(line[0]))
    click.secho(done.stderr, fg="red" if done.returncode else "yellow", nl=False)
    return done.returncode == 0 or "denied the request" in done.stderr


if __name__ == "__main__":
    outcomes = [show(path) for path in sorted(Path(__file__).parent.glob("*.yaml"))]
    raise SystemExit(0 if all(outcomes) else 1)
