"""What a launcher has been told, and the flags that tell it."""

from collections.abc import Mapping
from typing import NamedTuple

from webhook.kinds.launchers.commands import MORE_FLAGS, UNKNOWN

# How the flags start that take no value, in vLLM and in SGLang.
SERVERS_SWITCHES = ("--enable-", "--disable-", "--no-", "--trust-remote-code", "--enforce-eager")


class Told(NamedTuple):
    number: int
    # As the author would look for it, such as "--nnodes 4".
    by: str


class Launch(NamedTuple):
    program: str
    # It may run several processes in this container, which then need much shared memory.
    is_parallel: bool
    # The GPUs that it will use in this container, and over all pods.
    gpus: Told | None = None
    all_gpus: Told | None = None
    # How many pods it waits for.
    nodes: Told | None = None
    # How many slots of the operator's hostfile it needs.
    slots: Told | None = None
    # It may find machines that it has not been told the number of.
    reaches_out: bool = False
    # A build of it for CUDA does not start without a GPU in this container.
    needs_a_gpu: bool = False


class Flags:
    """A launcher's own flags, by names in which `_` is `-`. Of one that is repeated, the last counts."""

    def __init__(
        self, words: list[str], switches: tuple[str, ...] = (), ends_at_script: bool = False
    ) -> None:
        """`switches` take no value. With `ends_at_script`, what follows a bare word is not the launcher's."""
        self._values: dict[str, str] = {}
        # False if a variable may hold more of them.
        self.are_all_known = True
        awaited, bare = "", 0
        for word in words:
            self.are_all_known &= word != MORE_FLAGS
            if word.startswith("-") and not word[1:].isdigit():
                name, equals, value = word.partition("=")
                name = name.replace("_", "-")
                self._values[name] = value
                awaited = "" if equals or name.startswith(switches) else name
            elif ends_at_script and (not awaited or word.endswith(".py")) and word != MORE_FLAGS:
                self.are_all_known &= word != UNKNOWN
                break
            elif awaited:
                self._values[awaited], awaited = word, ""
            else:
                # After the model's name, a variable can only be flags.
                self.are_all_known &= word != UNKNOWN or not (self._values or bare)
                bare += word != "serve"

    def find(self, *names: str) -> tuple[str, str] | None:
        """A flag and its value. argparse also takes the start of a name, which here is marked with `*`."""
        for name in names:
            shortest, _, rest = name.partition("*")
            for written, value in self._values.items():
                if written.startswith(shortest) and (shortest + rest).startswith(written):
                    return written, value
        return None

    def has(self, *names: str) -> bool:
        return self.find(*names) is not None

    def text(self, *names: str) -> str:
        return (self.find(*names) or ("", ""))[1]

    def option(self, flag: str, variable: str, environment: Mapping[str, str]) -> tuple[str, str]:
        """The value of a flag, else of the variable that stands for it, and how it was given."""
        if found := self.find(flag):
            return found[1], " ".join(found)
        value = environment.get(variable, "")
        return value, f"{variable}={value}"

    def count(self, *names: str, default: int | None = None) -> Told | None:
        """None if it cannot be known."""
        found = self.find(*names)
        if not self.are_all_known or found is None:
            return Told(default, "") if default is not None and self.are_all_known else None
        return told(found[1], f"{found[0]} {found[1]}")


def told(text: str, by: str) -> Told | None:
    return Told(int(text), by) if text.isascii() and text.isdigit() and len(text) <= 9 and int(text) else None


def product(*factors: Told | None) -> Told | None:
    count, flags = 1, []
    for factor in factors:
        if factor is None:
            return None
        count *= factor.number
        flags += [factor.by] if factor.number > 1 else []
    return Told(count, " times ".join(flags))


def in_common(launches: list[Launch]) -> Launch | None:
    """What holds whichever of them is run. None unless they are of one program."""
    if len({each.program for each in launches}) > 1:
        return None

    def least(figures: list[Told | None]) -> Told | None:
        return None if None in figures else min(filter(None, figures))

    return Launch(
        launches[0].program,
        all(each.is_parallel for each in launches),
        least([each.gpus for each in launches]),
        least([each.all_gpus for each in launches]),
        least([each.nodes for each in launches]),
        least([each.slots for each in launches]),
        any(each.reaches_out for each in launches),
        all(each.needs_a_gpu for each in launches),
    )


def on_each(total: Told | None, nodes: Told | None) -> Told | None:
    if total is None or nodes is None:
        return None
    return Told(total.number // nodes.number, total.by + (f" over {nodes.by}" if nodes.number > 1 else ""))
