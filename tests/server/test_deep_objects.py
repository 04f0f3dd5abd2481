"""An API server stores JSON that is 10,000 deep."""

import json

import pytest

from webhook.cluster.decoding import decode


def test_one_deep_object_does_not_spoil_its_list():
    awkward = {"text": ']}"\\[{'}
    deep = '[{"a":' * 4000 + json.dumps(awkward) + "}]" * 4000
    text = f'{{"items": [{json.dumps(awkward)}, {{"spec": {deep}, "kind": "Deep"}}, {deep}, 4]}}'
    first, second, _, last = decode(text.encode())["items"]
    assert (first, second["kind"], last) == (awkward, "Deep", 4)


@pytest.mark.parametrize("text", [b"{", b"[" * 4000])
def test_what_is_cut_short_is_still_an_error(text):
    with pytest.raises(json.JSONDecodeError):
        decode(text)
