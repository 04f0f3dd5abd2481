"""The quickest way to read a document that gives what `tree` would."""

from collections.abc import Iterable

import yaml

from webhook.manifests import _json_outline, _yaml_outline, tree
from webhook.manifests._outline import NotPlain
from webhook.manifests.tree import ParseError, YamlNode


def documents_and_errors(text: str) -> Iterable[YamlNode | ParseError]:
    """For one YAML document or a JSON stream."""
    try:
        return _json_outline.read(text) or _yaml_outline.read(text)
    except (NotPlain, yaml.YAMLError):
        return tree.documents_and_errors(text)
