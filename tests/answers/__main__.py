"""Prints every answer, to compare two commits with diff. With --record, makes them the expected ones."""

import json
import sys

from tests.answers.answering import OWN, PUBLISHED, RECORD, answers_for, digest_of_answers, key_of
from tests.support.paths import SHARED

published = [path for pattern in PUBLISHED for path in sorted(SHARED.glob(pattern))]
if not published:
    print("There is no ../shared, so the published manifests are left out.", file=sys.stderr)
if sys.argv[1:] == ["--record"]:
    lines = {f"{key_of(path)} {digest_of_answers(path)}\n" for path in OWN + published}
    if not published:
        lines |= {line for line in RECORD.read_text().splitlines(keepends=True) if "/" not in line}
    RECORD.write_text("".join(sorted(lines)))
else:
    for path in OWN + published:
        for answer in answers_for(path):
            print(f"{path.parent.name}/{path.name}", json.dumps(answer, sort_keys=True))
