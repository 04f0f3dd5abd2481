"""200,000 mixed reviews, no two alike."""

import time
from collections import Counter
from contextlib import closing

from benchmarks import objects
from benchmarks.measuring import megabytes, musters_with_a_view, post

_REVIEWS, _MOST_SECONDS = 200_000, 1200


def _body(n: int) -> bytes:
    obj = (objects.pod, objects.job, objects.ray_cluster)[n % 3](n)
    body = objects.review(obj, obj if n % 5 == 0 else None)
    if n % 7 == 0:
        return body.replace(b'"8Gi"', b'"%dm"' % n)
    if n % 11 == 0:
        return body.replace(b'"containers":[', b'"containers":[null,"x",')
    return body[: len(body) // 2] if n % 101 == 0 else body.replace(b'"8Gi"', b'"%dKi"' % (2**23 + n))


def run() -> None:
    statuses, deadline = Counter[object](), time.monotonic() + _MOST_SECONDS
    with musters_with_a_view() as servers, closing(servers["compiled"].connection()) as connection:
        for n in range(1, _REVIEWS + 1):
            status, answer = post(connection, _body(n), "/validate" if n % 4 == 0 else "/mutate")
            statuses["internal error" if b"muster failed" in answer else status] += 1
            if n % 20_000 == 0:
                print(f"After {n:,}: {megabytes(servers['compiled']):.1f} MB", flush=True)
            if time.monotonic() > deadline:
                break
    print(dict(statuses))
    if statuses.keys() - {200, 400}:
        raise SystemExit("some reviews failed")
