"""An init container that never ends, so that the pod's other containers never start."""

import re
from collections.abc import Iterator

from webhook.capacity.subject import Subject
from webhook.faults.fault import Fault, Gate, Outlook
from webhook.faults.rules import check
from webhook.fields import Object, as_list, as_text, brief
from webhook.gang.containers import containers_of
from webhook.gang.sizing import Role
from webhook.kinds.launchers.script import statements_in
from webhook.pacing import count_work
from webhook.rules.proof import for_each_pod

_ENDLESS = re.compile(
    r"""(?:(?:exec|env|nohup|\w+=\S*+)\ +)*+(?:\S*/)?
    (?:python[\d.]*\ +(?:-u\ +)?-m\ +)?
    (vllm\ serve | vllm\.entrypoints\.(?:openai\.)?api_server | sglang\.launch_server | sglang\ serve
    | dynamo\.(?:vllm|sglang|trtllm|frontend) | trtllm-serve | tritonserver | text-generation-launcher
    | text-embeddings-router | ollama\ serve | llama-server | tensorflow_model_server
    | mlflow\ (?:server|ui) | tensorboard(?=\ +--logdir) | jupyter[ -](?:lab|notebook)(?=\ +-|$)
    | uvicorn | gunicorn | http\.server | redis-server | memcached | nats-server | minio\ server
    | cloud[-_]sql[-_]proxy | dcgm-exporter | ray\ start(?=.*\ --block) | sshd(?=.*\ -D)
    | nginx(?=.*daemon\ off) | sleep\ inf(?:inity)? | tail\ -[fF]\ /dev/null)(?!\S)""",
    re.VERBOSE,
)
# Images whose own command is a server.
_SERVERS = re.compile(
    r"(?:.*/)?(vllm-openai|text-generation-inference|text-embeddings-inference|ollama|redis|memcached|nginx"
    r"|postgres|cloud-sql-proxy|dcgm-exporter)(?:[:@][^/]*)?"
)
# With one of these the program may end, go to the background or be stopped.
_MAY_END = re.compile(
    r"(?<![&>|])&(?![&>])|(?<![-\w])(?:exit|kill|pkill|break|timeout)\b"
    r"|\ (?:-[hv]|--(?:help|version|daemon|daemonize|inspect|test-memory|check-config))\b"
)
_SHELL = re.compile(r"(?:\S*/)?(?:ba|da|a|z)?sh(?: -\w+| pipefail)*? -[a-z]{0,8}c[a-z]{0,8} (?:-- )?")
_ONLY_FOR_SIDECARS = ("readinessProbe", "livenessProbe", "startupProbe", "lifecycle")
_LONGEST_COMMAND, _LONGEST_IMAGE = 8 * 1024, 256
_CURE = "add restartPolicy: Always to make it a sidecar"


def _has_init_containers(subject: Subject) -> bool:
    return any("initContainers" in role.pod_set.spec for role in subject.pods)


@check("endless-init", Gate.STARTUP, warns_by_default=True, when=_has_init_containers)
def endless_init(subject: Subject) -> Iterator[Fault]:
    """Warns of an init container that is no sidecar and never ends, since the pod's other containers wait for
    it. That is one that runs a well-known server, by its command or its image, or `sleep infinity`. A script
    that puts anything in the background, or that may exit or stop the server, is passed over. It also warns
    of a probe or `lifecycle`, which the API server takes only on a sidecar.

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
        if program := _endless_program(fields):
            problem = f"runs {brief(program)}, which never ends, so the pod's containers never start"
        elif fields.get("image") and (key := next(filter(fields.get, _ONLY_FOR_SIDECARS), "")):
            problem = f"has a {key}, for which the API server refuses the pod"
        else:
            continue
        path = role.pod_set.nearest_path(*container.within)
        yield Fault(Outlook.UNLESS, path, f"init {container} {problem}; {_CURE}", (str(container),))


def _endless_program(container: Object) -> str:
    command, arguments = as_list(container.get("command")), as_list(container.get("args"))
    line = " ".join(map(str, command + arguments))
    count_work(1 + len(line) // 20)
    if len(line) > _LONGEST_COMMAND or _MAY_END.search(f" {line}"):
        return ""
    if not command and (not line or line.startswith("-") or line == "serve"):
        server = _SERVERS.fullmatch(as_text(container.get("image"))[:_LONGEST_IMAGE])
        return server[1] if server else ""
    commands = [line]
    if shell := _SHELL.match(line):
        commands = [each.text for each in statements_in(line[shell.end() :]) if not each.is_conditional]
    return next((found[1] for each in commands if (found := _ENDLESS.match(each))), "")
