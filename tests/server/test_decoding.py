"""A large body is decoded in pieces, with the same result."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webhook.pacing import watched
from webhook.server.decoding import PIECE, OverALimit, decode

TEXTS = st.text('a"\\{[,]}é\n\U0001f600', max_size=8)
PADDING = "x" * PIECE
# Each map or list that holds the padding is split.
VALUES = st.recursive(
    st.one_of(st.none(), st.booleans(), st.integers(-(2**63), 2**63), st.floats(-1e300, 1e300), TEXTS)
    | st.builds(lambda: PADDING),
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
    max_leaves=12,
)
LARGE = json.dumps(PADDING).encode()


@given(VALUES, st.sampled_from([None, 1]), st.booleans())
def test_the_pieces_make_the_whole(value, indent, ensure_ascii):
    body = f" {json.dumps(value, indent=indent, ensure_ascii=ensure_ascii)}\n".encode()
    assert repr(decode(body)) == repr(value)


@pytest.mark.parametrize("fault", [b"NaN", b"1e999", b'"\\ud800"', b'"\xff"', b"01", b"", b"[", b"1} {"])
@pytest.mark.parametrize("around", [b'{"a":%b,"b":%b}', b'{"a":{%b:1,"b":%b}}'], ids=["a value", "a key"])
def test_what_is_no_json_is_none_in_pieces_either(around, fault):
    for filling in (b"1", LARGE):
        with pytest.raises(ValueError, match=r"."):
            decode(around % (fault, filling))


def test_it_can_be_paused_between_the_pieces():
    looks = []
    watched(lambda: decode(json.dumps([[{"a": "b"}] * 10_000] * 20).encode()), lambda: looks.append(1), 0)
    assert len(looks) >= 20


@pytest.mark.parametrize(
    ("allowed", "refused", "says"),
    [
        pytest.param([{}] * 499_999, [{}] * 500_000, "500,000 maps and lists", id="maps"),
        pytest.param([[0] * 16] * 100_000, [0] * 1_600_002, "1,600,000 entries", id="entries"),
        # The escapes fall on both sides of a piece's end.
        pytest.param(['\\"[{,,,,,', "\\"] * 260_000, ["\\", []] * 500_000, "500,000 maps", id="in strings"),
    ],
)
def test_the_limits_on_what_a_body_holds(allowed, refused, says):
    assert decode(json.dumps(allowed).encode()) == allowed
    with pytest.raises(OverALimit, match=says):
        decode(json.dumps(refused).encode())


def nested(depth, innermost):
    return b"[" * depth + innermost + b"]" * depth


def test_the_limits_on_depth():
    assert decode(nested(64, LARGE)) == json.loads(nested(64, LARGE))
    assert decode(nested(1, LARGE + b"," + nested(500, b"")))[0] == PADDING
    for body in (nested(65, LARGE), nested(1, LARGE + b"," + nested(2000, b"")), nested(1_000_000 // 3, b"")):
        with pytest.raises(OverALimit, match="depth"):
            decode(body)
