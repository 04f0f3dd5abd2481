"""What a folder holds besides manifests: templates of any language, and other YAML and JSON."""

import os
import re
from contextlib import suppress
from enum import StrEnum
from pathlib import PurePath

from webhook.faults.findings import UNFILLED, Finding, Severity
from webhook.fields import Object, get
from webhook.manifests import pieces
from webhook.manifests.inputs import InputError, InputFile
from webhook.manifests.kustomization import NAMES


class Other(StrEnum):
    HELM = "Helm template"
    TEMPLATE = "template"
    NO_MANIFEST = "file"


_KEY = re.compile(r"""(kind|apiVersion)["']?\s*:""")
# At the top of a document. A playbook or a chart's values may have whole objects further in.
_TOP = r"""(?:^(?:- )?|(?:\A|^---.*\n)(?:[ \t]*+(?:#.*)?\r?\n)*+[ \t]++|[{,]\s*+(?=")|^\{\s*+)["']?"""
_TOP_KIND = re.compile(rf"""{_TOP}kind["']?\s*:\s*["']?[A-Z]""", re.MULTILINE)
_TOP_VERSION = re.compile(rf"""{_TOP}apiVersion["']?\s*:""", re.MULTILINE)
_YTT = re.compile(r"#@(?: ?(?:load\(|data[./]|overlay/)| (?:def|if|for) .*:\s*$)", re.MULTILINE)
_SYNTAX = "|".join(
    (
        r"\{\{(?s:.{0,2000}?)\}\}+",  # Go, Jinja, Mustache
        r"\{%(?s:.{0,2000}?)%\}|\{#(?s:.{0,2000}?)#\}",
        r"<%(?s:.{0,2000}?)%>",  # ERB, EJS, Mako
        r"\[\[-? ?[.A-Za-z].{0,200}?\]\]|\[%.{1,200}?%\]|\(\(.{1,200}?\)\)|<<[^<>\n]{1,200}>>",
        r"[$%#]\{[^}\n]{1,200}\}|\$\([^)\n\"']{1,200}\)|\$\w+",  # Shells, envsubst, Terraform
        r"\{(?:[A-Za-z_0-9][\w.\[\]]{0,200}(?:[:!]\w{1,3})?)\}|%\(\w+\)[sd]",  # Python
        r"%[A-Za-z_]\w*%|%[sdv]\b|@\w[\w.]*@|\b__\w+__\b|<[A-Za-z][^<>\n]{0,200}>",  # sed, or the reader
    )
)
_INLINE = re.compile(_SYNTAX)
# Marks a place from which `_INLINE` has taken something.
_GAP = "\ue001"
_STATEMENT = re.compile(
    rf"^[ \t]*+(?:(?:{_GAP}[ \t]*)++|[A-Z]+_[A-Z_]+|"
    r"% ?(?:if|else|elif|for|end).*|(?<= )\.\.\.)\r?$",
    re.MULTILINE,
)
_COMMENT = re.compile(r"^[ \t]*+#(?!\{)[^\r\n]*", re.MULTILINE)
# Around the whole manifest, and not in a container's script.
_HERE_DOCUMENT = re.compile(r"^(?:cat <<.*|EOF\r?)$", re.MULTILINE)
_LONGEST_TEMPLATE = 2 * 2**20
_PLACEHOLDER = re.compile(
    rf"{_SYNTAX}|\b[A-Z][A-Z0-9]*_[A-Z0-9_]+\b|^(?:\?+|\.\.\.)$|(?i:^x{{3,}}|^(?:todo|fixme|tbd)$|"
    r"placeholder|(?:change|replace)[-_ ]?(?:me|this|with)|^your[-_ ])"
)
_OF_NODES = frozenset(("nodeSelector", "affinity", "tolerations"))
# A variable in these is the container's, and no template's.
_AT_RUN_TIME = frozenset(("command", "args", "env", "entrypoint"))


def at_a_glance(file: InputFile) -> Other | None:
    """What it is, where that shows without parsing."""
    path = PurePath(os.path.abspath(file.name))
    if "{{" in file.text and any(
        each.name == "templates" and os.path.isfile(each.with_name("Chart.yaml")) for each in path.parents
    ):
        return Other.HELM
    if not _KEY.search(file.text) and path.name not in NAMES:
        return Other.NO_MANIFEST
    is_cookiecutters = "{{" in file.text and "cookiecutter." in file.text and "{{" in file.name
    return Other.TEMPLATE if is_cookiecutters or _YTT.search(file.text) else None


def by_its_start(name: str) -> Other | None:
    """For a file that is too large to read, or is no text."""
    with suppress(OSError), open(name, "rb") as file:
        start = file.read(pieces.PIECE_SIZE).replace(b"\0", b"").decode(errors="replace")
        return None if _KEY.search(start) else Other.NO_MANIFEST
    return None


def by_its_errors(file: InputFile, errors: list[InputError]) -> Other | None:
    """None for a broken manifest. In a template, an error goes once the template's syntax is taken out."""
    text = file.text
    if len(text) <= _LONGEST_TEMPLATE:
        code = _COMMENT.sub("", _HERE_DOCUMENT.sub("", text) if "\ncat <<" in f"\n{text}" else text)
        gaps = _INLINE.sub(lambda match: _GAP + "\n" * match[0].count("\n"), code)
        left: list[InputError] = []
        list(InputFile(file.name, _STATEMENT.sub("", gaps).replace(_GAP, "x")).documents(left.append))
        is_template = bool({each.line for each in errors} - {each.line for each in left})
    else:
        is_template = any("template" in each.cause for each in errors)
    if is_template:
        return Other.TEMPLATE
    if os.path.basename(file.name) in NAMES:
        return None
    has_version = "apiVersion" in text
    is_manifest = _TOP_KIND.search(text) and (has_version or "metadata" in text or "spec" in text)
    return None if is_manifest or (_TOP_VERSION.search(text) and "kind" in text) else Other.NO_MANIFEST


def is_of_a_placeholder(finding: Finding, obj: Object) -> bool:
    """Whether it is about a value, or a key, that someone is yet to fill in."""
    if UNFILLED in finding.message:
        return True
    if not finding.path or not _AT_RUN_TIME.isdisjoint(finding.path):
        return False
    key, value = finding.path[-1], get(obj, finding.path)
    if isinstance(value, dict):
        # YAML reads Python's `{gpus}` as a map.
        return list(value.values()) == [None]
    if value is False:
        # Which is what `replicas: N` reads as.
        return finding.rule in ("replica-bounds", "invalid-resources")
    # NVIDIA_H100 is a label like any other.
    if not _OF_NODES.isdisjoint(finding.path):
        return bool(_INLINE.search(str(value)[:200]))
    if isinstance(value, str) and value.isalpha() and value.isupper() and key != "restartPolicy":
        return value not in ("ALL", "AUTO")
    # A key such as NVIDIA_GPU is a slip, if it can be repaired.
    in_key = (_INLINE if finding.severity is Severity.REPAIR else _PLACEHOLDER).search(str(key)[:200])
    return bool(in_key or (isinstance(value, str) and _PLACEHOLDER.search(value[:200])))
