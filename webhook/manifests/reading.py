"""The quickest way to read a document that gives what `tree` would."""

from collections.abc import Iterable

import yaml

from webhook.manifests import json_outline, tree, yaml_outline
from webhook.manifests.outline import NotPlain
from webhook.manifests.tree import ParseError, YamlNode


def documents_and_errors(text: str, is_yaml: bool = False) -> Iterable[YamlNode | ParseError]:
    try:
        in_json = [] if is_yaml else json_outline.read(text)
        return in_json or yaml_outline.read(text)
    except (NotPlain, yaml.YAMLError):
        return tree.documents_and_errors(text, is_yaml=is_yaml)
