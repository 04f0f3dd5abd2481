"""An init container that never ends, so that the pod's other containers never start."""

from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import Stops, check
from webhook.fields import brief
from webhook.gang.containers import containers_of
from webhook.gang.sizing import Role
from webhook.rules.proof import for_each_pod
from webhook.rules.startup.endless_programs import endless_program

_ONLY_FOR_SIDECARS = ("readinessProbe", "livenessProbe", "startupProbe", "lifecycle")
_CURE = "add restartPolicy: Always to make it a sidecar"


def _has_init_containers(subject: Subject) -> bool:
    return any("initContainers" in role.pod_set.spec for role in subject.pods)


@check("endless-init", Gate.STARTUP, stops=Stops.PERHAPS, warns_by_default=True, when=_has_init_containers)
def endless_init(subject: Subject) -> Iterator[Fault]:
    """Warns of an init container that is no sidecar and never ends, since the pod's other containers wait for
    it. That is one that runs a well-known server, by its command or its image, or `sleep infinity`,
    `tail -f` or `while true`. A script that puts anything in the background, or that may succeed before it
    gets there, is passed over. It also warns of a probe or `lifecycle`, which the API server takes only on a
    sidecar.

    ```diff
     apiVersion: v1
     kind: Pod
     spec:
       initContainers:
         - name: model
           command: [vllm, serve, /models/tiny]
    +      restartPolicy: Always
       containers: [{name: main}]
    ```
    """
    yield from for_each_pod(subject, _faults)


def _faults(role: Role) -> Iterator[Fault]:
    for container in containers_of(role.pod_set):
        fields = container.fields
        if container.within[1] != "initContainers" or fields.get("restartPolicy"):
            continue
        if program := endless_program(fields):
            problem = f"runs {brief(program)}, which never ends, so the pod's containers never start"
        elif fields.get("image") and (key := next(filter(fields.get, _ONLY_FOR_SIDECARS), "")):
            problem = f"has a {key}, for which the API server refuses the pod"
        else:
            continue
        path = role.pod_set.nearest_path(*container.within)
        yield Fault(Outlook.UNLESS, path, f"init {container} {problem}; {_CURE}", (str(container),))
