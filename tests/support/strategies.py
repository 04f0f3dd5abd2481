"""Workloads with every mistake that muster repairs, and with wrong types anywhere."""

import copy
import json

from hypothesis import strategies as st

from tests.support import builders as b

_VALUES = {
    "cpu": st.sampled_from(["1", 2, "500m", 0.25]),
    "memory": st.sampled_from(["1Gi", "1024Mi", "2G"]),
    b.GPU: st.sampled_from([1, "1", "2"]),
    "gpu": st.just(1),
    "example.com/a_b": st.just("1"),
}
amounts = st.fixed_dictionaries({}, optional=_VALUES)
sections = st.fixed_dictionaries({}, optional={"limits": amounts, "requests": amounts})
blocks = st.one_of(sections, sections, amounts, st.fixed_dictionaries({"limit": amounts}))


@st.composite
def templates(draw):
    containers = [
        {"name": name, "image": "example.com/app:1", "future": {"limits": "kept"}}
        | draw(st.fixed_dictionaries({}, optional={"resources": blocks}))
        | draw(st.one_of(st.just({}), st.just({}), sections))
        for name in ("main", "helper")[: draw(st.integers(1, 2))]
    ]
    scheduler = st.sampled_from(["volcano", "yunikorn", "koord-scheduler"])
    spec = draw(st.fixed_dictionaries({}, optional={"resources": blocks, "schedulerName": scheduler}))
    return b.template(*containers, **spec) | draw(
        st.one_of(st.just({}), st.just({}), st.fixed_dictionaries({"resources": blocks}))
    )


@st.composite
def workloads(draw):
    return json.loads(json.dumps(draw(st.sampled_from(b.every_kind(draw(templates()))))))


JUNK = [
    None,
    "text",
    "",
    0,
    -1,
    2**70,
    1.5,
    True,
    [],
    [None],
    ["x"],
    [[]],
    {},
    {"x": None},
    {"limits": []},
    [{}],
]


def paths_in(value, path=()):
    if path:
        yield path
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from paths_in(item, (*path, key))


def replaced(obj, path, value):
    if not path:
        return copy.deepcopy(value)
    changed = obj.copy()
    changed[path[0]] = replaced(obj[path[0]] if path[1:] else None, path[1:], value)
    return changed


def shuffled(value, random):
    if isinstance(value, dict):
        return {key: shuffled(value[key], random) for key in random.sample(list(value), len(value))}
    return [shuffled(item, random) for item in value] if isinstance(value, list) else value
