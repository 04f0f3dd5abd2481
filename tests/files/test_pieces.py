"""A file that is cut into pieces and shared among cores gives what it gives when it is read whole."""

import json
import re

import pytest
import yaml

from tests.files.test_fix import run
from tests.files.test_reading import BROKEN, CLEAN, JOB, OTHER
from tests.support import builders as b
from webhook.cli import cores
from webhook.manifests import pieces


def copied(value):
    """With nothing shared, for which PyYAML would write aliases."""
    return json.loads(json.dumps(value))


def as_list(*items, kind="List"):
    return {"apiVersion": "batch/v1", "items": copied(items), "kind": kind}


def in_block_style(*items):
    return yaml.safe_dump(as_list(*items))


# The quota comes last and denies each Job. The two before it get a remark each.
UNKNOWN = b.manifest("example.com/v1", "Sweep", {"pools": [b.template()]})
ITEMS = copied([JOB, 10**9, JOB, {}, JOB, JOB | {"kind": "job"}, UNKNOWN, b.quota({"pods": "0"})])
BLOCK = in_block_style(*ITEMS)
PRETTY = json.dumps(as_list(*ITEMS), indent=4)
STREAM = yaml.safe_dump_all(ITEMS)
HEADLESS = {key: JOB[key] for key in ("metadata", "spec")}
SHARING = copied(JOB)
SOUND = {
    "documents": STREAM,
    "documents with CRLF": STREAM.replace("\n", "\r\n"),
    "documents with CR": STREAM.replace("\n", "\r"),
    "documents with ends": f"{CLEAN}...\n# a\n---\n{CLEAN}... # b\n{CLEAN}...\n...\n",
    "BOMs after cat": f"{CLEAN}\ufeff---\n{CLEAN}\ufeff---\n\ufeff{CLEAN}",
    "a block list": BLOCK,
    "a block list with CRLF": BLOCK.replace("\n", "\r\n").rstrip(),
    "a block list with comments": BLOCK.replace("\n- ", "\n# - é\n\n- # - b\n  "),
    "an indented list": re.sub(r"(?m)^([- ])", r"  \1", BLOCK),
    "a list that ends the text": "kind: List\n" + BLOCK.removesuffix("\nkind: List\n"),
    "a bare list": yaml.safe_dump(ITEMS),
    "a flow list": "---\n" + yaml.safe_dump(as_list(*ITEMS), default_flow_style=True),
    "flow items in a block list": "".join(f"- {json.dumps(item)}\n" for item in ITEMS),
    "lists among documents": f"{CLEAN}---\n{BLOCK}---\n{PRETTY}\n---\n{CLEAN}",
    "JSON": PRETTY,
    "minified JSON": json.dumps(as_list(*ITEMS), separators=(",", ":")),
    "a JobList": json.dumps(as_list(*[HEADLESS] * 3, kind="JobList")),
    "a JSON stream": "".join(json.dumps(each, indent=2) for each in (JOB, {}, ITEMS, as_list(JOB, JOB), JOB)),
    "JSON with a last comma": PRETTY.replace('\n    ],\n    "kind"', ',\n    ],\n    "kind"'),
}
OTHERS = {
    "directives": f"%YAML 1.1\n---\n{CLEAN}...\n%YAML 1.1\n#\n%TAG ! b\n---\n{CLEAN}%YAML 1.1\n---\n{CLEAN}",
    "items that share anchors": yaml.safe_dump([*ITEMS, SHARING, copied(JOB), SHARING, copied(JOB)]),
    "an anchor above the items": "a: &a x\n" + BLOCK.replace("restartPolicy: Never", "hostname: *a"),
    "an alias below the items": BLOCK.replace("kind: Job", "kind: &a Job", 1) + "a: *a\n",
    "items that are no list's": json.dumps(JOB | {"items": ITEMS}),
    "a duplicate in an item": f"{CLEAN}---\n{BLOCK.replace('- {}', '- {a: 1, a: 2}')}---\n{CLEAN}",
    "a duplicate in a JSON item": PRETTY.replace("1000000000", '{"a": 1, "a": 2}'),
    "a duplicate below the items": BLOCK + "kind: List\n",
    "bad syntax in an item": BLOCK.replace("- {}", "- a: b: c") + f"---\n{CLEAN}",
    "JSON that was cut off": PRETTY[:-100],
    "an item that is too deep": json.dumps(as_list(JOB, JOB, 1)).replace(" 1]", "[" * 99 + "]" * 100),
    "mistakes among documents": "---\n".join(
        [CLEAN, *(f"{text}\n" for text, _ in BROKEN.values() if text), OTHER, CLEAN]
    ),
}


def outputs(text):
    commands = (["check"], ["fix"], ["fix", "--diff"], ["explain"])
    results = [run(*command, text=text.encode()) for command in commands]
    return [(done.exit_code, done.stdout_bytes, done.stderr) for done in results]


def use_small_pieces(monkeypatch, count=1):
    monkeypatch.setattr(pieces, "PIECE_SIZE", 100)
    monkeypatch.setattr(cores, "_BATCH_SIZE", 100)
    monkeypatch.setattr(cores, "available", lambda: count)


@pytest.mark.parametrize("name", SOUND | OTHERS)
def test_pieces_give_what_the_whole_gives(monkeypatch, name):
    text = (SOUND | OTHERS)[name]
    whole = outputs(text)
    use_small_pieces(monkeypatch)
    assert outputs(text) == whole
    if name in SOUND:
        assert (whole[0][0], whole[1][1] != text.encode()) == (1, True)
        assert sum(len(piece.span) > 100 for piece in pieces.cut(text)) > 1


# Under pytest-xdist this process has a thread, of which Python 3.12 warns at a fork.
@pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")
def test_three_cores_give_what_one_gives(monkeypatch):
    text = "\n---\n".join([STREAM, BLOCK, "a: 1\na: 2", PRETTY])
    wanted = outputs(text), outputs(STREAM)
    assert wanted[0][0][1].count(b"deny [gang-over-quota]") + wanted[0][0][1].count(b"deny [pod-over") == 9
    use_small_pieces(monkeypatch, count=3)
    assert (outputs(text), outputs(STREAM)) == wanted


LARGE = {"apiVersion": "v1", "kind": "ConfigMap", "data": {"a": "x" * 3000}}
TEN = as_list(*[JOB] * 10)
# The text, what the refusal names, and how many workloads are still checked.
TOO_LARGE = {
    "a document": (yaml.safe_dump_all([TEN, LARGE, TEN], default_flow_style=True), "one object", 20),
    "a YAML item": (f"{in_block_style(JOB, LARGE)}---\n{yaml.safe_dump(TEN)}", "one item", 10),
    "a JSON item": (json.dumps([JOB, LARGE]) + json.dumps(TEN), "one item", 10),
    "a JSON value": (json.dumps(TEN) + json.dumps(LARGE), "one object", 10),
    "a list with aliases": (
        yaml.safe_dump([TEN, SHARING, SHARING]) + f"---\n{CLEAN}",
        "one object, or a list",
        1,
    ),
}


@pytest.mark.parametrize("name", TOO_LARGE)
def test_an_object_over_the_limit_is_refused_and_a_list_over_it_is_not(monkeypatch, name):
    text, what, checked = TOO_LARGE[name]
    use_small_pieces(monkeypatch)
    monkeypatch.setattr(pieces, "MAX_OBJECT", 2000)
    done = run("check", text=text)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert f"larger than the limit of 0 MiB for {what}" in done.stderr
    assert f"\n{checked} workload" in done.stdout
    assert run("fix", text=text).stdout == ""


@pytest.mark.parametrize(
    ("text", "start"),
    [
        (f"a: 1\n---\n{yaml.safe_dump(LARGE)}", "-:2:1: larger"),
        (in_block_style(1, LARGE), "-:4:1: larger"),
        (json.dumps([1, LARGE]), "-:1:5: larger"),
        (
            f"%YAML 1.1\n---\n{CLEAN}" * 20,
            "-:1:1: larger than the limit of 0 MiB for a file with a % directive",
        ),
    ],
    ids=["a document", "a YAML item", "a JSON item", "directives"],
)
def test_a_refusal_gives_the_place(monkeypatch, text, start):
    use_small_pieces(monkeypatch)
    monkeypatch.setattr(pieces, "MAX_OBJECT", 2000)
    assert run("check", text=text).stderr.startswith(start)


VOCABULARY = {"model": {"vocab": {"apiVersion": 0, "kind": 1} | {f"word{n}": n for n in range(300)}}}
DATA = {
    "a tokenizer": json.dumps(VOCABULARY, indent=2),
    "a schema": json.dumps({"properties": {"apiVersion": {"description": "x" * 3000}}}),
    "an array of large items": json.dumps([VOCABULARY, VOCABULARY]),
    "YAML": yaml.safe_dump(VOCABULARY),
    "YAML with a directive": yaml.safe_dump(VOCABULARY, version=(1, 1)),
    "YAML among manifests": f"{CLEAN}---\n{yaml.safe_dump(VOCABULARY)}---\n{CLEAN}",
    "JSON among manifests": json.dumps(JOB) + json.dumps(VOCABULARY) + json.dumps(JOB),
    "YAML with a mistake": yaml.safe_dump(VOCABULARY) + "a: b: c\n",
    "YAML that is too deep": yaml.safe_dump(VOCABULARY) + "a: " + "[" * 200,
    "JSON that was cut off": json.dumps(VOCABULARY)[:-5],
}


@pytest.mark.parametrize("name", DATA)
def test_the_limit_does_not_hold_for_data_that_is_no_manifest(monkeypatch, name):
    whole = outputs(DATA[name])
    use_small_pieces(monkeypatch)
    monkeypatch.setattr(pieces, "MAX_OBJECT", 2000)
    assert outputs(DATA[name]) == whole


def test_the_limit_for_one_object_is_16_mib():
    def mistakes(size):
        return [piece.mistake for piece in pieces.cut('{"apiVersion": "'.ljust(size - 2, "x") + '"}')]

    assert mistakes(16 * 2**20) == [""]
    assert mistakes(16 * 2**20 + 1) == [
        "larger than the limit of 16 MiB for one object, or a list that cannot be read item by item"
    ]
