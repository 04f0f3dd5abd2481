"""CEL as house rules have it, and the mistakes that show before any workload does."""

import math
import operator
import re
from difflib import get_close_matches
from functools import cache
from typing import Any

from webhook.fields import Object, printable
from webhook.house.sizes import FIGURES
from webhook.resources import quantity

TOTALS = [f"job.{end}.{field}" for end in ("min", "max") for field in FIGURES]
_NUMBERS = ["job.timeLimit", *TOTALS]
_TEXTS = ["job.kind", "job.name", "job.queue", "job.priorityClass"]
_TEXT_MAPS = ["job.labels", "job.annotations"]
_NUMBER_MAPS = ["job.min.resources", "job.max.resources"]
_OBJECTS = ["namespaceObject", "object"]
VARIABLES = [*_TEXTS, *_TEXT_MAPS, *_NUMBERS, *_NUMBER_MAPS, "job.roles", "job.incomplete", *_OBJECTS]
_OF_A_ROLE = ["name", *FIGURES, "spec"]

_FIRST_ERROR = re.compile(r"<input>:(\d+):(\d+): (.*)")
_UNDECLARED = re.compile(r"undeclared reference to '([^']*)'.*")
_NO_CODE = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|//.*""")
_BINDING = re.compile(r"(job\.roles)?\s*\.\s*(?:all|exists|exists_one|filter|map)\s*\(\s*(\w+)\s*,")
_WRONG_FOR_ANY_JOB = re.compile(r"No matching overloads.*|invalid regular expression.*|.* is not a quantity")


class Mistake(ValueError):
    pass


class Undecided(Exception):
    """The expression has no value for these variables. Its text may quote them."""


def compiled(text: str) -> Any:
    """Raises Mistake."""
    try:
        program = environment().compile(text)
    except (RuntimeError, TypeError) as error:
        raise Mistake(_in_words(str(error))) from None
    _check_roles(text)
    if (result := program.return_type().name().lower()) != "bool":
        found = "a value that may be anything" if result == "dyn" else f"a {result}"
        raise Mistake(f"gives {found}, and not true or false; compare it, as with == true or > 0")
    # Figures have no fixed type, so that 16 and 16.0 both do. What would fail on any job fails on these.
    for size in (0.0, 1e9):
        try:
            holds(program, environment().Activation(_sample(size)))
        except Undecided as error:
            if wrong := _WRONG_FOR_ANY_JOB.search(str(error)):
                raise Mistake(f"cannot be worked out: {printable(wrong[0])}") from None
    return program


def holds(program: Any, activation: Any) -> bool:
    try:
        result = program.eval(activation).plain_value()
    except RuntimeError as error:
        raise Undecided(str(error)) from None
    if type(result) is not bool:
        raise Undecided(str(result))
    return result


def variables_in(program: Any) -> frozenset[str]:
    """The checked expression has each under its full name, however the text is laid out."""
    checked = program.serialize()
    return frozenset(name for name in VARIABLES if name.encode() in checked)


def _in_words(error: str) -> str:
    found = _FIRST_ERROR.search(error)
    if not found:
        return printable(error)
    problem = found[3]
    if undeclared := _UNDECLARED.fullmatch(problem):
        near = get_close_matches(undeclared[1], VARIABLES, n=1)
        problem = f"there is no variable or function {undeclared[1]}" + (
            f"; did you mean {near[0]}?" if near else ""
        )
    return f"line {found[1]}, column {found[2]}: {printable(problem)}"


def _check_roles(text: str) -> None:
    """CEL knows only that a role is a map."""
    code = _NO_CODE.sub(lambda found: " " * len(found[0]), text)
    bindings = _BINDING.findall(code)
    names = {name for over_roles, name in bindings if over_roles} - {
        name for over, name in bindings if not over
    }
    for found in re.finditer(r"(?<![\w.])(\w+)\.\??(\w+)\b(?!\s*\()", code):
        if found[1] in names and found[2] not in _OF_A_ROLE:
            lines = code[: found.start(2)].split("\n")
            known = ", ".join(_OF_A_ROLE)
            raise Mistake(
                f"line {len(lines)}, column {len(lines[-1])}: a role has no {found[2]}, only {known}"
            )


def _sample(size: float) -> Object:
    containers = [{"name": "main", "image": "train"}]
    role = {"name": "pod", "spec": {"containers": containers, "initContainers": []}} | dict.fromkeys(
        FIGURES, size
    )
    return {
        **dict.fromkeys(_TEXTS, "Job" if size else ""),
        **dict.fromkeys(_NUMBERS, size),
        **{name: {} for name in (*_TEXT_MAPS, *_NUMBER_MAPS, *_OBJECTS)},
        "job.roles": [role],
        "job.incomplete": [],
    }


def _quantity(text: str) -> float:
    if (size := quantity.nanos(text)) is None:
        raise ValueError(f"{text} is not a quantity")
    return size / quantity.ONE


@cache
def environment() -> Any:
    # It takes a fifth of a second and 15 MB, which a site with no rules of its own is spared.
    from cel_expr_python import cel
    from cel_expr_python.ext import ext_bindings, ext_lists, ext_math, ext_optional, ext_strings

    text, whole, real, anything = cel.Type.STRING, cel.Type.INT, cel.Type.DOUBLE, cel.Type.DYN
    variables = {
        **dict.fromkeys(_TEXTS, text),
        **dict.fromkeys(_TEXT_MAPS, cel.Type.Map(text, text)),
        **dict.fromkeys(_NUMBER_MAPS, cel.Type.Map(text, anything)),
        **dict.fromkeys([*_NUMBERS, *_OBJECTS], anything),
        "job.roles": cel.Type.List(anything),
        "job.incomplete": cel.Type.List(text),
    }

    def declare(name: str, run: Any, *signatures: list[Any]) -> Any:
        overloads = [
            cel.Overload(f"{name}{n}", return_type=anything, parameters=takes, impl=run)
            for n, takes in enumerate(signatures)
        ]
        return cel.FunctionDecl(name, overloads)

    # Every figure is a double, which neither overflows nor drops a remainder. CEL would not mix it with 12.
    mixed = [whole, real], [real, whole]
    arithmetic = {"_+_": operator.add, "_-_": operator.sub, "_*_": operator.mul, "_/_": operator.truediv}
    functions = [
        *(declare(name, run, *mixed) for name, run in arithmetic.items()),
        declare("_%_", math.fmod, *mixed, [real, real]),
        declare("quantity", _quantity, [text]),
    ]
    extensions = [
        cel.CelExtension("muster", functions),
        ext_bindings.ExtBindings(),
        ext_lists.ExtLists(),
        ext_math.ExtMath(),
        ext_optional.ExtOptional(),
        ext_strings.ExtStrings(),
    ]
    return cel.NewEnv(variables=variables, extensions=extensions)
