"""A CronJob and its like are what the author wrote, so each tells of one of the jobs that it has made."""

from webhook.fields import brief
from webhook.watch.standing import Phase, Standing
from webhook.watch.store import Id


def with_their_makers(standings: dict[Id, Standing]) -> dict[Id, Standing]:
    found = dict(standings)
    for (namespace, _), job in standings.items():
        if job.maker is None or job.phase is Phase.QUIET:
            continue
        key = namespace, job.maker.uid
        if key not in found or _weight(job) > _weight(found[key]):
            own = standings[key].broken if key in standings else ()
            found[key] = _with_its_name(job)._replace(about=job.maker, broken=own)
    return found


def _weight(job: Standing) -> tuple[bool, float]:
    """The one that has waited longest, else the last to start."""
    return (True, -job.since) if job.held else (False, job.since)


def _with_its_name(job: Standing) -> Standing:
    if job.held is None:
        return job
    note = f"{job.held.notice.note} (of {brief(job.about.kind)} {brief(job.about.name)})"
    return job._replace(held=job.held._replace(notice=job.held.notice._replace(note=note)))
