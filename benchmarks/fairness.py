"""Ordinary reviews, while three clients send the costliest objects as fast as they are answered."""

import json
import statistics
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple

from benchmarks import objects
from benchmarks.costly import COSTLY
from benchmarks.measuring import megabytes, musters_with_a_view, post
from webhook.sandbox.webhook import LocalWebhook

_NODES, _CLIENTS, _SECONDS = 5000, 3, 8
# The chart's. An API server admits the object unchecked if it has no answer by then.
_TIMEOUT = 5
_PAUSE = 0.02
_FAILS_OPEN = "failed open"


class _Answer(NamedTuple):
    outcome: str
    seconds: float


def run() -> None:
    nodes = ({"apiVersion": "v1", "kind": "Node"} | objects.node(n) for n in range(_NODES))
    bodies = {name: objects.review(build()) for name, build in COSTLY.items()}
    # Validation has more checks, and an UPDATE has two objects.
    updates = [objects.review(build(), build()) for build in COSTLY.values()]
    with musters_with_a_view(nodes) as servers:
        for build, server in servers.items():
            print(f"| {build} | Their answers | Their slowest | Ordinary: median, slowest | Failed open |")
            for name, body in bodies.items():
                print(
                    f"| {name}, {len(body) / 1024:,.0f} KiB | {_contest(server, [body], _SECONDS)} |",
                    flush=True,
                )
            mixed = _contest(server, [*updates, *bodies.values()], 3 * _SECONDS)
            print(f"| all in turn, also as UPDATEs | {mixed} |")
            print(f"At most {megabytes(server, 'VmHWM'):.0f} MB")


def _contest(server: LocalWebhook, bodies: list[bytes], seconds: float) -> str:
    until = time.monotonic() + seconds
    with ThreadPoolExecutor(_CLIENTS) as pool:
        clients = [
            pool.submit(_send, server, bodies[n::_CLIENTS] or bodies, until, 0) for n in range(_CLIENTS)
        ]
        ordinary = _send(server, [objects.review(objects.ray_cluster(1))], until, _PAUSE)
    costly = [answer for client in clients for answer in client.result()]
    if any(answer.outcome not in ("checked", _FAILS_OPEN) for answer in ordinary):
        raise SystemExit("an ordinary object was not checked")
    outcomes = Counter(answer.outcome for answer in costly)
    times = [answer.seconds * 1000 for answer in ordinary]
    cells = [
        ", ".join(f"{count} {outcome}" for outcome, count in sorted(outcomes.items())),
        f"{max(answer.seconds for answer in costly):.2f} s",
        f"{statistics.median(times):.0f}, {max(times):.0f} ms",
        str(sum(answer.outcome == _FAILS_OPEN for answer in costly + ordinary)),
    ]
    return " | ".join(cells)


def _send(server: LocalWebhook, bodies: list[bytes], until: float, pause: float) -> list[_Answer]:
    """Each goes to both webhooks."""
    answers: list[_Answer] = []
    with closing(server.connection()) as connection:
        connection.connect()
        while time.monotonic() < until:
            body, path = bodies[len(answers) // 2 % len(bodies)], ("mutate", "validate")[len(answers) % 2]
            started = time.monotonic()
            status, answer = post(connection, body, f"/{path}?timeout={_TIMEOUT}s")
            seconds = time.monotonic() - started
            is_answered = status == 200 and seconds < _TIMEOUT
            answers.append(_Answer(_outcome(answer) if is_answered else _FAILS_OPEN, seconds))
            time.sleep(pause)
    return answers


def _outcome(answer: bytes) -> str:
    response = json.loads(answer)["response"]
    if "error" in response.get("auditAnnotations", {}):
        return _FAILS_OPEN
    if "[too-large]" in response.get("status", {}).get("message", ""):
        return "refused"
    return "unfinished" if b"[unfinished]" in answer else "checked"
