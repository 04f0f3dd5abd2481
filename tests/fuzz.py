"""Coverage-guided fuzzing: `python -m tests.fuzz quantity|engine|command [flags]`, or `make fuzz`."""

import json
import sys

import atheris
import orjson

with atheris.instrument_imports(include=["webhook"]):
    from tests.engine.test_properties import CLUSTER, SAMPLES
    from tests.support import builders as b
    from tests.support import strategies
    from tests.support.admitting import APPLY, admit, applied
    from webhook.fields import annotations_of
    from webhook.kinds.launchers.reading import launches_of
    from webhook.resources import quantity
    from webhook.server import admission

KEYS = ["resources", "limits", "requests", "limit", "gpu", "cpu", "memory", b.GPU, "replicas", "numOfHosts"]
KEYS += ["name", "template", "muster.dev/moved", "muster.dev/wired", "muster.dev/skip", "minAvailable"]
VALUES = [*strategies.JUNK, "1", "2", "500m", "1Gi", 1, 4, 0.5, {"cpu": 1}, {"limits": {"gpu": 1}}, "volcano"]
# Here muster must pick the container, or ask.
SEVERAL = [
    b.template(b.container(first), b.container("app"), resources={"limits": {b.GPU: 1}})
    for first in ("logs", "other")
]
FILES = [*SAMPLES, *(obj for template in SEVERAL for obj in b.every_kind(template))]


def fuzz_quantity(data):
    try:
        parsed = quantity.parse(data.decode(errors="replace"))
    except quantity.QuantityError:
        return
    spelled = str(parsed)
    # Written out in full, a value near the limits can pass them.
    if len(spelled) <= quantity.MAX_LENGTH and abs(parsed.nanos) < 10**quantity.MAX_EXPONENT:
        assert quantity.parse(spelled).nanos == parsed.nanos


SCRIPT = [
    "torchrun --nproc-per-node ",
    "vllm serve -tp ",
    "mpirun -np ",
    "accelerate launch --num_processes ",
    "deepspeed --num_gpus ",
]
SCRIPT += [
    "python -m sglang.launch_server --tp ",
    "ray start --num-gpus=",
    "--nnodes ",
    "N=",
    "export ",
    "$N",
    "${N:-",
    "$(N)",
]
SCRIPT += [
    "4",
    "0",
    " ",
    "\n",
    "; ",
    "&&",
    "'",
    '"',
    "\\",
    "`",
    "$(",
    ")",
    "}",
    "#",
    "<<E",
    "E",
    "if ",
    "fi",
    "python -m",
]


def fuzz_command(data):
    source, parts = atheris.FuzzedDataProvider(data), []
    while source.remaining_bytes():
        parts.append(
            source.PickValueInList(SCRIPT) if source.ConsumeBool() else source.ConsumeUnicodeNoSurrogates(2)
        )
    text, env = "".join(parts), [{"name": "N", "value": "".join(parts[:2])}]
    for command in (["sh", "-c", text], text.split(" ")):
        for launch in launches_of({"command": command, "env": env}, {}):
            for told in filter(None, (launch.gpus, launch.all_gpus, launch.nodes, launch.slots)):
                # A figure above 1 is always one that the author wrote.
                assert told.number <= 1 or (told.by and any(char.isdigit() for char in text))


def mutated(obj, source):
    for _ in range(source.ConsumeIntInRange(0, 4)):
        path = source.PickValueInList(list(strategies.paths_in(obj)))
        if isinstance(path[-1], str) and source.ConsumeBool():
            path = (*path[:-1], source.PickValueInList(KEYS))
        value = (
            source.PickValueInList(VALUES) if source.ConsumeBool() else source.ConsumeUnicodeNoSurrogates(8)
        )
        obj = strategies.replaced(obj, path, value)
    # As the server would decode it.
    return orjson.loads(json.dumps(obj))


def _repairs_in(obj):
    return obj.get("spec"), annotations_of(obj).get("muster.dev/moved")


def fuzz_engine(data):
    """`admit` asserts that the patch applies, and that a second pass is empty and allowed."""
    source = atheris.FuzzedDataProvider(data)
    file = mutated(b.annotated(source.PickValueInList(FILES), gang="true"), source)
    view = {"version": (1, source.ConsumeIntInRange(33, 34))}
    is_applied = source.ConsumeBool() and isinstance(file.get("metadata"), dict)
    is_applied = is_applied and isinstance(file["metadata"].get("annotations"), dict)
    created = admit(applied(file, file) if is_applied else file, None, CLUSTER, view=view, manager=APPLY)
    if created.allowed:
        unchanged = admit(created.object, created.object, CLUSTER, view=view)
        assert _repairs_in(unchanged.object) == _repairs_in(created.object)
    updated = admit(mutated(created.object, source), created.object, CLUSTER, view=view)
    for result in (created, updated):
        assert json.loads(admission.answer("uid", result))["response"]["allowed"] == result.allowed


if __name__ == "__main__":
    target = {"quantity": fuzz_quantity, "engine": fuzz_engine, "command": fuzz_command}[sys.argv.pop(1)]
    atheris.Setup([*sys.argv, "-artifact_prefix=build/", "-max_len=128"], target)
    atheris.Fuzz()
