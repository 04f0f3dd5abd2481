"""`muster check` and `fix --diff` from start to exit, as the input grows. With BASE, beside that commit."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks import objects
from webhook.fields import Object

# For a command that is one process. Its rusage would include the memory of the one that it was forked from.
REPORTING_MEMORY = """
import atexit, sys
from webhook.cli import main
status = open("/proc/self/status")
atexit.register(lambda: print(status.read().split("VmHWM:")[1].split()[0], file=sys.stderr))
main()
"""

_ROOT = Path(__file__).parents[1]
_SAMPLE_SECONDS = 0.05
# A case is run up to three times, but not again once it has taken this many seconds.
_ENOUGH_SECONDS = 10


class _Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.1f} s of CPU), {self.megabytes:.0f} MB"


def _manifest(n: int) -> Object:
    return (objects.pod, objects.job, objects.ray_cluster)[n % 3](n)


@cache
def _yaml(n: int) -> str:
    return yaml.dump(_manifest(n), Dumper=yaml.CSafeDumper)


def _a_file_each(path: Path, count: int) -> None:
    path.mkdir()
    for n in range(count):
        (path / f"{n}.yaml").write_text(_yaml(n % 1000))


def _one_file(path: Path, count: int) -> None:
    path.write_text("---\n".join(_yaml(n % 1000) for n in range(count)))


def _yaml_list(path: Path, count: int) -> None:
    items = ("- " + _yaml(n % 1000).rstrip().replace("\n", "\n  ") + "\n" for n in range(count))
    path.write_text(f"apiVersion: v1\nitems:\n{''.join(items)}kind: List\n")


def _dense_json_list(path: Path, count: int) -> None:
    items = [_manifest(n % 1000) for n in range(count)]
    path.write_text(json.dumps({"apiVersion": "v1", "items": items, "kind": "List"}, separators=(",", ":")))


_CASES: list[tuple[str, str, Callable[[Path, int], None], tuple[int, ...]]] = [
    ("check", "a file each", _a_file_each, (1, 1000, 10_000)),
    ("check", "one file", _one_file, (1000, 10_000)),
    ("check", "a YAML list", _yaml_list, (1000, 10_000)),
    # 2,400 of them are 12 MB.
    ("check", "a dense JSON list", _dense_json_list, (1000, 2400, 10_000)),
    ("fix --diff", "one file", _one_file, (100, 1000)),
]


def _kilobytes(pid: int) -> int:
    """The proportional set sizes of a process and its children, in which a shared page counts once."""
    total = 0
    with suppress(OSError, IndexError):  # It has just ended.
        for each in (pid, *Path(f"/proc/{pid}/task/{pid}/children").read_text().split()):
            total += int(Path(f"/proc/{each}/smaps_rollup").read_text().split("Pss:")[1].split()[0])
    return total


def _muster(code: Path, args: list[str], bytecode: Path) -> _Run:
    # An installed package has its bytecode, without which the start takes four times as long.
    env = os.environ | {"PYTHONPYCACHEPREFIX": str(bytecode), "PYTHONDONTWRITEBYTECODE": ""}
    peak, has_ended = 0, threading.Event()

    def watch(pid: int) -> None:
        nonlocal peak
        while not has_ended.wait(_SAMPLE_SECONDS):
            peak = max(peak, _kilobytes(pid))

    started, cpu_before = time.perf_counter(), sum(os.times()[2:4])
    command = [sys.executable, "-m", "webhook", *args]
    with subprocess.Popen(
        command, cwd=code, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    ) as process:
        threading.Thread(target=watch, args=[process.pid], daemon=True).start()
        errors = process.communicate()[1]
    has_ended.set()
    if errors or process.returncode != (1 if args[0] == "check" else 0):
        raise SystemExit(f"muster {' '.join(args)} ended with {process.returncode}: {errors.decode()}")
    return _Run(time.perf_counter() - started, sum(os.times()[2:4]) - cpu_before, peak * 1024 / 1e6)


def _medians(codes: list[Path], args: list[str], bytecode: Path) -> list[_Run]:
    """In turns, so that a machine that slows down does so for both."""
    rounds: list[list[_Run]] = []
    while len(rounds) < 3 and sum(runs[0].seconds for runs in rounds) < _ENOUGH_SECONDS:
        rounds.append([_muster(code, args, bytecode) for code in codes])
    return [statistics.median_high(runs) for runs in zip(*rounds, strict=True)]


def run() -> None:
    base = os.environ.get("BASE")
    size = statistics.mean(len(_yaml(n)) for n in range(1000)) / 1000
    print(
        f"On {len(os.sched_getaffinity(0))} cores. Manifests average {size:.1f} KB, and each needs a repair."
    )
    print(f"Memory is the peak of all processes' PSS together, sampled every {_SAMPLE_SECONDS} s.")
    print("| Command | Input | Manifests | Now |" + (f" {base} | Ratio of times |" if base else ""))
    with tempfile.TemporaryDirectory() as name:
        folder, codes = Path(name), [_ROOT]
        if base:
            archive = subprocess.check_output(["git", "archive", base, "webhook"], cwd=_ROOT)
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
            codes.append(folder)
        for code in codes:
            _muster(code, ["--version"], folder / "bytecode")
        for command, form, write, counts in _CASES:
            for count in counts:
                with tempfile.TemporaryDirectory() as inputs:
                    write(path := Path(inputs, "input"), count)
                    runs = _medians(codes, [*command.split(), str(path)], folder / "bytecode")
                ratio = f" {runs[0].seconds / runs[1].seconds:.2f} |" if base else ""
                print(f"| {command} | {form} | {count:,} | {' | '.join(map(str, runs))} |{ratio}", flush=True)
