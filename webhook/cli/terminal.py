"""Output: colour only on a terminal, and errors that end a command."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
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
    with _writing():
        click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") else None)


def progress(text: str) -> None:
    """One line on a terminal, which the next takes the place of. Elsewhere nothing."""
    if sys.stderr.isatty():
        # The cursor goes back to the start, so that no other output is joined to the line.
        click.echo(f"\x1b[K{text}\r", err=True, nl=False, color=True)


def write(data: bytes) -> None:
    """To standard output, as they are."""
    with _writing():
        click.echo(data, nl=False)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # The reader has had enough, and click ends quietly.
    except OSError as error:
        # Python would try again on its way out, and complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise Failure(f"cannot write the output: {error.strerror}") from None


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def table(rows: list[list[str]], right: range = range(0)) -> list[str]:
    """Aligned lines with the first row in bold. The columns in `right` are aligned to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    formats = [f"{'>' if column in right else '<'}{width}" for column, width in enumerate(widths)]
    lines = ["  ".join(map(format, row, formats)).rstrip() for row in rows]
    return [click.style(lines[0], bold=True), *lines[1:]]
