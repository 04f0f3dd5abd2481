"""The serving, notebook and pipeline kinds on a real API server, with their real CRDs where there are any."""

import pytest

from tests.support import builders as b
from tests.support.kube import Namespace, eventually
from tests.support.more_kinds import KINDS, with_a_gpu
from webhook.sandbox import crds
from webhook.settings import DEFAULTS


def gpus_in(value, path=()):
    """Each GPU of a spec, by where it is."""
    if isinstance(value, dict) and value.get("name") in ("gpu", b.GPU):
        return {(*path, value["name"]): str(value["quantity"])}
    if path[-1:] == (b.GPU,):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    return {at: size for key, item in items for at, size in gpus_in(item, (*path, key)).items()}


@pytest.fixture(scope="module")
def with_crds(bare, operator_crds):
    crds.install(bare, crds.with_stand_ins(operator_crds["more"], DEFAULTS))


def test_each_is_created_repaired_applied_again_and_edited(bare, with_crds, install):
    before, ns = Namespace(bare), Namespace(bare)
    early = {
        kind: before.apply(obj, "--validate=false") for kind, obj in with_a_gpu(1, is_misplaced=True).items()
    }
    install().start()
    eventually(lambda: "annotations" in ns.create(b.job(b.template()), dry_run=True)["metadata"])
    for kind in KINDS:
        for count in (1, 1, 2):
            stored = ns.run("apply", "--validate=false", obj=with_a_gpu(count, is_misplaced=True)[kind])
            if kind == "AppWrapper" and count == 2:
                assert "delete it and create it again" in stored.stderr
                continue
            assert stored.returncode == 0, stored.stderr
            now, right = ns.get(early[kind]), with_a_gpu(count, is_misplaced=False)[kind]
            assert gpus_in(now["spec"]) == gpus_in(right["spec"]), kind
            assert now["metadata"]["generation"] == count or kind == "Workflow", kind

        # One that was stored before muster knew its kind.
        touched = bare.api.merge(before.path(early[kind]), {"metadata": {"labels": {"touched": "yes"}}})
        assert touched["spec"] == early[kind]["spec"], kind
        assert touched["metadata"]["annotations"] == early[kind]["metadata"]["annotations"], kind
