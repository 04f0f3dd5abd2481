"""Output: colour only on a terminal, and errors that end a command."""

import os
from typing import IO, Any

import click

EXIT_FINDINGS = 1
EXIT_UNREADABLE = 2


class Failure(click.ClickException):
    exit_code = EXIT_UNREADABLE

    def show(self, file: IO[Any] | None = None) -> None:
        say(self.message, err=True)


def say(text: str = "", err: bool = False) -> None:
    """click drops the colours itself where the stream is no terminal."""
    # A file's name may hold bytes that are not UTF-8.
    text = text.encode(errors="backslashreplace").decode()
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def table(rows: list[list[str]], right: range = range(0)) -> list[str]:
    """Aligned lines with the first row in bold. The columns in `right` are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join(
            cell.rjust(width) if column in right else cell.ljust(width)
            for column, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
    return [click.style(lines[0], bold=True), *lines[1:]]
