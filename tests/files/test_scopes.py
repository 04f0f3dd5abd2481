"""Which quotas judge which jobs."""

import json

import pytest

from tests.files.folders import JOB, found, quota, rules, run
from webhook.catalog.snapshot import Snapshot, view_in
from webhook.manifests.cluster import objects_in
from webhook.manifests.inputs import InputFile
from webhook.manifests.reviewer import Reviewer
from webhook.manifests.scopes import Layout
from webhook.settings import DEFAULTS

OVER = "pod-over-quota"
BASE = {"base/kustomization.yaml": "resources: [job.yaml]", "base/job.yaml": JOB}


@pytest.mark.parametrize(
    ("args", "is_judged"),
    [
        (".", False),
        ("jobs limits", False),
        ("jobs/job.yaml limits", False),
        ("limits/quota.yaml jobs", True),
        ("limits/quota.yaml .", True),
        ("jobs/job.yaml limits/quota.yaml", True),
        ("--whole-cluster .", True),
    ],
)
def test_a_quota_in_another_file(tmp_path, args, is_judged):
    files = {"jobs/job.yaml": JOB, "limits/quota.yaml": quota(2)}
    assert rules(tmp_path, files, *args.split()) == [f"jobs/job.yaml {OVER}"] * is_judged


def test_a_file_belongs_together(tmp_path):
    assert rules(tmp_path, {"a.yaml": f"{quota(2)}---\n{JOB}", "b.yaml": JOB}) == [f"a.yaml {OVER}"]


def test_overlays_do_not_judge_each_other(tmp_path):
    files = BASE | {
        "dev/kustomization.yaml": "namespace: dev\nresources: [../base, quota.yaml]",
        "dev/quota.yaml": quota(2),
        "prod/Kustomization": "bases: [../base]\nresources: [quota.yaml, own.yaml]",
        "prod/quota.yaml": quota(8),
        "prod/own.yaml": JOB,
    }
    [row] = found(tmp_path, files)
    assert (row["file"], row["rule"]) == ("./base/job.yaml", OVER)
    assert row["message"].endswith("(in the build of dev)")
    assert not found(tmp_path, files, "prod", "base")


def test_a_component_outside_the_folder_counts_and_a_cycle_ends(tmp_path):
    files = {
        "app/kustomization.yaml": "resources: [job.yaml, ., https://example.com/x]\ncomponents: [../limits]",
        "app/job.yaml": JOB,
        "limits/kustomization.yaml": "kind: Component\nresources: [quota.yaml]",
        "limits/quota.yaml": quota(2),
    }
    assert rules(tmp_path, files, "app") == [f"app/job.yaml {OVER}"]
    assert not found(tmp_path, files, "--exclude", "limits", "app")


def _patch(cpu):
    return JOB.replace("cpu: 4", f"cpu: {cpu}").replace("        image: app\n", "")


CPU = "/spec/template/spec/containers/0/resources/limits/cpu"
CURES = {
    "listed": "patches: [{path: less.yaml}]",
    "old style": "patchesStrategicMerge: [less.yaml]",
    "inline": f"patches: [{{patch: {json.dumps(_patch(1))}}}]",
    "operations": f"patches: [{{target: {{name: 'tr.*'}}, "
    f"patch: '[{{op: replace, path: {CPU}, value: 1}}]'}}]",
    "a pattern": f"patches: [{{target: {{name: 't[a-z]{{4}}'}}, "
    f"patch: '[{{op: replace, path: {CPU}, value: 1}}]'}}]",
    "local": "commonAnnotations: {config.kubernetes.io/local-config: 'true'}",
    "deleted": "patches: [{patch: '{$patch: delete, kind: Job, metadata: {name: train}}'}]",
    "quota raised": f"patches: [{{patch: {json.dumps(quota(8))}}}]",
    "replaced": "replacements: [{targets: [{select: {kind: Job}, "
    "fieldPaths: ['spec.template.spec.containers.[name=main].resources.limits.cpu']}]}]",
}
NO_CURES = {
    "nothing": "namePrefix: dev-",
    "another name": CURES["operations"].replace("tr.*", "other"),
    "another label": CURES["operations"].replace("name: 'tr.*'", "labelSelector: a=b"),
    "too little": f"patches: [{{patch: {json.dumps(_patch(3))}}}]",
    "nonsense": "patches: [1, {path: 2}, {target: {}, patch: '[{op: add, path: /a/b}]'}]\nlabels: 3",
}


@pytest.mark.parametrize("name", CURES | NO_CURES)
def test_a_base_is_judged_as_it_is_built(tmp_path, name):
    files = BASE | {
        "dev/kustomization.yaml": f"resources: [../base, quota.yaml]\n{(CURES | NO_CURES)[name]}",
        "dev/quota.yaml": quota(2),
        "dev/less.yaml": _patch(1),
    }
    assert rules(tmp_path, files) == [f"base/job.yaml {OVER}"] * (name in NO_CURES)


def test_fix_writes_nothing_of_the_build_and_explain_sizes_it(tmp_path):
    files = {
        "kustomization.yaml": "namespace: a\ncommonLabels: {a: b}\nresources: [job.yaml]\n"
        "patches: [{path: less.yaml}]",
        "job.yaml": JOB + "            gpu: 1\n",
        "less.yaml": _patch(1),
    }
    assert run(tmp_path, files, "fix", "-i", ".").exit_code == 0
    assert (tmp_path / "job.yaml").read_text() == JOB + "            nvidia.com/gpu: 1\n"
    [entry] = json.loads(run(tmp_path, {}, "explain", "-o", "json", ".").stdout)
    assert entry["minResources"] == {"cpu": "1", "nvidia.com/gpu": "1"}


GPU = CPU.replace("cpu", "gpu")


@pytest.mark.parametrize(
    "patch",
    [
        f"{{target: {{kind: Job}}, patch: '[{{op: replace, path: {GPU}, value: 8}}]'}}",
        f"{{target: {{kind: Job}}, patch: '[{{op: remove, path: {GPU}}}]'}}",
        "{path: more.yaml}",
    ],
)
def test_fix_leaves_a_repair_that_would_change_the_devices_of_a_build(tmp_path, patch):
    files = BASE | {
        "base/job.yaml": JOB + "            gpu: 1\n",
        "dev/kustomization.yaml": "resources: [../base]",
        "prod/kustomization.yaml": f"resources: [../base]\npatches: [{patch}]",
        "prod/more.yaml": _patch(4) + "            gpu: 8\n",
    }
    done = run(tmp_path, files, "fix", "-i", ".")
    assert (done.exit_code, "by hand" in done.stderr) == (1, True)
    assert {name: (tmp_path / name).read_text() for name in files} == files


def test_an_overlay_brings_its_base_but_fix_leaves_that_alone(tmp_path):
    files = BASE | {"dev/kustomization.yaml": "resources: [../base, quota.yaml]", "dev/quota.yaml": quota(2)}
    for path in ("dev", "dev/kustomization.yaml"):
        assert rules(tmp_path, files, path) == [f"base/job.yaml {OVER}"]
    assert "Job" not in run(tmp_path, files, "fix", "dev").stdout


def test_a_fault_that_only_the_patch_makes_is_a_warning(tmp_path):
    overlay = f"resources: [../base, quota.yaml]\npatches: [{{patch: {json.dumps(_patch(9))}}}]"
    [row] = found(tmp_path, BASE | {"dev/kustomization.yaml": overlay, "dev/quota.yaml": quota(8)})
    assert (row["rule"], row["severity"], row["message"].startswith("as patched")) == (OVER, "warn", True)


def test_a_commits_base_is_judged_as_the_repository_builds_it(tmp_path):
    files = BASE | {"dev/kustomization.yaml": f"resources: [../base]\n{CURES['inline']}"}
    files["base/job.yaml"] = JOB.replace("cpu: 4", "cpu: 4GB")
    assert not found(tmp_path, files, "--as-folder", "base/job.yaml")


REQUEST_ALONE = _patch(1).replace("limits", "requests").replace("cpu", "nvidia.com/gpu")


@pytest.mark.parametrize(
    ("files", "path"),
    [
        ({"kustomization.yaml": "patches: [{path: a/b.yaml}]", "a/b.yaml": REQUEST_ALONE}, "a/b.yaml"),
        ({"gpu-patch.yaml": REQUEST_ALONE}, "gpu-patch.yaml"),
        ({"kustomization.yaml": "resources: []", "a.yaml": REQUEST_ALONE}, "."),
        ({"a.yaml": JOB + "            $patch: replace\n"}, "a.yaml"),
        ({"patches/a.yaml": _patch("null")}, "."),
    ],
)
def test_a_patch_is_no_whole_object(tmp_path, files, path):
    assert not found(tmp_path, files, path)
    assert run(tmp_path, files, "fix", "--diff", path).stdout == ""


def test_a_patchs_own_values_are_checked(tmp_path):
    files = {"patch.yaml": _patch(1) + "            memory: 1m\n", "dispatch.yaml": REQUEST_ALONE}
    assert rules(tmp_path, files) == ["dispatch.yaml device-limit", "patch.yaml tiny-memory"]


def test_with_a_live_cluster_the_folder_supplies_what_is_missing_and_judges_nothing():
    job = InputFile("job", JOB.replace("restartPolicy", "serviceAccountName: me\n      restartPolicy"))
    rest = InputFile("rest", f"{quota(2)}---\napiVersion: v1\nkind: ServiceAccount\nmetadata: {{name: me}}")

    def rules_with(files):
        layout = Layout({"job", "rest"}, is_live=True)
        [[item]] = Reviewer(files, DEFAULTS, view_in(Snapshot()), "default", layout=layout).review(job)
        return [each.rule for each in item.result.findings]

    assert rules_with([]) == ["missing-reference"]
    assert rules_with([(rest, objects_in(rest))]) == []


def test_a_device_on_the_pod_is_still_asked_about_in_a_patch(tmp_path):
    files = {"patch.yaml": _patch(1) + "      resources: {limits: {nvidia.com/gpu: 1}}\n"}
    assert rules(tmp_path, files) == ["patch.yaml pod-level-resources"]
