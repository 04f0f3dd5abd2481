"""Devices that were lost in an update that muster did not see."""

import copy

import pytest

from tests.support import builders as b
from tests.support.admitting import APPLY, admit, applied, outcomes

BLOCK = {"limits": {b.GPU: "1"}}
FAULTY = b.template(resources=BLOCK)
WARNED = ["warn pod-level-resources"]


def tf_job(template):
    return b.kubeflow("TFJob", {"Worker": (1, template)})


def labelled(stored, **how):
    return admit(b.with_metadata(stored, labels={"new": "label"}), stored, manager="kubectl-label", **how)


@pytest.mark.parametrize("file", b.every_kind(FAULTY), ids=lambda obj: obj["kind"])
@pytest.mark.parametrize("was_repaired", [True, False])
def test_a_mistake_that_is_stored_is_repaired_or_reported_and_blocks_nothing(file, was_repaired):
    result = labelled(admit(file).object | {"spec": file["spec"]} if was_repaired else file)
    assert result.allowed
    assert "pod-level-resources" in [finding.rule for finding in result.findings]


@pytest.mark.parametrize(
    ("faulty", "rule"),
    [
        (FAULTY, "pod-level-resources"),
        (b.template(resources={"requests": {"gpu": 1}}), "pod-level-resources"),
        (b.template() | {"resources": BLOCK}, "misplaced-resources"),
        (b.template(b.container(resources={"limit": {b.GPU: 1}})), "misplaced-resources"),
    ],
)
def test_one_that_was_pruned_is_reported_from_last_applied_at_each_update(faulty, rule):
    never_repaired = applied(tf_job(b.template()), tf_job(faulty))
    repaired = admit(never_repaired, manager=APPLY).object
    assert labelled(repaired).findings == []
    for stored in (never_repaired, repaired | {"spec": never_repaired["spec"]}):
        first = labelled(stored)
        assert (first.object["spec"], outcomes(first)) == (stored["spec"], [f"warn {rule}"])
        assert labelled(first.object).findings == first.findings
        assert labelled(stored, config={"rules": {rule: "off"}}).findings == []


def test_so_is_a_renamed_gpu_that_another_client_swept_away():
    file = tf_job(b.template(b.container(limits={"gpu": 1})))
    stored = admit(applied(file, file), manager=APPLY).object
    assert labelled(stored).findings == []
    assert outcomes(labelled(stored | {"spec": tf_job(b.template())["spec"]})) == ["warn gpu-name"]


def test_a_count_that_was_raised_meanwhile_is_reported():
    stored = admit(applied(tf_job(b.template()), tf_job(FAULTY)), manager=APPLY).object
    raised = tf_job(b.template(resources={"limits": {b.GPU: "2"}}))
    assert outcomes(labelled(applied(stored, raised))) == WARNED


def test_a_device_that_the_file_dropped_meanwhile_is_no_loss():
    bare = tf_job(b.template())
    stored = admit(applied(bare, tf_job(FAULTY)), manager=APPLY).object
    assert labelled(applied(stored | {"spec": bare["spec"]}, bare)).findings == []


def managed_by(obj, *managers):
    """Each has set the head's pod-level GPU."""
    fields = {}
    for key in reversed(("spec", "headGroupSpec", "template", "spec", "resources", "limits", b.GPU)):
        fields = {f"f:{key}": fields}
    entries = [{"manager": each, "operation": "Update", "fieldsV1": fields} for each in managers]
    return b.with_metadata(obj, managedFields=entries)


@pytest.mark.parametrize(
    ("managers", "expected"), [(["kubectl-patch"], WARNED), ([], WARNED), ([APPLY], [])], ids=str
)
def test_a_stale_last_applied_does_not_hide_the_loss_of_what_a_patch_added(managers, expected):
    bare = b.ray_cluster(b.template())
    stored = applied(bare, bare)
    patched = admit(stored | {"spec": b.ray_cluster(FAULTY)["spec"]}, stored, manager="kubectl-patch").object
    first = labelled(managed_by(patched | {"spec": bare["spec"]}, *managers))
    assert outcomes(first) == outcomes(labelled(first.object)) == expected


@pytest.mark.parametrize("build", [b.ray_cluster, b.deployment, tf_job])
@pytest.mark.parametrize(("manager", "expected"), [("kubectl-edit", []), ("an-operator", WARNED)])
def test_a_device_that_was_removed_by_hand_is_no_loss(build, manager, expected):
    file, bare = build(FAULTY), build(b.template())
    stored = admit(applied(file, file), manager=APPLY).object
    edited = admit(stored | {"spec": bare["spec"]}, stored, manager=manager).object
    first = labelled(edited)
    assert outcomes(first) == outcomes(labelled(first.object)) == expected
    again = admit(edited | {"spec": file["spec"]}, edited, manager=APPLY).object
    assert again == stored
    assert outcomes(labelled(again | {"spec": bare["spec"]})) == WARNED


CLAIMED = {"resourceClaims": [{"name": "gpu", "resourceClaimTemplateName": "one"}]}


def swept(block, name="main"):
    """What Helm 3's patch for a new image leaves."""
    stored = admit(b.leader_worker_set(2, b.template(resources=block, **CLAIMED)), manager="helm").object
    return stored | {"spec": b.leader_worker_set(2, b.template(b.container(name), **CLAIMED))["spec"]}


@pytest.mark.parametrize("block", [BLOCK, {"claims": [{"name": "gpu"}]}], ids=["device", "claim"])
@pytest.mark.parametrize("name", ["main", "renamed"])
def test_one_that_only_the_record_shows_is_reported_until_the_record_is_removed(block, name):
    stored = labelled(labelled(swept(block, name)).object).object
    assert any("has since been lost" in finding.message for finding in labelled(stored).findings)
    forgotten = copy.deepcopy(stored)
    del forgotten["metadata"]["annotations"]["muster.dev/moved"]
    after = admit(forgotten, stored, manager="kubectl-annotate").object
    assert not any("lost" in finding.message for finding in labelled(after).findings)


def test_a_lost_claim_that_last_applied_asks_for_is_reported():
    file = b.ray_cluster(b.template(resources={"claims": [{"name": "gpu"}]}, **CLAIMED))
    stored = managed_by(admit(applied(file, file), manager=APPLY).object, APPLY)
    assert labelled(stored).findings == []
    assert WARNED[0] in outcomes(labelled(stored | {"spec": b.ray_cluster(b.template(**CLAIMED))["spec"]}))


def test_helms_next_upgrade_puts_it_back_even_after_another_update():
    stored = labelled(swept(BLOCK)).object
    template = admit(stored, stored, manager="helm").object["spec"]["leaderWorkerTemplate"]["workerTemplate"]
    assert template["spec"]["containers"][0]["resources"] == BLOCK


@pytest.mark.parametrize("left", [{"claims": ""}, {"other": 1}, {"limits": "junk"}], ids=str)
@pytest.mark.parametrize("build", [b.deployment, lambda template: b.job_set(b.replicated("a", template))])
def test_what_a_move_leaves_in_the_block_is_not_the_block_sent_again(build, left):
    stored = admit(build(b.template(resources={"requests": {b.GPU: "1"}} | left))).object
    assert admit(stored, stored).patch == []


def test_a_removal_by_hand_of_a_device_that_was_never_renamed_is_noted_once():
    file = b.leader_worker_set(1, b.template(b.container(limits={"gpu": 1})))
    stored = applied(file, file)
    edited = stored | {"spec": b.leader_worker_set(1, b.template())["spec"]}
    result = admit(edited, stored, manager="kubectl-edit")
    assert (result.object["spec"], result.findings) == (edited["spec"], [])
    assert '"gpu":"0"' in result.object["metadata"]["annotations"]["muster.dev/moved"]
