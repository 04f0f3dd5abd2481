"""What a 1.34 API server cannot show of pod-security. Verdicts follow kubernetes/pod-security-admission."""

import random

import pytest

from tests.support import builders as b
from tests.support.admitting import admit
from tests.support.security_draws import add_security
from webhook.editor import Editor
from webhook.view.namespaces import NAMESPACES
from webhook.view.source import Knowledge

ENFORCED = {"rules": {"pod-security": "enforce"}}
POD, MAIN = ("spec", "securityContext"), ("spec", "containers", 0, "securityContext")
OWN_USERS = {("spec", "hostUsers"): False}
UNMASKED = {(*MAIN, "procMount"): "Unmasked"}
ROOT_USER = {(*POD, "runAsUser"): 0, (*POD, "runAsNonRoot"): False}
NEW_SYSCTL = {(*POD, "sysctls"): [{"name": "net.ipv4.tcp_notsent_lowat", "value": "1"}]}
PROBE_HOST = {("spec", "containers", 0, "livenessProbe"): {"tcpSocket": {"host": "example.com", "port": 80}}}
APPARMOR = {(*POD, "appArmorProfile"): {"type": "Unconfined"}}
IMAGE_VOLUME = {("spec", "volumes"): [{"name": "weights", "image": {"reference": "example.com/weights"}}]}


def edited(template, changes):
    editor = Editor(template)
    for path, value in changes.items():
        editor.set(path, value)
    return editor.object


def hardened(changes):
    main = b.container(securityContext={"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}})
    context = {"runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    return edited(b.template(main, securityContext=context), changes)


def told(obj, level="restricted", pinned=None, minor=34, knowledge=(), **how):
    labels = {"pod-security.kubernetes.io/enforce": level}
    if pinned is not None:
        labels["pod-security.kubernetes.io/enforce-version"] = pinned
    view = {"version": (1, minor), "knowledge": dict(knowledge)}
    result = admit(obj, cluster=[b.namespace("default", **labels)], view=view, **how)
    return [finding for finding in result.findings if finding.rule == "pod-security"]


def paths_in(value, path=()):
    children = enumerate(value) if isinstance(value, list) else value.items()
    for key, child in children:
        yield (*path, key)
        if isinstance(child, dict | list):
            yield from paths_in(child, (*path, key))


@pytest.mark.parametrize(
    ("changes", "level", "pinned", "minor", "refused"),
    [
        (OWN_USERS | ROOT_USER, "restricted", None, 34, True),
        (OWN_USERS | ROOT_USER, "restricted", None, 35, False),
        (OWN_USERS | ROOT_USER, "restricted", "v1.34", 35, True),
        (ROOT_USER, "restricted", None, 35, True),
        (OWN_USERS | UNMASKED, "baseline", None, 35, False),
        (OWN_USERS | UNMASKED, "baseline", "v1.34", 35, True),
        (OWN_USERS | UNMASKED, "restricted", None, 35, True),
        (OWN_USERS | UNMASKED, "restricted", None, 32, False),
        (NEW_SYSCTL, "baseline", "v1.37", 36, True),
        (NEW_SYSCTL, "baseline", "latest", 37, False),
        (PROBE_HOST, "baseline", "v1.34", 33, False),
        (APPARMOR, "baseline", None, 29, False),
        (APPARMOR, "baseline", "v1.29", 30, True),
        (IMAGE_VOLUME, "restricted", None, 35, False),
    ],
)
def test_other_versions_of_kubernetes(changes, level, pinned, minor, refused):
    assert bool(told(b.job(hardened(changes)), level, pinned, minor)) == refused


@pytest.mark.parametrize("level", ["Baseline", "Privileged", ""])
def test_a_malformed_level_is_restricted(level):
    (finding,) = told(b.job(b.template()), level)
    assert '"restricted"' in finding.message


@pytest.mark.parametrize("pinned", ["1.30", "v1.030", "v1.30.0", "v2.0", "", "v1." + "9" * 30])
def test_a_malformed_version_is_the_latest(pinned):
    assert told(b.job(hardened(PROBE_HOST)), "baseline", pinned)


def test_a_label_that_is_yet_to_be_filled_in_is_unknown():
    assert told(b.job(b.template()), "${LEVEL}") == []
    assert told(b.job(b.template()), "restricted", "{{ version }}") == []


def test_a_placeholder_in_any_field_is_no_fault():
    more = {(*POD, "runAsUser"): 1, (*POD, "sysctls"): [{"name": "kernel.shm_rmid_forced"}]}
    template = hardened(more | {(*MAIN, "capabilities", "add"): ["NET_BIND_SERVICE"]})
    for path in paths_in(template["spec"], ("spec",)):
        assert told(b.experiment(b.job(edited(template, {path: "${trialParameters.x}"})))) == [], path


def test_a_placeholder_hides_no_other_fault_and_is_one_only_in_a_trial():
    template = hardened({(*MAIN, "capabilities", "add"): ["${trialParameters.x}"]})
    assert told(b.job(template))
    (finding,) = told(b.experiment(b.job(edited(template, {("spec", "hostIPC"): True}))))
    assert finding.message.endswith("remove hostIPC")


@pytest.mark.parametrize("seed", range(15))
def test_any_field_may_hold_any_type(seed):
    annotations = {"seccomp.security.alpha.kubernetes.io/pod": "unconfined"}
    template = b.template(metadata={"annotations": annotations})
    for step in range(3):
        add_security(random.Random(seed * 3 + step), template["spec"])
    for path in paths_in(template):
        for value in (None, True, 0, 1.5, "x", [[]], [{}], {"name": {}}):
            job = edited(b.job(template), {("spec", "template", *path): value})
            told(job, pinned="v1.18" if seed % 3 == 0 else None, minor=35)


def test_a_long_list_is_cut_and_counts_the_rest():
    main = b.container(securityContext={"privileged": True})
    volumes = [{"name": f"{index}\n" * 100, "nfs": {}} for index in range(50)]
    (finding,) = told(b.job(b.template(main, hostNetwork=True, volumes=volumes)))
    assert finding.message.endswith("remove privileged, hostNetwork; and 5 more")
    (finding,) = told(b.job(hardened({("spec", "volumes"): volumes})))
    assert finding.message.isprintable()
    assert len(finding.message) <= 213


def test_a_pinned_version_is_named_and_leaves_room_for_the_usual_four_settings():
    (finding,) = told(b.job(b.template()), pinned="v1.30")
    assert '"restricted:v1.30"' in finding.message[-183:]
    assert finding.message.endswith("capabilities.drop: [ALL]")


def test_an_update_is_denied_only_for_a_violation_that_it_adds():
    def severity(**spec):
        stored = b.cron_job(b.template(hostIPC=True, hostPID=True))
        (finding,) = told(b.cron_job(b.template(**spec)), "baseline", old=stored, config=ENFORCED)
        return finding.severity

    assert severity(hostPID=True) == "warn"
    assert severity(hostPID=True, hostNetwork=True) == "deny"


def test_it_needs_a_view_of_the_namespace():
    job = b.job(b.template())
    assert told(job, knowledge={NAMESPACES: Knowledge.UNKNOWN}) == []
    (finding,) = told(job, knowledge={NAMESPACES: Knowledge.STALE}, config=ENFORCED)
    assert finding.severity == "warn"


@pytest.mark.parametrize("template", [b.template(hostIPC=True), hardened({})], ids=["refused", "allowed"])
def test_every_kind(template):
    template = edited(template, {("spec", "containers", 0, "resources"): {"limits": {b.GPU: "1"}}})
    for obj in b.every_kind(template):
        assert bool(told(obj)) == ("hostIPC" in template["spec"]), obj["kind"]
