"""After a repair, a workload is as a fresh reading would find it."""

from dataclasses import replace

from hypothesis import given

from tests.answers.answering import OWN
from tests.support import strategies
from webhook import engine
from webhook.kinds.reading import read_workload
from webhook.manifests import inputs


def assert_read_as_afresh(obj):
    repaired = engine.review(engine.Request(obj, offline=True))
    if repaired.subject:
        kept, fresh = repaired.subject.workload, read_workload(repaired.object, repaired.subject.context)
        # A kind may hold functions that each reading makes anew.
        assert (kept.kind.kind, replace(kept, kind=fresh.kind)) == (fresh.kind.kind, replace(fresh))


@given(strategies.workloads())
def test_of_any_workload(obj):
    assert_read_as_afresh(obj)


def test_of_our_own_manifests():
    for path in OWN:
        for obj in inputs.read(str(path)).objects(on_error=lambda error: None):
            assert_read_as_afresh(obj)
