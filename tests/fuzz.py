"""Coverage-guided fuzzing: `python -m tests.fuzz quantity|engine [libFuzzer flags]`, or `make fuzz`."""

import json
import sys

import atheris
import orjson

with atheris.instrument_imports(include=["webhook"]):
    from tests.engine.test_properties import CLUSTER, SAMPLES
    from tests.support import builders as b
    from tests.support import strategies
    from tests.support.admitting import APPLY, admit, applied
    from webhook.resources import quantity
    from webhook.server import admission

KEYS = ["resources", "limits", "requests", "limit", "gpu", "cpu", "memory", b.GPU, "replicas", "numOfHosts"]
KEYS += ["name", "template", "muster.dev/moved", "muster.dev/wired", "muster.dev/skip", "minAvailable"]
VALUES = [*strategies.JUNK, "1", "2", "500m", "1Gi", 1, 4, 0.5, {"cpu": 1}, {"limits": {"gpu": 1}}, "volcano"]


def fuzz_quantity(data):
    try:
        parsed = quantity.parse(data.decode(errors="replace"))
    except quantity.QuantityError:
        return
    spelled = str(parsed)
    # Written out in full, a value near the limits can pass them.
    if len(spelled) <= quantity.MAX_LENGTH and abs(parsed.nanos) < 10**quantity.MAX_EXPONENT:
        assert quantity.parse(spelled).nanos == parsed.nanos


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


def fuzz_engine(data):
    """`admit` asserts that the patch applies, and that a second pass is empty and allowed."""
    source = atheris.FuzzedDataProvider(data)
    file = mutated(b.annotated(source.PickValueInList(SAMPLES), gang="true"), source)
    view = {"version": (1, source.ConsumeIntInRange(33, 34))}
    is_applied = source.ConsumeBool() and isinstance(file.get("metadata"), dict)
    is_applied = is_applied and isinstance(file["metadata"].get("annotations"), dict)
    created = admit(applied(file, file) if is_applied else file, None, CLUSTER, view=view, manager=APPLY)
    updated = admit(mutated(created.object, source), created.object, CLUSTER, view=view)
    for result in (created, updated):
        assert json.loads(admission.answer("uid", result))["response"]["allowed"] == result.allowed


if __name__ == "__main__":
    target = {"quantity": fuzz_quantity, "engine": fuzz_engine}[sys.argv.pop(1)]
    atheris.Setup([*sys.argv, "-artifact_prefix=build/", "-max_len=128"], target)
    atheris.Fuzz()
