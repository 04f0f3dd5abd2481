"""A review's cost grows linearly with the object, and not with the object times the cluster.

The cost is the lines of Python that run, so a loop within a built-in does not show.
"""

import os
import sys
import tracemalloc
from functools import cache

import pytest

from tests.support import builders as b
from tests.support import devices, growing
from tests.support.admitting import assert_no_rule_failed, view_with
from webhook import engine, pacing, settings

pytestmark = pytest.mark.skipif(
    bool(os.environ.get("MUSTER_TEST_COMPILED")), reason="compiled code has no lines to count"
)
cluster = cache(growing.cluster)


def stretches_of(request, view):
    """The lines that run from each call of `count_work` to the next."""
    lines = [0]

    def count(frame, event, _argument):
        if frame.f_code is pacing.count_work.__code__:
            lines.append(0)
            return None
        lines[-1] += event == "line"
        return count

    # This one fills the caches that later reviews share.
    assert assert_no_rule_failed(engine.review(request, view=view)).subject
    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        engine.review(request, view=view)
    finally:
        sys.settrace(earlier)
    return lines


def lines_of(request, view):
    return sum(stretches_of(request, view))


@pytest.mark.parametrize("build", growing.REQUESTS)
def test_each_part_of_an_object_costs_as_much_as_those_before_it(build):
    small, medium, large = (lines_of(build(n), cluster(8)) for n in (20, 40, 80))
    assert 0 < (large - medium) / 40 < 1.03 * (medium - small) / 20


@pytest.mark.parametrize("build", growing.REQUESTS)
def test_a_review_can_be_paused_within_a_hundred_lines_for_each_part(build):
    """With the 50,000 parts that an object may have, that is a few tenths of a second."""
    assert max(stretches_of(build(100), cluster(8))) < 100 * 100


def test_a_review_can_be_paused_while_claims_are_charged_to_a_quota():
    quota = b.quota({f"{devices.CLASS}.deviceclass.resource.k8s.io/devices": "8"})
    view = view_with([devices.claim_template(*[devices.ask()] * 32), quota], {})
    claims = [{"name": f"c{n}", "resourceClaimTemplateName": "gpus"} for n in range(100)]
    request = engine.Request(b.pod(b.template(resourceClaims=claims)))
    assert max(stretches_of(request, view)) < 100 * 100


def test_a_review_can_be_paused_each_time_that_a_long_name_is_read():
    """That is one call of a built-in, and so no lines."""
    group = {"annotations": {"scheduling.k8s.io/group-name": "a-" * 19 + "a-0123456789"}}
    jobs = [b.replicated(f"j{n}", b.template(schedulerName="volcano", metadata=group)) for n in range(20)]
    request, looks = engine.Request(b.job_set(*jobs) | {"metadata": {"name": "a-" * 50_000}}), []
    pacing.watched(lambda: engine.review(request), lambda: looks.append(1), 2**30)
    assert len(looks) >= len(jobs)


@pytest.mark.parametrize("build", growing.AGAINST_NODES)
def test_a_part_of_an_object_costs_no_more_among_more_nodes(build):
    among_few, among_many = (
        lines_of(build(20), cluster(nodes)) - lines_of(build(10), cluster(nodes)) for nodes in (200, 800)
    )
    # A binary search takes two more steps.
    assert 0 < among_many < 1.1 * among_few


def peak_memory_of(request, config):
    tracemalloc.start()
    try:
        assert assert_no_rule_failed(engine.review(request, config)).subject
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("build", "mode"),
    [(growing.update_of_groups_that_may_not_be_repaired, "enforce"), (growing.groups_among_taints, "warn")],
)
def test_repairs_that_are_undone_leave_no_copies_behind(build, mode):
    small, large = (peak_memory_of(build(n), settings.parse({"mode": mode})) for n in (300, 1200))
    # Four times the groups. A table doubles as it grows, so it may be a little more.
    assert large < 5.5 * small
