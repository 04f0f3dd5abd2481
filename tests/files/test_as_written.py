"""Templates, duplicate keys, old versions and objects that cannot be read."""

import json
from textwrap import indent

import pytest
import yaml

from tests.files.folders import JOB, found, quota, rules, run

SCRIPT = JOB.replace("image: app", 'image: app\n        args: ["echo $HOME {{inputs.x}}"]')
TEMPLATES = [
    JOB.replace("train", "{{ .Name }}"),
    "{% for x in y %}\n" + JOB + "{% endfor %}\n",
    JOB.replace("      containers", "${EXTRA}\n      containers"),
    JOB.replace("app", "{image}:{tag}"),
    JOB.replace("app", "%(image)s"),
    JOB.replace("app", "@IMAGE@"),
    "<% if x %>\n" + JOB + "<% end %>\n",
    f"cat <<EOF | kubectl apply -f -\n{JOB}EOF\n",
    JOB.replace("4", "#@ data.values.cpu"),
]
PLACEHOLDERS = [
    "$N",
    "${N:-1}",
    "$(N)",
    "{n}",
    "'{{ n }}'",
    "<count>",
    "__N__",
    "CPU_COUNT",
    "N",
    "xxx",
    "???",
]
TEMPLATES += [JOB.replace(place, f": {each}") for each in PLACEHOLDERS for place in (": 4", ": 1")]
OTHERS = [
    "a: b: c",
    '{"a": 1, // b\n}',
    "- hosts: all\n  k8s:\n    apiVersion: v1\n    kind: Pod\n   x: [",
    "a: 1",
]


@pytest.mark.parametrize("text", TEMPLATES + OTHERS)
def test_in_a_folder_it_is_passed_over_with_one_note(tmp_path, text):
    done = run(tmp_path, {"a.yaml": text, "b.yaml": text, "job.yaml": JOB}, "check", ".")
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (0, "1 workload: no findings.\n", 1)
    assert ("2 templates" if text in TEMPLATES else "2 files with no manifest") in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        SCRIPT.replace("        resources", "       resources"),
        JOB.replace("kind", "  kind"),
        JOB.replace("image: app", 'command: [sh, -c, "echo $(date "+%s")"]'),
        JOB.replace("image: app", "args:\n        - [[ -f /data ]] && train"),
        JOB.replace("image: app", "args:\n        - |\n          cat > a <<EOF\nEOF\n          train"),
        "# {{\n" + JOB.replace("        image", "       image") + "# }}\n",
        JOB.replace("apiVersion", "  apiVersion").replace("kind", "  kind"),
        JOB.replace("  name: train", "\tname: train"),
        json.dumps(yaml.safe_load(JOB), indent=2)[:-1],
    ],
)
def test_a_broken_manifest_is_an_error(tmp_path, text):
    assert run(tmp_path, {"a.yaml": text}, "check", ".").exit_code == 2


def test_a_broken_kustomization_is_an_error(tmp_path):
    assert run(tmp_path, {"kustomization.yaml": "resources: [a"}, "check", ".").exit_code == 2


@pytest.mark.parametrize(
    "template",
    [JOB.replace("parallelism: 1", "parallelism: $N"), "kind: Secret\ndata: {{TOKEN}}\n---\n" + JOB],
)
def test_a_placeholder_hides_no_fault_beside_it(tmp_path, template):
    assert rules(tmp_path, {"a.yaml": template + "            memory: 16GB\n"}) == [
        "a.yaml invalid-resources"
    ]


def test_capitals_are_no_placeholder_where_people_mean_them(tmp_path):
    node = "apiVersion: v1\nkind: Node\nmetadata: {name: a}\nstatus: {allocatable: {cpu: 8, pods: 9}}\n---\n"
    selecting = node + JOB.replace(
        "      containers", "      nodeSelector: {gpu: NVIDIA_H100}\n      containers"
    )
    files = {"a.yaml": selecting, "b.yaml": JOB + "            nvidia.com/gpu: ALL\n"}
    assert rules(tmp_path, files) == ["a.yaml no-node-fits", "b.yaml invalid-resources"]


def test_a_named_template_fails_and_a_slip_is_no_placeholder(tmp_path):
    assert run(tmp_path, {"a.yaml": TEMPLATES[0]}, "check", "a.yaml").exit_code == 2
    assert rules(tmp_path, {"a.yaml": JOB.replace("4", "$N")}, "a.yaml") == ["a.yaml invalid-resources"]
    assert rules(tmp_path, {"a.yaml": SCRIPT.replace("4", "4GB")}) == ["a.yaml invalid-resources"]


@pytest.mark.parametrize(
    "text",
    [
        JOB.replace("app", '"it\\\'s"'),
        json.dumps(yaml.safe_load(JOB) | {"=" * 2000: 1}),
        indent(JOB, "  ") + "not: read\n",
        JOB + "            cpu: 4\n",
    ],
)
def test_what_kubectl_reads_is_read(tmp_path, text):
    done = run(tmp_path, {"a.yaml": text}, "check", "a.yaml")
    assert (done.exit_code, done.stdout) == (0, "1 workload: no findings.\n")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (
            JOB.replace("cpu: 4", "cpu: 1GB\n            cpu: 4"),
            '"cpu" is written twice, so "1GB" on line 15',
        ),
        (json.dumps(yaml.safe_load(JOB)).replace('"cpu"', '"cpu": 3, "cpu"'), "so 3 on line 1 is lost"),
        (quota(1) + JOB, 'ResourceQuota "team" on line 2 is lost; put ---'),
        ("apiVersion: v1\nkind: List\nitems: [{kind: A}]\nitems: [{kind: B}]", '"items" is written twice'),
        ("apiVersion: v1\nkind: Secret\nstringData: {a: b, a: c}", "so the value on line 3"),
    ],
)
def test_a_duplicate_key_names_what_is_lost(tmp_path, text, says):
    [row] = found(tmp_path, {"a.yaml": text})
    assert (row["rule"], row["severity"]) == ("duplicate-key", "warn") and says in row["message"]


@pytest.mark.parametrize("form", [str, lambda text: json.dumps(yaml.safe_load(text))])
def test_fix_keeps_both_of_two_keys(tmp_path, form):
    text = form(JOB + "            gpu: 1\n").replace("  parallelism", "  parallelism: 2\n  parallelism")
    text = text.replace('"parallelism"', '"parallelism": 2, "parallelism"')
    assert run(tmp_path, {"a.yaml": text}, "fix", "a.yaml").stdout == text.replace("gpu", "nvidia.com/gpu")


@pytest.mark.parametrize(
    "more",
    [
        "            gpu: 1\n            gpu: 2\n",
        "      resources: {limits: {nvidia.com/gpu: 1, nvidia.com/gpu: 2}}\n",
    ],
)
def test_fix_leaves_a_repair_that_would_drop_one(tmp_path, more):
    done = run(tmp_path, {"a.yaml": JOB + more}, "fix", "a.yaml")
    assert (done.exit_code, done.stdout) == (1, JOB + more) and "by hand" in done.stderr


@pytest.mark.parametrize(
    ("version", "kind", "release", "says"),
    [
        ("batch/v1beta1", "CronJob", "1.25", "1.25; write batch/v1"),
        ("batch/v1beta1", "CronJob", "1.24", None),
        ("extensions/v1beta1", "Deployment", "1.34", "1.16; write apps/v1, and add spec.selector"),
        ("extensions/v1beta1", "Ingress", "1.34", None),
        ("resource.k8s.io/v1alpha2", "ResourceClaim", "1.32", "write resource.k8s.io/v1beta1"),
        ("kubeflow.org/v1beta2", "TFJob", "1.34", "write kubeflow.org/v1"),
        ("kubeflow.org/v1beta1", "Notebook", "1.34", None),
        ("v1", "ResourceQouta", "1.34", "kind: ResourceQuota"),
        ("core/v1", "LimitRange", "1.34", "apiVersion: v1"),
        ("kueue.k8s.io/v1beta1", "ClusterQueue", "1.34", "apiVersion: kueue.x-k8s.io/"),
        ("scheduling.x-k8s.io/v1alpha1", "PodGroup", "1.34", None),
        ("rabbitmq.com/v1beta1", "Queue", "1.34", None),
        ("longhorn.io/v1beta2", "Node", "1.34", None),
    ],
)
def test_versions_and_spellings(tmp_path, version, kind, release, says):
    text = f"apiVersion: {version}\nkind: {kind}\nmetadata: {{name: a}}\n"
    rows = found(tmp_path, {"a.yaml": text}, "--kube-version", release, "a.yaml")
    about = [row["message"] for row in rows if row["rule"] in ("removed-api", "unreadable-object")]
    assert [says in each for each in about] == [True] * bool(says)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (quota("16GB"), '"16GB" is not a quantity'),
        (quota(1).replace("hard", "hards"), "write hard"),
        (quota(1).replace("spec: {hard: {limits.cpu: 1}}", "hard: {limits.cpu: 1}"), "under spec"),
        ("apiVersion: v1\nkind: LimitRange\nspec: {limits: {max: {cpu: 1}}}", "write a list"),
    ],
)
def test_a_limit_that_cannot_be_read_is_reported(tmp_path, text, says):
    [row] = found(tmp_path, {"a.yaml": text})
    assert row["rule"] == "unreadable-object" and says in row["message"]


@pytest.mark.parametrize("line", ["", "kind:\n", "Kind: Job\n", "knd: Job\n"])
def test_an_object_with_no_kind_is_not_passed_in_silence(tmp_path, line):
    [row] = found(tmp_path, {"a.yaml": JOB.replace("kind: Job\n", line)})
    assert (row["rule"], row["severity"]) == ("unreadable-object", "warn") and "no kind" in row["message"]


@pytest.mark.parametrize(
    "text", ["apiVersion: v2\nname: chart\nversion: 1.0.0\n", "metadata: {name: a}\nspec: {replicas: 1}\n"]
)
def test_other_files_need_no_kind(tmp_path, text):
    assert found(tmp_path, {"a.yaml": JOB, "b.yaml": text}) == []
