"""The words that a container starts with, where its image's entrypoint is a known server."""

import re
from typing import Final

from webhook.fields import Object, as_list, as_text
from webhook.kinds.launchers.shell import SHELLS

# By a word in the image's own name.
_SERVERS: Final = {
    "vllm": ["vllm", "serve"],
    "sglang": ["sglang", "serve"],
    "text-generation-inference": ["text-generation-launcher"],
    "tgi": ["text-generation-launcher"],
}
_SERVER: Final = re.compile(rf"(?<![a-z])(?:{'|'.join(_SERVERS)})(?![a-z])")
# These stand beside a server or in for one, or start a Ray cluster around it.
_ANOTHER_PROGRAM: Final = re.compile(r"mock|\bsim|bench|router|proxy|gateway|operator|exporter|client|\bray")
_PROGRAMS: Final = (*SHELLS, "vllm", "sleep")
_LONGEST_IMAGE: Final = 512


def image_name(container: Object) -> str:
    """Without its registry and folders, and with its tag."""
    return as_text(container.get("image"))[:_LONGEST_IMAGE].partition("@")[0].rpartition("/")[2]


def written_words(container: Object) -> list[str]:
    """Its `command` and `args`, without the image's entrypoint."""
    written = as_list(container.get("command")) + as_list(container.get("args"))
    return [word if type(word) is str else str(word) for word in written]


def words_of(container: Object) -> list[str]:
    words = written_words(container)
    return words if container.get("command") else _entrypoint(image_name(container), words) + words


def _entrypoint(image: str, arguments: list[str]) -> list[str]:
    name = image.partition(":")[0]
    server = _SERVER.search(name)
    if server is None or _ANOTHER_PROGRAM.search(name):
        return []
    if not arguments:
        # TGI can be told everything by variables.
        is_known = server[0] == "text-generation-inference"
    elif "vllm-openai" in name:
        program = arguments[0].rpartition("/")[2]
        is_known = program not in _PROGRAMS and not program.startswith("python")
    else:
        # Flags alone would start nothing in an image without an entrypoint.
        is_known = arguments[0].startswith("--")
    return _SERVERS[server[0]] if is_known else []
