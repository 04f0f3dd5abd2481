"""The JSON decoder gives the tree that the YAML parser gives, and a place has its line and column."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.files.test_reading import BROKEN
from tests.support import strategies
from webhook.manifests import inputs, json_tree, tree
from webhook.manifests.inputs import InputFile
from webhook.manifests.layout import walk

TEXTS = [
    *(BROKEN[name][0] for name in ("deep", "bottomless")),
    '{"a": {"b": 1},\n "c": 2, "a": [3]}',
    "[1.0, -0, -0.0, 1e3, 1E400, 0.5, 18446744073709551615, 18446744073709551616, NaN, -Infinity, null]",
    r'{"\ud83d\ude80": "\\ud83d\/", "": {}, "b" : [ [ ] , { "c" : ",:" } ] } [2]',
    '{"a": 1} # which makes it YAML',
    "[" * 100 + "]" * 100,
    "[" * 101 + "]" * 101,
]


def summary(documents):
    return [
        (str(found), found.index)
        if isinstance(found, tree.ParseError)
        else [(node.shape, node.start, node.end, node.flow, repr(node.value)) for node in walk(found)]
        for found in documents
    ]


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_odd_text(text):
    assert summary(inputs.read_documents(text)) == summary(tree.documents_and_errors(text))


@pytest.mark.parametrize("text", ['{"a": "\x7f"}', '{"a"\n: 1}', json.dumps({"a" * 1100: 1})], ids=range(3))
def test_json_that_is_no_yaml(text):
    assert [each.value for each in inputs.read_documents(text)] == [json.loads(text)]


@settings(max_examples=25)
@given(strategies.workloads())
def test_workloads_in_any_style(obj):
    for text in (json.dumps(obj), json.dumps(obj, indent=2)):
        assert summary(json_tree.documents(text)) == summary(tree.documents_and_errors(text))


@given(st.lists(st.tuples(st.integers(1, 9), st.sampled_from(["\n", "\r\n", "\r"])), max_size=6))
def test_lines_and_columns(lines):
    text = "".join("x" * length + ending for length, ending in lines)
    wanted = [
        (number, column + 1)
        for number, (length, ending) in enumerate(lines, 1)
        for column in range(length + len(ending))
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(inputs, "_BLOCK", 4)
        file = InputFile("file", text)
        found = [(file.line_of(index), file.column_of(index)) for index in range(len(text) + 1)]
    assert found == [*wanted, (len(lines) + 1, 1)]
