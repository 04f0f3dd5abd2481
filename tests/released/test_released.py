"""A program that was written for commit b7ff960 still runs."""

import importlib
import inspect
import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.released.surface import parameters
from tests.support import builders as b
from tests.support import more_kinds
from webhook import engine, kinds
from webhook.editor import Editor
from webhook.kinds._context import Context
from webhook.settings import DEFAULTS
from webhook.view import EMPTY

# The checkout, or the compiled build.
TODAY = Path(engine.__file__).parents[1]


def output_of(script, folder):
    command = [sys.executable, "-W", "error", Path(__file__).with_name(script)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def takes_the_same(old, value):
    """New parameters come last, and may be left out."""
    if old is None:
        return True
    new = parameters(value)
    names_match = [name for name, _, _ in new[: len(old)]] == [name for name, _, _ in old]
    no_stricter = all(n[1] >= o[1] and n[2] <= o[2] for o, n in zip(old, new, strict=False))
    return names_match and no_stricter and all(is_optional for _, is_optional, _ in new[len(old) :])


def has_member(cls, name, old):
    if not hasattr(cls, name):
        return name in cls.__dataclass_fields__
    # What a property gives is tried by the program below.
    return not inspect.isfunction(getattr(cls, name)) or takes_the_same(old, getattr(cls, name))


def test_every_public_name_is_at_its_old_path_and_takes_its_old_arguments(released):
    surface, broken = json.loads(output_of("surface.py", released)), []
    assert ["webhook.rules.site", "Site"] in [entry[:2] for entry in surface]
    for module, name, old, members in surface:
        value = getattr(importlib.import_module(module), name, broken)
        if value is broken or not takes_the_same(old, value):
            broken.append(f"{module}.{name}")
        else:
            broken += [f"{module}.{name}.{m}" for m in members if not has_member(value, m, members[m])]
    assert broken == []


def test_a_program_for_that_release_prints_the_same(released):
    today = output_of("program.py", TODAY).replace(". Applying again will work once that limit is raised", "")
    assert today.splitlines() == output_of("program.py", released).splitlines()


@pytest.mark.parametrize(("skipped", "is_repaired"), [("pod-level-resources", False), ("gpu-name", True)])
def test_a_repair_that_is_called_by_its_old_name_heeds_a_components_skip(skipped, is_repaired):
    job = b.annotated(b.job(b.template(resources=more_kinds.ONE_GPU)), skip=skipped)
    wrapper, context = more_kinds.app_wrapper(job), Context(DEFAULTS, EMPTY, "default")
    workload, editor = kinds.read(wrapper, context), Editor(wrapper)
    site_class = importlib.import_module("webhook.rules.site").Site
    repair = importlib.import_module("webhook.rules.pod_level").repair
    repair(site_class(editor, workload, workload.repairable[0], context, moved={}))
    assert (editor.object != wrapper) == is_repaired


def test_a_module_that_no_release_had_is_private(released):
    def public_modules(folder):
        paths = [path.relative_to(folder) for path in folder.glob("webhook/**/*.py")]
        return {path for path in paths if not any(part.startswith("_") for part in path.parts)}

    assert public_modules(TODAY) - public_modules(released) == set()


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("webhook.rules.nothing")
    assert not hasattr(importlib.import_module("webhook.findings"), "NOTHING")
