"""Sends each example through `kubectl --dry-run=server`, and shows it before and after.
Then it shows a queue's refusal, whether a job would start now, and why it waits.

Run it with `make demo`. It stores a queue and two Jobs, so it is for a sandbox.
"""

import difflib
import json
import subprocess
import time
from pathlib import Path
from typing import Any

import click
import yaml

_COLOURS = {"+": "green", "-": "red"}
_HERE = Path(__file__).parent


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


def tell(*arguments: str, must_say: str) -> bool:
    done = subprocess.run(["kubectl", *arguments], capture_output=True, text=True, cwd=_HERE.parent)
    click.secho(f"\n$ kubectl {' '.join(arguments)}", bold=True)
    click.echo(done.stdout, nl=False)
    click.secho(done.stderr, fg="red", nl=False)
    return must_say in done.stdout + done.stderr


def create(name: str, must_say: str = "created") -> bool:
    is_as_expected = tell("create", "-f", f"examples/story/{name}.yaml", must_say=must_say)
    time.sleep(2)  # for muster's watch and the scheduler
    return is_as_expected


def describe(name: str, must_say: str) -> bool:
    """Only its Events. The watcher leaves a job alone for its first 15 seconds."""
    click.secho(f"\n$ kubectl describe {name} | sed -n '/^Events/,$p'", bold=True)
    deadline, text = time.monotonic() + 60, ""
    while must_say not in text and time.monotonic() < deadline:
        time.sleep(1)
        text = subprocess.run(["kubectl", "describe", name], capture_output=True, text=True).stdout
    click.echo(text[text.find("Events:") :], nl=False)
    return must_say in text


if __name__ == "__main__":
    outcomes = [show(path) for path in sorted(_HERE.glob("*.yaml"))]
    outcomes += [
        create("queue"),
        create("pretrain", "[gang-over-queue]"),
        create("sweep"),
        tell("muster", "room", must_say="nvidia.com/gpu"),
        tell("muster", "when", "examples/story/finetune.yaml", must_say="would wait"),
        create("finetune"),
    ]
    outcomes.append(tell("muster", "why", "job/finetune", must_say="[cluster-full]"))
    outcomes.append(describe("job/finetune", must_say="[cluster-full]"))
    raise SystemExit(0 if all(outcomes) else 1)
