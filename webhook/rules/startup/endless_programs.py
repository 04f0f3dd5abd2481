"""Whether a container runs something that never ends."""

import re

from webhook.fields import Object, as_text
from webhook.kinds.launchers.commands import command_of, unwrapped
from webhook.kinds.launchers.entrypoints import words_of, written_words
from webhook.kinds.launchers.expansion import split
from webhook.kinds.launchers.script import statements_in
from webhook.kinds.launchers.shell import script_of
from webhook.pacing import count_work

_LOOP = "a while loop"
_ENDLESS = re.compile(
    r"""(?:vllm\ serve | vllm\.entrypoints\.(?:openai\.)?api_server | sglang\.launch_server | sglang\ serve
    | dynamo\.(?:vllm|sglang|trtllm|frontend) | trtllm-serve | tritonserver | text-generation-launcher
    | text-embeddings-router | ollama\ serve | llama-server | tensorflow_model_server | torchserve
    | mlflow\ (?:server|ui) | tensorboard(?=\ -) | jupyter[ -](?:lab|notebook)(?=\ -|$) | serve\ run
    | uvicorn | gunicorn | http\.server | redis-server | memcached | nats-server | minio\ server
    | cloud[-_]sql[-_]proxy | dcgm-exporter | ray\ start | sshd | nginx
    | sleep\ inf(?:inity)? | tail\ -[fF] | a\ while\ loop)(?!\S)""",
    re.VERBOSE,
)
# These go to the background without it.
_ONLY_WITH = {"ray start": "--block", "sshd": "-D", "nginx": "daemon off", "torchserve": "--foreground"}
# With one of these a server does something else and ends, or goes to the background.
_ENDS = re.compile(
    r"""(?<!\S)(?:-[htTvV](?!\ [^-]) | -[dDCs] | --(?:help|usage|version|daemon|daemonize|non-blocking|pid
    |inspect|test|check|print|show|describe|list|generate|initialize|single|dry-run|mode[ =]validate))\b""",
    re.VERBOSE,
)
# Images whose own command is a server. Anyone's image may have one of the plain names.
_SERVERS = re.compile(
    r"""(?:(?:.*/)?(?P<named>vllm-openai | text-generation-inference | text-embeddings-inference
        | cloud-sql-proxy | dcgm-exporter | ollama/ollama | tensorflow/serving | envoyproxy/envoy
        | qdrant/qdrant | llama\.cpp(?=:server) | nvcr\.io/nim/[\w./-]+)
    | (?:docker\.io/ | (?:.*/)?(?:library|bitnami)/)?(?P<plain>redis|memcached|nginx|postgres|mysql)
    )(?:[:@][^/]*)?""",
    re.VERBOSE,
)
_NOT_CODE = re.compile(r"""'[^']*+'|"(?:[^"\\]++|\\.)*+"|\\.|(?<!\S)#[^\n]*+""", re.DOTALL)
_BACKGROUND, _PIPE = re.compile(r"(?<![&>|])&(?![&>])"), re.compile(r"(?<!\|)\|(?!\|)")
_FOR_EVER = re.compile(r"\bwhile (?:true|:)(?= *+[;\n])")
_LEAVES_A_LOOP = re.compile(r"\b(?:break|exit|return|exec|kill|source)\b|\bdone *+\|")
# A script that fails lets the pod's containers start no more than one that goes on.
_MAY_SUCCEED = re.compile(r"exit\b(?! [1-9])|exec (?![\d&]?[<>])")
_LONGEST_COMMAND, _LONGEST_IMAGE = 8 * 1024, 256


def endless_program(container: Object) -> str:
    """Its name, or empty."""
    image = as_text(container.get("image"))[:_LONGEST_IMAGE]
    words = written_words(container)
    line = " ".join(words)
    count_work(1 + len(line) // 20)
    if len(line) > _LONGEST_COMMAND:
        return ""
    is_the_images = not container.get("command") and (line in ("", "serve") or line.startswith("-"))
    if is_the_images and (server := _SERVERS.fullmatch(image)):
        return "" if _ENDS.search(line) else server["named"] or server["plain"]
    has_known_entrypoint = "vllm-openai" in image or "lmsysorg/sglang" in image
    return _in_script(script_of(words_of(container) if has_known_entrypoint else words))


def _in_script(script: str) -> str:
    code = _NOT_CODE.sub("", script)
    if _BACKGROUND.search(code):
        return ""
    if not _LEAVES_A_LOOP.search(script):
        # As a statement of its own, which is conditional only if the whole loop is.
        script = _FOR_EVER.sub(rf"{_LOOP}; \g<0>", script)
    is_piped = bool(_PIPE.search(code))
    for statement in statements_in(script):
        if not statement.is_conditional and (program := _in_statement(statement.text, is_piped)):
            return program
        if _MAY_SUCCEED.match(statement.text):
            break
    return ""


def _in_statement(text: str, is_piped: bool) -> str:
    words = split(text, {}, _LONGEST_COMMAND) if _ENDLESS.search(text) else []
    if "timeout" in (word.rpartition("/")[2] for word in words) or not (words := unwrapped(words, {})):
        return ""
    command = command_of(words, {})
    line = " ".join([command.program, *command.arguments])
    found = _ENDLESS.match(line)
    # What reads a log may stop at the line that it waits for.
    if not found or (command.program == "tail" and is_piped and "/dev/null" not in words):
        return ""
    needed = _ONLY_WITH.get(found[0], "")
    return found[0] if needed in line and not _ENDS.search(line.replace(needed, "")) else ""
