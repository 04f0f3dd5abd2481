"""The docs cover everything, and their examples are true."""

import re

import pytest

from tests.support.admitting import admit
from tests.support.faults import POD_GROUPS
from tests.support.paths import ROOT
from webhook import annotations, settings
from webhook.catalog import REPAIRS, RULES, SOURCES
from webhook.cli import main
from webhook.manifests.inputs import InputFile
from webhook.server.signals import Signals
from webhook.view.source import Knowledge

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
METRICS = re.findall(r"# TYPE (muster_\w+)", Signals([]).exposition().decode())


def page(name):
    return (ROOT / "docs" / name).read_text()


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("settings.md", [annotations.MODE_LABEL]),
        ("annotations.md", sorted(annotations.INPUTS | annotations.OUTPUTS)),
        ("schedulers.md", list(settings.DEFAULTS.schedulers)),
        ("cli.md", [f"muster {command}" for command in main.commands]),
        ("operations.md", [metric for metric in METRICS if not metric.endswith("_created")]),
    ],
)
def test_nothing_is_missing_from_the_reference(name, terms):
    assert terms
    assert [term for term in terms if not re.search(f"`{re.escape(term)}[` ]", page(name))] == []


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_has_a_before_and_after_that_is_true(rule):
    section = page("rules.md").partition(f"### `{rule}`")[2].partition("\n#")[0]
    lines = re.search(r"```diff\n(.*?)```", section, re.DOTALL)[1].splitlines(keepends=True)
    texts = ["".join(line[1:] for line in lines if line[0] != sign) for sign in "+-"]
    (*cluster, before), (*_, after) = (InputFile(rule, text).objects() for text in texts)
    whole = (
        {"knowledge": dict.fromkeys(SOURCES, Knowledge.COMPLETE)} if "cli.md#the-cluster" in section else {}
    )
    result = admit(before, cluster=cluster, view=whole, offline=rule != "gang-wiring")
    assert admit(after, cluster=cluster, view=whole).findings == []
    if rule != "gang-wiring":
        assert [finding.rule for finding in result.findings] == [rule]
        assert result.object == (after if rule in REPAIRS else before)
    else:
        assert after["metadata"]["annotations"].items() <= result.object["metadata"]["annotations"].items()


def test_the_settings_examples_are_valid():
    examples = re.findall(r"```yaml\n(.*?)```", page("settings.md") + page("queues.md"), re.DOTALL)
    parsed = [settings.parse(obj) for text in examples for obj in InputFile("example", text).objects()]
    assert len(parsed) == 4
    assert settings.DEFAULTS not in parsed


def test_the_python_example_prints_what_the_page_says(capsys):
    code, output = re.findall(r"```\w*\n(.*?)```", page("python.md"), re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out == output


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", path.read_text()):
        target = path.parent / file if file else path
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
        assert not anchor or anchor in [
            re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings
        ]


SCHEDULER_EXAMPLES = re.findall(r"```yaml\n(# .*?)```", page("schedulers.md"), re.DOTALL)


@pytest.mark.parametrize("text", SCHEDULER_EXAMPLES, ids=lambda text: text[2:40])
def test_each_example_of_wiring_does_what_its_comment_says(text):
    comment = text.splitlines()[0]
    *cluster, obj = InputFile("example", text).objects()
    result = admit(obj, cluster=cluster, **POD_GROUPS)
    assert (annotations.WIRED in result.object["metadata"]["annotations"]) == comment.startswith("# Wired")
    warning = comment.partition("arns: ")[2]
    assert [warning in finding.message for finding in result.findings] == ([True] if warning else [])
