"""The real cards of a node whose GPUs HAMi or Volcano shares out."""

import orjson

from webhook.fields import Object, as_int, as_text, maps_in
from webhook.resources.shared_gpus import SHARINGS
from webhook.view.node_sets import whole_number_in


def cards_in(annotations: Object) -> tuple[str, tuple[int, ...]] | None:
    """Who shares them out, and the MiB of each. None if they are not described, or are cut up with MIG."""
    for sharing in SHARINGS:
        text = as_text(annotations.get(sharing.register))
        sizes = _sizes(text) if text and '"mig"' not in text and ",mig" not in text else []
        if sizes and None not in sizes:
            return sharing.name, tuple(sorted(size or 0 for size in sizes))
    return None


def _sizes(text: str) -> list[int | None]:
    if not text.startswith("["):
        # The older form: cards end in a colon, and the third of their fields is the memory.
        return [whole_number_in("".join(card.split(",")[2:3])) for card in text.split(":") if card]
    try:
        return [as_int(card.get("devmem")) for card in maps_in(orjson.loads(text))]
    except orjson.JSONDecodeError:
        return []
