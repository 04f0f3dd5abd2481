"""What shows that the pods of a Job or JobSet wait for each other, though it does not say so."""

from webhook.capacity.subject import Subject
from webhook.fields import maps_in
from webhook.gang.sizing import Role
from webhook.kinds.reader import whole_number
from webhook.resources import names
from webhook.resources.quantity import ONE
from webhook.rules.implied_gang import implied_gangs


def pods_waited_for(subject: Subject) -> int:
    def work() -> int:
        sizes = [sum(role.members for role in roles) for roles in implied_gangs(subject).values()]
        in_all = sum(role.pod_set.count for role in subject.pods)
        return max([1, *sizes, *(_by_its_world_size(role, in_all) for role in subject.pods)])

    return subject.once("pods waited for", work)


def _by_its_world_size(role: Role, in_all: int) -> int:
    """PyTorch counts processes in it, one for each device. Kubeflow's manifests count pods."""
    containers = maps_in(role.pod_set.spec.get("containers"))
    variables = [each for container in containers for each in maps_in(container.get("env"))]
    stated = [whole_number(each.get("value")) or 0 for each in variables if each.get("name") == "WORLD_SIZE"]
    devices = sum(size for name, size in role.requests.items() if names.is_accelerator(name)) // ONE
    size = max(stated, default=0)
    return in_all if size == in_all != devices else size // max(devices, 1)
