"""The cohort arithmetic and the search for flavors, each against brute force."""

import itertools
import random

import pytest

from tests.support import builders as b
from tests.support import queues as q
from webhook.systems.kueue.sources import CLUSTER_QUEUES, COHORTS
from webhook.view import EMPTY
from webhook.view.sources import view_of

OVER = ["deny gang-over-queue"]


def draw_tree(rng):
    """Each node's parent and quota. Cohorts start with c, and one that has no quota may have no object."""

    def quota(has_parent):
        limits = {key: rng.randrange(9) for key in ("borrowingLimit", "lendingLimit") if rng.random() < 0.4}
        return {"nominalQuota": rng.randrange(7)} | (limits if has_parent else {})

    tree = {}
    for number in range(rng.randrange(1, 6)):
        parent = rng.choice([None, *tree, *tree])
        tree[f"c{number}"] = parent, quota(parent) if rng.random() < 0.6 else None
    cohorts = list(tree)
    for number in range(rng.randrange(1, 7)):
        parent = rng.choice([None, *cohorts, *cohorts])
        tree[f"q{number}"] = parent, quota(parent)
    return tree


def objects_of(tree):
    for name, (parent, quota) in tree.items():
        groups = [q.group(any={"gpu": quota})] if quota else []
        if name.startswith("q"):
            yield q.cluster_queue(*groups, name=name, cohortName=parent)
        elif parent or quota:
            yield q.kueue("Cohort", name, parentName=parent, resourceGroups=groups)


def total(tree, name):
    children = [child for child, (parent, _) in tree.items() if parent == name]
    own = (tree[name][1] or {}).get("nominalQuota", 0)
    return own + sum(total(tree, child) - kept(tree, child) for child in children)


def kept(tree, name):
    limit = (tree[name][1] or {}).get("lendingLimit")
    return 0 if limit is None else max(0, total(tree, name) - limit)


def by_the_formula(tree, name):
    parent, quota = tree[name]
    if parent is None:
        return total(tree, name)
    most, limit = kept(tree, name) + by_the_formula(tree, parent), (quota or {}).get("borrowingLimit")
    return most if limit is None else min(most, total(tree, name) + limit)


def is_allowed(tree, name, used):
    """With no formula for the most: pass the usage up the tree, and see whether a limit is broken."""
    parent, quota = tree[name]
    limit = 0 if parent is None else (quota or {}).get("borrowingLimit")
    if limit is not None and used > total(tree, name) + limit:
        return False
    return parent is None or is_allowed(tree, parent, max(0, used - kept(tree, name)))


@pytest.mark.parametrize("seed", range(4))
def test_the_most_that_a_queue_could_have(seed):
    rng = random.Random(seed)
    for _ in range(250):
        tree = draw_tree(rng)
        view = view_of(objects_of(tree), EMPTY)
        for name, queue in view[CLUSTER_QUEUES].by_name.items():
            most = view[CLUSTER_QUEUES].lending.most(queue.member, ("any", b.GPU), view[COHORTS]) // 10**9
            assert most == by_the_formula(tree, name), tree
            assert is_allowed(tree, name, most) and not is_allowed(tree, name, most + 1), tree


def test_a_job_is_denied_from_one_above_the_most():
    rng = random.Random(5)
    for _ in range(60):
        tree = draw_tree(rng)
        cluster, most = [q.flavor(), q.local_queue(to="q0"), *objects_of(tree)], by_the_formula(tree, "q0")
        assert q.verdict(q.gpu_job(most), cluster) == []
        assert q.verdict(q.gpu_job(most + 1), cluster) == OVER


def test_a_change_of_cohort_is_not_hidden_by_what_was_remembered():
    view = view_of([q.cluster_queue(q.group(any={"gpu": 1}), cohortName="all")], EMPTY)
    queues = view[CLUSTER_QUEUES]
    for quota in (2, 5):
        cohorts = view_of([q.kueue("Cohort", "all", resourceGroups=[q.group(any={"gpu": quota})])], view)[
            COHORTS
        ]
        assert (
            queues.lending.most(queues.by_name["shared"].member, ("any", b.GPU), cohorts)
            == (1 + quota) * 10**9
        )


def test_a_chain_of_thousands_of_cohorts():
    chain = [q.kueue("Cohort", f"c{n}", parentName=f"c{n + 1}") for n in range(3000)]
    ends = [q.cluster_queue(q.group(any={"gpu": 2}), name=f"q{n}", cohortName=f"c{n}") for n in (0, 3000)]
    cluster = [q.flavor(), q.local_queue(to="q0"), *chain, *ends]
    assert (q.verdict(q.gpu_job(4), cluster), q.verdict(q.gpu_job(5), cluster)) == ([], OVER)


def job_set_of(sets):
    jobs = [
        b.replicated(f"r{n}", b.sized(gpu=gpus, cpu=cpu, spec={"nodeSelector": {"type": pin} if pin else {}}))
        for n, (gpus, cpu, pin) in enumerate(sets)
    ]
    return q.queued(b.job_set(*jobs))


def with_flavors(quotas):
    flavors = [q.flavor(name, nodeLabels={"type": name}) for name in quotas]
    return [*flavors, q.cluster_queue(q.group(**quotas)), q.local_queue()]


def test_a_job_is_denied_exactly_when_no_assignment_fits():
    rng, seen = random.Random(6), set()
    for _ in range(200):
        quotas = {name: {"gpu": rng.randrange(10), "cpu": rng.randrange(4, 12)} for name in "xyz"}
        sets = [
            (rng.randrange(1, 5), rng.randrange(1, 5), rng.choice([None] * 9 + [*quotas]))
            for _ in range(rng.randrange(1, 6))
        ]
        fits = any(
            all(
                sum(each[column] for each, taken in zip(sets, choice, strict=True) if taken == name)
                <= quota[key]
                for name, quota in quotas.items()
                for column, key in enumerate(("gpu", "cpu"))
            )
            for choice in itertools.product(*([pin] if pin else quotas for _, _, pin in sets))
        )
        assert q.verdict(job_set_of(sets), with_flavors(quotas)) == ([] if fits else OVER), (sets, quotas)
        seen.add(fits)
    assert seen == {True, False}


def test_a_search_that_passes_its_bound_admits():
    """One more pod set than flavors, and a flavor holds one. Proving that takes a factorial of tries."""
    for flavors, expected in ((4, OVER), (12, [])):
        quotas = {f"f{n}": {"gpu": 3, "cpu": 99} for n in range(flavors)}
        assert q.verdict(job_set_of([(2, 1, None)] * (flavors + 1)), with_flavors(quotas)) == expected
