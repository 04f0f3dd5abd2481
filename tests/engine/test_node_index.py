"""The index of nodes answers as a visit to each node would."""

import operator
import random

import pytest

from webhook.resources.quantity import ONE
from webhook.view.node_index import Node, NodeIndex
from webhook.view.node_sets import Ladder, summands
from webhook.view.tolerations import Taint, Tolerations

KEYS, VALUES = ("sla", "pool"), ("", "a", "0", "2", "02", "10", "-1")
EFFECTS = ("NoSchedule", "NoExecute", "PreferNoSchedule")
COMPARISONS = {"Gt": operator.gt, "Lt": operator.lt}
ROUNDS = 100


@pytest.fixture(params=range(3))
def chance(request):
    return random.Random(request.param)


def bits(flags):
    return sum(1 << position for position, flag in enumerate(flags) if flag)


def compares(value, how, bound):
    try:
        return COMPARISONS[how](int(value), int(bound))
    except ValueError:
        return False


def tolerates(toleration, taint):
    if toleration.get("effect", "") not in ("", taint.effect) or toleration["key"] not in ("", taint.key):
        return False
    if toleration["operator"] in COMPARISONS:
        return compares(taint.value, toleration["operator"], toleration["value"])
    return toleration["operator"] == "Exists" or toleration["value"] == taint.value


def draw_toleration(chance):
    how = chance.choice(("", "Equal", "Exists", "Gt", "Gt", "Lt", "Lt"))
    effect = chance.choice(({}, {"effect": chance.choice(("", *EFFECTS))}))
    if how == "Exists":
        return {"operator": how, "key": chance.choice(("", *KEYS))} | effect
    return {"operator": how, "key": chance.choice(KEYS), "value": chance.choice(VALUES)} | effect


def draw_nodes(chance):
    def draw(name):
        taints = [Taint(*map(chance.choice, (KEYS, VALUES, EFFECTS))) for _ in range(chance.randint(0, 3))]
        sizes = {"cpu": chance.randint(1, 40) * ONE // 4, "memory": chance.randint(1, 2**40)}
        sizes |= chance.choice(({}, {"pods": chance.randint(0, 9) * ONE}))
        keys = chance.choice(((), ("tier",)))
        return Node(name, keys, tuple(chance.choice(VALUES) for _ in keys), tuple(taints), sizes)

    return [draw(f"node-{number}") for number in range(chance.randint(1, 12))]


def test_ladders_and_summands(chance):
    for _ in range(ROUNDS):
        numbers = [chance.choice((0, 1, 5, chance.randrange(2**70))) for _ in range(chance.randint(1, 12))]
        ladder = Ladder({number: bits(each == number for each in numbers) for number in numbers})
        bound = chance.choice(numbers) + chance.randint(-1, 1)
        assert ladder.at_least(bound) == bits(each >= bound for each in numbers)
        assert ladder.below(bound) == bits(each < bound for each in numbers)
        nodes = chance.randrange(1, 1 << len(numbers))
        chosen = [each for position, each in enumerate(numbers) if nodes >> position & 1]
        assert (ladder.least(nodes), ladder.most(nodes), ladder.most(0)) == (min(chosen), max(chosen), 0)
        assert sum((each & nodes).bit_count() * size for each, size in summands(numbers).items()) == sum(
            chosen
        )


def test_taints(chance):
    for _ in range(ROUNDS):
        nodes, written = draw_nodes(chance), [draw_toleration(chance) for _ in range(chance.randint(0, 5))]
        index, tolerations = NodeIndex(nodes), Tolerations(written)
        barring = {taint for taint in index.tainted() if not any(tolerates(each, taint) for each in written)}
        assert {taint for taint in index.tainted() if not tolerations.allow(taint)} == barring
        effects = chance.sample(EFFECTS, chance.randint(1, 3))
        assert index.barred(tolerations, effects) == bits(
            any(taint in barring and taint.effect in effects for taint in node.taints) for node in nodes
        )


def test_labels_that_are_numbers(chance):
    for _ in range(ROUNDS):
        nodes, how, bound = draw_nodes(chance), chance.choice(("Gt", "Lt")), chance.choice(VALUES)
        assert NodeIndex(nodes).satisfying({"key": "tier", "operator": how, "values": [bound]}) == bits(
            any(compares(value, how, bound) for value in node.label_values) for node in nodes
        )


def test_room_and_totals(chance):
    for _ in range(ROUNDS):
        nodes, wanted = draw_nodes(chance), chance.randint(1, 60)
        requests = {"cpu": chance.randint(1, 8) * ONE // 4, "memory": chance.randint(1, 2**38)}
        needs = requests | {"pods": ONE}
        holds = [
            min(node.allocatable[name] // size for name, size in needs.items() if name in node.allocatable)
            for node in nodes
        ]
        chosen = [held > 0 and chance.random() < 0.7 for held in holds]
        index = NodeIndex(nodes)
        room = sum(held for held, is_chosen in zip(holds, chosen, strict=True) if is_chosen)
        assert index.room_for(bits(chosen), requests, wanted) == min(room, wanted)
        assert index.total(index.everything, "pods") == sum(node.allocatable.get("pods", 0) for node in nodes)
