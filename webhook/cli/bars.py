"""What a gang needs against what there is, as bars for `muster explain` and `muster room`."""

import click

from webhook.capacity.fit import Ceiling, Fit
from webhook.fields import brief
from webhook.resources import amounts

_WIDTH = 20


def bars(fits: list[Fit]) -> list[str]:
    labels = [_label(fit.ceiling) for fit in fits]
    keys = [brief(fit.ceiling.key or fit.ceiling.resource) for fit in fits]
    label_width, key_width = (max(map(len, texts), default=0) for texts in (labels, keys))
    return [
        f"{label:{label_width}}  {key:{key_width}}  {_bar(fit)}"
        for label, key, fit in zip(labels, keys, fits, strict=True)
    ]


def _label(ceiling: Ceiling) -> str:
    kind = "quota" if ceiling.kind == "ResourceQuota" else ceiling.kind
    whole = f"{kind} {brief(ceiling.name)}" if ceiling.name else kind
    return f"{whole}, {ceiling.part}" if ceiling.part else whole


def bar(in_use: int, needed: int, room: int) -> str:
    """What is in use is drawn first, and leaves a gap for any room that is free."""
    taken = _WIDTH if in_use >= room else min(-(-in_use * _WIDTH // room), _WIDTH - 1)
    taken = taken if in_use or not needed else 0
    filled = min(-(-needed * _WIDTH // room) if room else _WIDTH, _WIDTH - taken)
    colour = "red" if needed > room else "yellow" if in_use + needed > room else "green"
    return f"[{'=' * taken}{click.style('#' * filled, fg=colour)}{'.' * (_WIDTH - taken - filled)}]"


def _bar(fit: Fit) -> str:
    room, note, free = fit.ceiling.most, fit.ceiling.origin, max(fit.ceiling.most - fit.in_use, 0)
    needed, in_use, most = (
        amounts.spell(fit.ceiling.resource, size) for size in (fit.needed, fit.in_use, room)
    )
    figures = f"{needed} of {most}"
    if fit.in_use:
        figures = f"{needed} needed, {amounts.spell(fit.ceiling.resource, free)} free, {in_use} in use"
    verdict = ", too much" if fit.is_too_large else ", too much for now" if fit.needed > free else ""
    return f"{bar(fit.in_use, fit.needed, room)}  {figures}{verdict}{f' ({note})' if note else ''}"
