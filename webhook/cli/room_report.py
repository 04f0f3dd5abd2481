"""What is free, as a table and as JSON."""

import sys

import click

from webhook.cli.bars import bar
from webhook.cli.terminal import count, table
from webhook.fields import Object, brief
from webhook.resources import amounts, names
from webhook.resources.quantity import ONE
from webhook.when.spaces import POOL, Space, by_interest

_UNSEEN = "?"
_GIB = 2**30 * ONE


def as_json(each: Space) -> Object:
    of_a_pool = {"nodes": each.nodes, "nodesInService": each.nodes_in_service}
    return {
        "kind": each.kind,
        "name": each.name,
        **(of_a_pool if each.kind == POOL else {"part": each.part, "askedAs": each.asked_as}),
        "total": amounts.spell_all(each.total),
        "free": None if each.free is None else amounts.spell_all(each.free),
        "largestPod": None if each.largest_pod is None else amounts.spell_all(each.largest_pod),
        "waiting": each.waiting,
    }


def as_text(found: list[Space]) -> str:
    rows, bars = [["WHERE", "RESOURCE", "FREE", "TOTAL", "WAITING", "LARGEST POD NOW"]], [""]
    for each in found:
        waiting = (
            "-" if each.kind == "ResourceQuota" else _UNSEEN if each.waiting is None else f"{each.waiting:,}"
        )
        for number, name in enumerate(_shown(each)):
            free = _UNSEEN if each.free is None else _figure(name, each.free[name])
            figures = [brief(name), free, _figure(name, each.total[name])]
            rows.append(
                ["", *figures, "", ""] if number else [_title(each), *figures, waiting, _largest(each)]
            )
            total = each.total[name]
            bars.append("" if each.free is None else bar(total - each.free[name], 0, total))
    lines = table(rows, right=range(2, 5))
    if sys.stdout.isatty():
        width = max(len(click.unstyle(each)) for each in bars)
        lines = [f"{each or ' ' * width}  {line}" for each, line in zip(bars, lines, strict=True)]
    return "\n".join(lines)


def _shown(each: Space) -> list[str]:
    """Beside accelerators, only what has run out. Nodes list many devices that few jobs ask for."""
    has_accelerators = any(map(names.is_accelerator, each.total))
    return [
        name
        for name in sorted(each.total, key=by_interest)
        if names.is_accelerator(name) or not has_accelerators or _has_run_out(each, name)
    ]


def _has_run_out(each: Space, name: str) -> bool:
    free = each.free or {}
    return free.get(name) == 0 and any(size for key, size in free.items() if names.is_accelerator(key))


def _title(each: Space) -> str:
    if each.nodes is not None:
        away = each.nodes - (each.nodes_in_service or 0)
        note = f", {away:,} out of service" if away else ""
        return f"{brief(each.name)} ({count(each.nodes, 'node')}{note})"
    others = ", ".join(brief(name) for name in each.asked_as if name != each.name)
    title = ", ".join(filter(None, (f"{each.kind} {brief(each.name)}", each.part)))
    return f"{title} (as {others})" if others else title


def _largest(each: Space) -> str:
    if each.largest_pod is None:
        return _UNSEEN
    sizes = {
        name: size for name, size in each.largest_pod.items() if name in (*_shown(each), "cpu", "memory")
    }
    parts = [f"{_figure(name, size)} {brief(name.rpartition('/')[2])}" for name, size in sizes.items()]
    return ", ".join(parts) if any(sizes.values()) else "none" if sizes else "-"


def _figure(name: str, size: int) -> str:
    """Rounded down, since a node's memory is seldom a round number."""
    step = _GIB if names.is_bytes(name) else ONE
    size -= size % step if size > 10 * step else 0
    return amounts.spell(name, size) if names.is_bytes(name) or size % ONE else f"{size // ONE:,}"
