"""An AppWrapper's components keep their own annotations and queues, and supply each other."""

import pytest

from tests.support import builders as b
from tests.support import more_kinds as k
from tests.support import queues as q
from tests.support.admitting import admit, outcomes
from tests.support.queues import judged, verdict

EIGHT = b.kubeflow("PyTorchJob", {"Worker": (8, b.sized(gpu=1))})
OVER = ["deny gang-over-quota"]


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ({}, OVER),
        ({"gang": "false"}, []),
        ({"min_available": "4"}, []),
        ({"min_available": "5"}, OVER),
        ({"skip": "gang-over-quota"}, []),
        ({"skip": "tiny-memory"}, OVER),
        ({"gang": "no"}, ["deny invalid-annotation", *OVER]),
    ],
)
def test_a_component_is_judged_as_it_is_alone(notes, expected):
    job, quota = b.annotated(EIGHT, **notes), [b.quota({f"requests.{b.GPU}": "4"})]
    for obj in (job, k.app_wrapper(job)):
        assert verdict(obj, quota, config={"allowSkippingChecks": True}) == expected


def test_a_components_annotations_are_only_its_own():
    job = b.job(b.template(b.container("side"), b.container("train"), resources=k.ONE_GPU))
    notes = [{"main_container": "side"}, {"skip": "pod-level-resources"}, {"main_container": "none"}, {}]
    jobs = [b.with_metadata(b.annotated(job, **each), name=f"job-{n}") for n, each in enumerate(notes)]
    components = admit(k.app_wrapper(*jobs)).object["spec"]["components"]
    pods = [each["template"]["spec"]["template"]["spec"] for each in components]
    found = [[each["name"] for each in pod["containers"] if each.get("resources")] for pod in pods]
    assert found == [["side"], [], [], ["train"]]


@pytest.mark.parametrize(("is_allowed", "denied"), [(True, [1]), (False, [0, 1])])
def test_a_component_skips_a_check_only_for_itself_and_with_permission(is_allowed, denied):
    first, second = (b.job(b.sized(memory="512m"), name) for name in "ab")
    obj = k.app_wrapper(b.annotated(first, skip="tiny-memory"), second)
    found = judged(obj, [], config={"allowSkippingChecks": is_allowed})
    assert [each.path[2] for each in found if each.rule == "tiny-memory"] == denied


def on_volcano(queue, workers=2):
    pods = b.sized(cpu=2, spec={"schedulerName": "volcano"})
    job = b.kubeflow("PyTorchJob", {"Worker": (workers, pods)}, policy={"queue": queue})
    return b.with_metadata(job, name=f"{queue}-{workers}")


def test_each_component_goes_to_its_own_volcano_queue():
    sizes = {"default": "1", "big": "4", "small": "3"}
    cluster = [q.volcano_queue(name, capability={"cpu": size}) for name, size in sizes.items()]
    assert verdict(k.app_wrapper(on_volcano("big")), cluster) == []
    [finding] = judged(k.app_wrapper(on_volcano("big"), on_volcano("small")), cluster)
    assert (finding.severity, finding.rule, finding.path[2]) == ("deny", "gang-over-queue", 1)
    stored = k.app_wrapper(on_volcano("small", 3), on_volcano("small", 2))
    assert admit(q.labelled(stored, {"a": "b"}), stored, cluster, view=q.WHOLE).allowed


DOMAIN = b.manifest(
    "resource.nvidia.com/v1beta1", "ComputeDomain", {"channel": {"resourceClaimTemplate": {"name": "link"}}}
)
LINKED = b.template(
    b.container(resources={"claims": [{"name": "a"}]}),
    resourceClaims=[{"name": "a", "resourceClaimTemplateName": "link"}],
)


@pytest.mark.parametrize(
    ("user", "supplier", "rule"),
    [
        (
            k.inference_service({"runtime": "tabular"}),
            k.serving_runtime(kind="ServingRuntime"),
            "missing-reference",
        ),
        (b.job(LINKED), DOMAIN, "device-claim"),
    ],
)
def test_what_a_later_component_makes_is_not_missing(user, supplier, rule):
    found = [outcomes(admit(k.app_wrapper(*each), view=q.WHOLE)) for each in ([user, supplier], [user])]
    assert found == [[], [f"warn {rule}"]]


@pytest.mark.parametrize(("length", "is_read"), [(1024, True), (1025, False)])
def test_a_declared_path_has_a_limit(length, is_read):
    key = "k" * (length - len("template."))
    custom = b.manifest("example.com/v1", "Sweep", {}) | {key: b.sized(cpu=1)}
    result = admit(k.app_wrapper({"template": custom, "podSets": [{"path": f"template.{key}"}]}))
    assert ("muster.dev/incomplete" not in result.object["metadata"]["annotations"]) == is_read
