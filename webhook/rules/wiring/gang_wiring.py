"""What is written in each mode."""

from webhook.config import Mode
from webhook.faults.findings import WARN_MODE, Finding, Severity
from webhook.faults.rules import Rule
from webhook.kinds.workload import Workload
from webhook.rules.wiring.creating import create, disown
from webhook.rules.wiring.updating import update
from webhook.rules.wiring.writer import RULE, Writer
from webhook.view.quotas import QUOTAS


def wire(writer: Writer, mode: Mode, stored: Workload | None, nonce: str, offline: bool) -> list[Finding]:
    """Writes what the workload's [gang scheduler](schedulers.md) reads. It corrects no mistake, so it gives
    no warning when it succeeds, and `muster fix` leaves it to the webhook. Where a strict gang is left
    unprotected, it warns once and says why.

    ```diff
     apiVersion: batch/v1
     kind: Job
     metadata:
       annotations:
         muster.dev/gang: "true"
    +    kai.scheduler/batch-min-member: "4"
     spec:
       parallelism: 4
       template: {spec: {schedulerName: kai-scheduler}}
    ```
    """
    found = []
    if stored:
        # Whatever the mode is now, taking wiring off stored templates would restart or break them.
        found = update(writer, stored)
    elif mode is Mode.ENFORCE or (mode is Mode.WARN and offline):
        found = create(writer, nonce, offline)
    else:
        disown(writer)
        if mode is Mode.WARN:
            checkpoint = writer.editor.checkpoint()
            found = [each.as_warning(WARN_MODE) for each in create(writer, nonce)[:1]]
            writer.editor.roll_back(checkpoint)
    return [] if mode is Mode.OFF else [each for each in found if each.severity is Severity.WARN]


GANG_WIRING = Rule(id=RULE, run=wire, reads=(QUOTAS,))
