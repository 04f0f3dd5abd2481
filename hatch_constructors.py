"""Spells out the `__init__` of each dataclass, for mypyc. The one that `dataclass` makes is interpreted.

That spares nearly a tenth of the instructions that a Pod takes at /mutate.
It goes on the blank line after the fields, so that a traceback's line numbers stay those of the source.
"""

import ast

_DECORATOR = "@dataclass(slots=True)"


def with_constructors(source: str) -> str:
    lines = [*source.splitlines(), ""]
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef) and lines[node.lineno - 2] == _DECORATOR:
            fields = [each for each in node.body if isinstance(each, ast.AnnAssign)]
            lines[node.lineno - 2] = "@dataclass(slots=True, init=False)"
            lines[fields[-1].end_lineno or 0] += _constructor(node, fields)
    return "\n".join(lines)


def _constructor(node: ast.ClassDef, fields: list[ast.AnnAssign]) -> str:
    parameters, statements = ["self"], []
    for field in fields:
        name, annotation, options = ast.unparse(field.target), ast.unparse(field.annotation), _options(field)
        made = f"({options['default_factory']})()" if "default_factory" in options else ""
        if options.get("init") == "False":
            value = made or options.get("default", "")
        elif made:
            parameters.append(f"{name}: {annotation} | None = None")
            value = f"{made} if {name} is None else {name}"
        else:
            default = f" = {options['default']}" if "default" in options else ""
            parameters.append(f"{name}: {annotation}{default}")
            value = name
        if value:
            statements.append(f"self.{name} = {value}")
    if any(isinstance(each, ast.FunctionDef) and each.name == "__post_init__" for each in node.body):
        statements.append("self.__post_init__()")
    return f"    def __init__({', '.join(parameters)}) -> None: {'; '.join(statements)}"


def _options(field: ast.AnnAssign) -> dict[str | None, str]:
    """The arguments of `dataclasses.field`, as source text."""
    if isinstance(field.value, ast.Call) and ast.unparse(field.value.func) == "field":
        return {each.arg: ast.unparse(each.value) for each in field.value.keywords}
    return {"default": ast.unparse(field.value)} if field.value else {}
