"""A body's JSON. No other thread runs during a call of a decoder, so a large body is decoded in pieces."""

from typing import Any, Final

import msgspec
import orjson

from webhook.pacing import count_work

# A few milliseconds of work.
PIECE: Final = 256 * 1024
# Two dense 3 MiB objects have about 300,000. Each can cost a hundred times its two bytes in memory.
_MOST_COLLECTIONS: Final = 500_000
# No two objects that etcd would store, at 1.5 MiB, have more.
_MOST_ENTRIES: Final = 1_600_000
# orjson's own.
_DEEPEST: Final = 1024
# To split a map or a list is to read through all of it once more.
_DEEPEST_SPLIT: Final = 64
_SPLITTER: Final = msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw])
_TOO_DEEP: Final = f"the body is nested past the limit on depth, {_DEEPEST:,}"


class OverALimit(Exception):
    pass


def decode(body: bytes) -> Any:
    """Raises a ValueError if it is not JSON."""
    try:
        if len(body) <= PIECE:
            return orjson.loads(body)
        if _excess([body]) and (excess := _excess(_outside_strings(body))):
            raise OverALimit(excess)
        return _in_pieces(memoryview(body.lstrip()), depth=0)
    except orjson.JSONDecodeError as error:
        if "depth" in error.msg:
            raise OverALimit(_TOO_DEEP) from None
        raise
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None
    except RecursionError:
        raise OverALimit(_TOO_DEEP) from None


def _in_pieces(text: memoryview, depth: int) -> Any:
    count_work(1 + len(text) // 100)
    if len(text) <= PIECE or text[0] not in b"{[":
        return orjson.loads(text)
    if depth == _DEEPEST_SPLIT:
        raise OverALimit(f"a part of over {PIECE // 1024} KiB is past the limit on its depth, {depth}")
    parts = _SPLITTER.decode(text)
    if isinstance(parts, list):
        return [_in_pieces(memoryview(part), depth + 1) for part in parts]
    return {key: _in_pieces(memoryview(part), depth + 1) for key, part in parts.items()}


def _excess(texts: list[bytes]) -> str:
    if sum(text.count(b"{") + text.count(b"[") for text in texts) > _MOST_COLLECTIONS:
        return f"the body is over the limit of {_MOST_COLLECTIONS:,} maps and lists"
    if sum(text.count(b",") for text in texts) > _MOST_ENTRIES:
        return f"the body is over the limit of {_MOST_ENTRIES:,} entries"
    return ""


def _outside_strings(body: bytes) -> list[bytes]:
    # After this, each quote opens a string or closes one.
    unescaped = body.replace(b"\\\\", b"__").replace(b'\\"', b"__")
    found, quotes = [], 0
    for start in range(0, len(unescaped), PIECE):
        parts = unescaped[start : start + PIECE].split(b'"')
        count_work(len(parts))
        found.append(b"".join(parts[quotes % 2 :: 2]))
        quotes += len(parts) - 1
    return found
