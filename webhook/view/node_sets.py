"""Sets of nodes by a number that each has. A set is an integer with one bit per node."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping

from webhook.fields import as_text
from webhook.pacing import count_work


class Ladder:
    def __init__(self, by_number: Mapping[int, int]) -> None:
        self._numbers = sorted(by_number)
        # For each number, the nodes that have at least that. After the last come none.
        self._at_least = [0]
        for number in reversed(self._numbers):
            self._at_least.append(self._at_least[-1] | by_number[number])
        self._at_least.reverse()

    def at_least(self, number: int) -> int:
        return self._at_least[bisect_left(self._numbers, number)]

    def below(self, number: int) -> int:
        return self._at_least[0] & ~self.at_least(number)

    def most(self, nodes: int) -> int:
        """0 if none of them has a number."""
        reached = bisect_left(self._at_least, True, key=lambda having: not having & nodes)
        return self._numbers[reached - 1] if reached else 0

    def least(self, nodes: int) -> int:
        """There must be some, and each must have a number."""
        reached = bisect_left(self._at_least, True, key=lambda having: having & nodes != nodes)
        return self._numbers[reached - 1]


def summands(numbers: list[int]) -> dict[int, int]:
    """Sets of nodes, each with what it adds to a member's number. There is at most one to a binary digit."""
    width, found = max(numbers, default=0).bit_length(), dict[int, int]()
    digits = "".join([f"{number:0{width}b}" for number in reversed(numbers)])
    for place in range(width):
        count_work(len(numbers) // 100)
        if nodes := int(digits[place::width], 2):
            found[nodes] = found.get(nodes, 0) + (1 << width - 1 - place)
    return found


def ladder_of_texts(by_value: Mapping[str, int]) -> Ladder:
    """Of the values that are whole numbers."""
    found: dict[int, int] = defaultdict(int)
    for value, nodes in by_value.items():
        if (number := whole_number_in(value)) is not None:
            found[number] |= nodes
    return Ladder(found)


def whole_number_in(text: object) -> int | None:
    try:
        return int(as_text(text))
    except ValueError:
        return None
