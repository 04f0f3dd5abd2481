"""A cached property in which a review may be paused.

Before Python 3.12, that of `functools` holds one lock for all instances while it works out a value.
A review that waited for its turn in there would hold up every other.
"""

import functools
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            value = instance.__dict__[self.attrname] = self.func(instance)
            return value
