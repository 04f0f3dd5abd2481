"""Upgrades from the charts and the code of earlier commits, under load and with work stored."""

import copy
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from tests.support import builders as b
from tests.support.admitting import main_resources
from tests.support.chart import Synced, ask, checkout
from tests.support.kube import Namespace, eventually
from tests.support.other_webhook import other_webhook
from tests.support.paths import ROOT
from webhook.cluster.api import ApiError
from webhook.cluster.discovery import POD_GROUP_APIS
from webhook.sandbox import crds
from webhook.settings import DEFAULTS

BLOCK = {"limits": {b.GPU: 6}}
MISPLACED = b.pod(b.template(resources=BLOCK))
VALUES = {"webhook": {"failurePolicy": "Fail"}, "podGroups": {"enabled": True}}


@pytest.fixture(scope="module", autouse=True)
def definitions(bare):
    groups = [api_version.split("/") for api_version in POD_GROUP_APIS.values()]
    pod_groups = [crds.stand_in(group, (version,), "PodGroup", "podgroups") for group, version in groups]
    crds.install(bare, crds.with_stand_ins(pod_groups, DEFAULTS))


@pytest.fixture(scope="module")
def plain_release(tmp_path_factory):
    """The last commit whose pods answer on /mutate and /validate alone."""
    return checkout("0fe80f3", tmp_path_factory.mktemp("plain"))


def repaired(ns):
    return main_resources(ns.create(b.job(b.template(resources=BLOCK)), dry_run=True))


@contextmanager
def submitting(attempt):
    """Dry runs without pause, for five minutes at most. Gives their outcomes, or their errors."""
    outcomes, stop, deadline = [], threading.Event(), time.monotonic() + 300

    def submit():
        while not stop.wait(0.02) and time.monotonic() < deadline:
            try:
                outcomes.append(attempt())
            except Exception as error:
                outcomes.append(str(error))

    thread = threading.Thread(target=submit)
    thread.start()
    try:
        yield outcomes
    finally:
        stop.set()
        thread.join()


def upgrade(release):
    """Helm's part. The old pods go on serving."""
    release.source = ROOT
    release.upgrade(VALUES)


def replace_pod(release, old):
    release.start()
    stop_at_once(release, old)


def stop_at_once(release, pod):
    release.withdraw(pod)
    pod.kill()


@pytest.mark.parametrize("version", [3, 4])
def test_a_renamed_configuration_is_trusted_once_a_new_pod_starts_and_kueue_then_sees_the_repair(
    bare, install, released, tmp_path, version
):
    release, ns = install(VALUES, version, source=released), Namespace(bare)
    [old] = release.start()

    def gpus_that_kueue_sees():
        seen.clear()
        return not ns.denial(MISPLACED) and seen and [(main_resources(seen[0]) or {}).get("limits")]

    with other_webhook(ns, tmp_path / "kueue") as seen:
        eventually(lambda: gpus_that_kueue_sees() == [None])
        secret, bundles = release.secret(), release.bundles()
        upgrade(release)
        assert [path.rpartition("/")[2] for path in release.configurations()] == ["0-muster", "muster"]
        eventually(lambda: "certificate signed by unknown authority" in ns.denial(MISPLACED))

        replace_pod(release, old)
        eventually(lambda: gpus_that_kueue_sees() == [{b.GPU: "6"}])
        assert (release.secret(), release.bundles()) == (secret, bundles)


@pytest.mark.parametrize("version", [3, 4])
def test_a_bundle_that_an_earlier_chart_rendered_is_taken_off_once_and_the_old_pods_put_it_back(
    bare, install, released, tmp_path_factory, version
):
    release, ns = install(VALUES, version, source=released), Namespace(bare)
    [first] = release.start()
    eventually(lambda: not ns.denial(MISPLACED))
    bundles = release.bundles()
    stop_at_once(release, first)
    # The last chart that copies the bundle to the renamed configuration.
    earlier = release.source = checkout("b1b7864", tmp_path_factory.mktemp("copying"))
    release.upgrade(VALUES)
    assert release.bundles() == bundles

    upgrade(release)
    assert release.bundles() == {*bundles, b""}
    release.source = earlier
    [old] = release.start()
    eventually(lambda: release.bundles() == bundles and not ns.denial(MISPLACED))

    stop_at_once(release, old)
    upgrade(release)
    assert release.bundles() == bundles


@pytest.fixture
def install_with(bare, install, tmp_path):
    """By a version of Helm, or by a flag of `kubectl apply`."""
    with ExitStack() as stack:

        def release(tool, values, source):
            if tool in (3, 4):
                return install(values, tool, source=source)
            synced = Synced(Namespace(bare), tmp_path, values, tool, source)
            stack.callback(synced.uninstall)
            return synced

        yield release


@pytest.mark.parametrize("tool", [3, 4, "--server-side=false", "--server-side"])
def test_no_request_is_lost_on_the_way_to_a_secret_path_and_back(bare, install_with, plain_release, tool):
    ns, limited, off = Namespace(bare), Namespace(bare), Namespace(bare, labels={"muster.dev/mode": "off"})
    limited.add_quota(b.quota({"pods": "7"}))
    gang = b.kubeflow("JAXJob", {"Worker": (9, b.template())})
    gang = b.with_metadata(b.annotated(gang, gang="true"), namespace=limited.name)
    values = {"webhook": {"failurePolicy": "Fail"}, "shutdownDelaySeconds": 1}
    release = install_with(tool, values, plain_release)
    [old] = release.start()

    def attempt():
        """A repair, a denial that needs the cluster, and a fault that the namespace's label lets pass."""
        off.create(b.job(b.sized(memory="1m")), dry_run=True)
        try:
            limited.create(gang, dry_run=True)
        except ApiError as error:
            return repaired(ns) if "allows 7" in str(error) else str(error)
        return "the gang was admitted"

    def some_more():
        enough = len(outcomes) + 10
        eventually(lambda: len(outcomes) >= enough)

    def many_at_once():
        with ThreadPoolExecutor(16) as pool:
            outcomes.extend(pool.map(lambda _: attempt(), range(16)))
        return True

    def tells_a_stranger(pod):
        return b"allows 7" in ask(pod, "/validate", b.review(gang))[1]

    eventually(lambda: "allows 7" in limited.denial(gang) and not ns.denial(MISPLACED))
    secret, bundles, stored = (
        release.secret(),
        release.bundles(),
        ns.apply(b.job(b.template(resources=BLOCK), "kept")),
    )
    with submitting(attempt) as outcomes:
        release.source = ROOT
        release.upgrade(values)
        some_more()
        [new] = release.start(1, "--certificate-period=0.2")
        # A new connection goes to the next pod, and the API server makes one for each call that overlaps.
        eventually(lambda: many_at_once() and '"outcome":"denied"' in new.log.read_text())
        some_more()
        assert release.paths() == ["/mutate", "/validate"]
        stop(release, old)
        release.finish_roll_out()
        eventually(lambda: not tells_a_stranger(new))
        some_more()

        release.upgrade(values)
        if isinstance(release, Synced):
            release.assert_no_drift()
        assert not {"/mutate", "/validate"} & set(release.paths())
        assert not tells_a_stranger(new)
        assert (release.secret(), release.bundles()) == (secret, bundles)
        again = ns.apply(b.job(b.template(resources=BLOCK), "kept"))
        assert (again["spec"], records_of(again)) == (stored["spec"], records_of(stored))

        release.roll_back(plain_release)
        assert release.paths() == ["/mutate", "/validate"]
        some_more()
        release.start()
        stop(release, new)
        some_more()
    assert [outcome for outcome in outcomes if outcome != {"limits": {b.GPU: "6"}}] == []
    assert (release.secret(), release.bundles()) == (secret, bundles)


@pytest.mark.parametrize("version", [3, 4])
def test_a_rollback_needs_no_pod_to_bring_the_plain_paths_back(install, plain_release, version):
    release = install(version=version, source=plain_release)
    deployment = f"/apis/apps/v1/namespaces/{release.ns.name}/deployments/muster"
    earlier = release.api.find(deployment)["spec"]["template"]
    release.ns.pods(2)
    release.source = ROOT
    release.upgrade({})
    release.ns.pods(3)
    release.finish_roll_out()
    [new] = release.start()
    eventually(lambda: not {"/mutate", "/validate"} & set(release.paths()))
    eventually(lambda: "needs-a-look" not in str([c["metadata"] for c in release.configurations().values()]))
    new.kill()
    # As `kubectl rollout undo` does.
    undo = json.dumps([{"op": "replace", "path": "/spec/template", "value": earlier}])
    release.ns.kubectl("patch", "deployment/muster", "--type=json", "--patch", undo)
    assert not {"/mutate", "/validate"} & set(release.paths())
    release.roll_back(plain_release)
    assert release.paths() == ["/mutate", "/validate"]


def stop(release, pod):
    release.withdraw(pod)
    assert pod.terminate() == 0


def records_of(obj):
    return {
        key: value for key, value in obj["metadata"]["annotations"].items() if key.startswith("muster.dev/")
    }


def stored_work():
    """Of each family, on each scheduler, with each kind of repair."""
    mistakes = [
        {"resources": {"limits": {b.GPU: 1, "memory": "1Gi"}}},
        {"resources": {"requests": {"cpu": "1"}}},
        {"containers": [b.container(requests={"gpu": 1})]},
    ]
    near = {"labelSelector": {"matchLabels": {"app": "a"}}, "topologyKey": "zone"}
    affinity = {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [near]}}
    files = []
    for scheduler in DEFAULTS.schedulers:
        templates = [
            b.template(
                metadata={"labels": {"app": "a"}}, schedulerName=scheduler, affinity=affinity, **mistake
            )
            for mistake in mistakes
        ]
        first, second, third = templates[len(files) % 3 :] + templates[: len(files) % 3]
        roles = {"Launcher": (1, first), "Worker": (2, second)}
        jobs = b.replicated("a", second, 2, 2), b.replicated("b", third)
        files += [
            b.annotated(b.job(first, parallelism=2, completions=3, suspend=True), gang="true"),
            b.job_set(*jobs, startupPolicy={"startupPolicyOrder": "InOrder"}),
            b.kubeflow("MPIJob", roles, launcherCreationPolicy="WaitForWorkersReady"),
            b.ray_cluster(third, b.ray_group(first, 2)),
            b.deployment(second),
        ]
    return [b.with_metadata(file, name=f"work-{number}") for number, file in enumerate(files)]


def templates_of(obj):
    spec = copy.deepcopy(obj["spec"])
    spec.pop("runPolicy", None)
    return spec


# Every cell that each commit wired. The first: 3 on Volcano, 3 on Coscheduling, 4, 4, and 1 on KAI.
@pytest.mark.parametrize(("earlier", "wired"), [("released", 15), ("plain_release", 12)])
def test_what_was_repaired_and_wired_is_updated_and_applied_again_with_the_same_templates(
    bare, install, request, earlier, wired
):
    release = install(VALUES, source=request.getfixturevalue(earlier))
    [old] = release.start()
    sides = {side: Namespace(bare) for side in ("--server-side=false", "--server-side")}
    files = {"apiVersion": "v1", "kind": "List", "items": stored_work()}
    for ns in sides.values():
        eventually(lambda ns=ns: not ns.denial(MISPLACED))
    before = {side: ns.apply(files, side)["items"] for side, ns in sides.items()}
    records = [obj["metadata"]["annotations"].keys() for stored in before.values() for obj in stored]
    assert all("muster.dev/moved" in keys for keys in records)
    assert sum("muster.dev/wired" in keys for keys in records) == 2 * wired

    upgrade(release)
    # A budget would stay on the pod now, but those that were moved must not go back.
    for ns in sides.values():
        ns.create(b.limit_range(default={"cpu": "2"}))
    replace_pod(release, old)
    for side, ns in sides.items():
        eventually(lambda ns=ns: not ns.denial(MISPLACED))
        assert ns.run("label", "team=a", obj=files).returncode == 0
        for after in (ns.kubectl("get", obj=files), ns.apply(files, side)):
            assert list(map(templates_of, after["items"])) == list(map(templates_of, before[side]))
        assert [line for line in ns.warnings if "earlier repair" in line] == []
