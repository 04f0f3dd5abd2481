"""Phrases that only some readers may be told.

An answer is worked out once for all who ask, and is then put in words for one reader. Until then such a
phrase carries both of its forms, between control characters. Text from the cluster has those spelled out.
"""

import re
from collections.abc import Collection

from webhook.faults.causes import Cause

_INNERMOST = re.compile("\x02([^\x02\x03\x1f]*)\x1f([^\x02\x03\x1f]*)\x1f([^\x02\x03\x1f]*)\x03")


def private(namespaces: Collection[str], whole: str, for_others: str) -> str:
    """`whole` tells of the work of these namespaces."""
    only = next(iter(namespaces)) if len(namespaces) == 1 else ""
    return f"\x02{only}\x1f{whole}\x1f{for_others}\x03"


def told_to(reader: str | None, cause: Cause) -> Cause:
    details = tuple(filter(None, (in_words(each, reader) for each in cause.details)))
    return cause._replace(message=in_words(cause.message, reader), details=details)


def in_words(text: str, reader: str | None = None) -> str:
    """`reader` is a namespace, or None for someone who has read all the evidence with their own rights."""
    count = 1
    while count:
        text, count = _INNERMOST.subn(
            lambda match: match[2] if reader in (None, match[1]) else match[3], text
        )
    return text
