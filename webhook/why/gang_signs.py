"""What shows that the pods of a Job or JobSet wait for each other, though it does not say so."""

from webhook.capacity.subject import Subject
from webhook.fields import as_text, maps_in
from webhook.gang.sizing import Role
from webhook.kinds.reader import whole_number
from webhook.resources import names
from webhook.resources.quantity import ONE
from webhook.rules.implied_gang import implied_gangs

# They name the pod at which the others meet: PyTorch's, JAX's and TensorFlow's.
_MEETING_PLACES = ("MASTER_ADDR", "JAX_COORDINATOR_ADDRESS", "TF_CONFIG")
_ITSELF = ("localhost", "127.0.0.1")


def pods_waited_for(subject: Subject) -> int:
    def work() -> int:
        sizes = [sum(role.members for role in roles) for roles in implied_gangs(subject).values()]
        in_all = sum(role.pod_set.count for role in subject.pods)
        sizes = sizes or [_by_its_variables(role, in_all) for role in subject.pods]
        return max([1, *sizes])

    return subject.once("pods waited for", work)


def _by_its_variables(role: Role, in_all: int) -> int:
    containers = maps_in(role.pod_set.spec.get("containers"))
    values = {each.get("name"): each.get("value") for one in containers for each in maps_in(one.get("env"))}
    size = whole_number(values.get("WORLD_SIZE"))
    if size is None:
        addresses = [as_text(values.get(name)) for name in _MEETING_PLACES]
        meets = any(each and not each.startswith(("$(", *_ITSELF)) for each in addresses)
        return role.pod_set.count if meets else 1
    # PyTorch counts processes in it, one for each device. Kubeflow's manifests count pods.
    devices = sum(each for name, each in role.requests.items() if names.is_accelerator(name)) // ONE
    return in_all if size == in_all != devices else size // max(devices, 1)
