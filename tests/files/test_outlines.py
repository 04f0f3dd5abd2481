"""The quick readers give what the tree of nodes gives."""

import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.test_reading import BROKEN, SCALARS
from tests.support import strategies
from webhook.manifests import lines as _lines
from webhook.manifests import reading, tree
from webhook.manifests.inputs import InputFile

TEXTS = [
    *(text for text, _ in BROKEN.values() if text and "---" not in text),
    "".join(f"v{number}: {scalar}\n" for number, scalar in enumerate(SCALARS)),
    "on: 1\n010: 2\n~: 3\n'<<': 4\n? a\n: [b: c, d]\ne:\n- - f\n-\n  g: |\n    h\n",
    "on: 1\n'true': 2\n",
    "a: !!str 1\nb: !!int '1'\n",
    "<<: {a: 1}\n",
    "[a]: 1\n",
    "# nothing\n",
    "[1.0, -0, -0.0, 1e3, 1E400, 0.5, 18446744073709551615, 18446744073709551616, NaN, -Infinity, null]",
    r'{"\ud83d\ude80": "\\ud83d\/", "": {}, "b" : [ [ ] , { "c" : ",:" } ] } [2]',
    '{"a": 1} # which makes it YAML',
    "[" * 100 + "]" * 100,
    "[" * 101 + "]" * 101,
    "- " * 100 + "a",
    "- " * 101 + "a",
]


def summary(documents):
    return [
        (str(found), found.index)
        if isinstance(found, tree.ParseError)
        else (
            repr(found.value),
            found.with_children().end,
            [found.start_of((*path, *more)) for path in paths(found.value) for more in ((), (9,), ("x",))],
        )
        for found in documents
    ]


def paths(value):
    yield ()
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from ((step, *path) for path in paths(value[step]))


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_odd_text(text):
    assert summary(reading.documents_and_errors(text)) == summary(tree.documents_and_errors(text))


@settings(max_examples=25)
@given(strategies.workloads())
def test_workloads_in_any_style(obj):
    obj = json.loads(json.dumps(obj))
    in_yaml = [yaml.safe_dump(obj, default_flow_style=style) for style in (False, None, True)]
    for text in (json.dumps(obj), json.dumps(obj, indent=2), *in_yaml):
        [outline] = reading.documents_and_errors(text)
        assert not outline.children
        assert summary([outline]) == summary(tree.documents(text))


@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from(["\n", "\r\n", "\r"])), max_size=6))
def test_lines_and_columns(lines):
    text = "".join("x" * length + ending for length, ending in lines)
    wanted = [
        (number, column + 1)
        for number, (length, ending) in enumerate(lines, 1)
        for column in range(length + len(ending))
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_lines, "_BLOCK", 4)
        file = InputFile("file", text)
        found = [(file.line_of(index), file.column_of(index)) for index in range(len(text) + 1)]
    assert found == [*wanted, (len(lines) + 1, 1)]
