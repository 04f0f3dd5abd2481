"""The times and conditions that Kubernetes writes on an object."""

from datetime import UTC, datetime

from webhook.fields import Object, as_map, as_text, get, maps_in


def seconds_at(time: str) -> float:
    """Since the epoch, which also stands for a time that is not known."""
    try:
        moment = datetime.fromisoformat(time)
    except ValueError:
        return 0
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def created_at(obj: Object) -> str:
    return as_text(get(obj, ("metadata", "creationTimestamp")))


def time_of(event: Object) -> str:
    """When it last happened, to the second. All such times are in UTC, so they sort as text."""
    times = (get(event, ("series", "lastObservedTime")), event.get("lastTimestamp"), event.get("eventTime"))
    return max(map(as_text, (*times, created_at(event))))[:19]


def condition(obj: Object, name: str) -> Object:
    conditions = maps_in(as_map(obj.get("status")).get("conditions"))
    return next((each for each in reversed(conditions) if each.get("type") == name), {})


def holds(obj: Object, name: str) -> bool:
    return condition(obj, name).get("status") == "True"
