"""What a gang needs against what there is, as bars for `muster explain`."""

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


def _bar(fit: Fit) -> str:
    needed, room, resource, note = fit.needed, fit.ceiling.most, fit.ceiling.resource, fit.ceiling.origin
    filled = _WIDTH if needed >= room else -(-needed * _WIDTH // room)
    bar = click.style("#" * filled, fg="red" if fit.is_too_large else "green") + "." * (_WIDTH - filled)
    figures = f"{amounts.spell(resource, needed)} of {amounts.spell(resource, room)}"
    return f"[{bar}]  {figures}{', too much' if fit.is_too_large else ''}{f' ({note})' if note else ''}"
