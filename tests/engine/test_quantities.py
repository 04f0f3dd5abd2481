from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.paths import vectors
from webhook.resources import amounts
from webhook.resources.quantity import ONE, Format, Quantity, QuantityError, from_json, parse


@pytest.mark.parametrize("vector", vectors("quantities.json"))
def test_upstream_vector(vector):
    if vector.get("invalid"):
        with pytest.raises(QuantityError):
            parse(vector["in"])
        return
    parsed = parse(vector["in"])
    assert str(parsed) == vector.get("canonical", str(parsed))
    assert Fraction(parsed.nanos, ONE) == Fraction(vector.get("value", Fraction(parsed.nanos, ONE)))
    assert parsed.format == vector.get("format", parsed.format)


@pytest.mark.parametrize(
    ("written", "canonical"),
    [
        ("1.5Gi", "1536Mi"),
        (0.1, "100m"),
        (" 2 ", "2"),
        (4000, "4k"),
        ("2E3", "2e3"),
        ("0.1n", "1n"),
        ("3000E", "3e21"),
    ],
)
def test_canonical_spelling(written, canonical):
    assert str(from_json(written)) == canonical


@pytest.mark.parametrize(
    "written",
    [
        "1K",
        "1GB",
        "1_0",
        "NaN",
        "Gi",
        "٣",
        "1\n2",
        True,
        None,
        [],
        "1e999999999",
        "1e-999999999",
        "9" * 100_000,
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_is_no_quantity_is_refused(written):
    with pytest.raises(QuantityError):
        from_json(written)


@given(st.integers(-(10**40), 10**40), st.sampled_from([1, ONE, 1024 * ONE]), st.sampled_from(Format))
def test_printing_loses_nothing(number, unit, style):
    assert parse(str(Quantity(number * unit, style))).nanos == number * unit


def test_a_total_is_spelled_by_its_value_alone():
    spelled = [amounts.spell("memory", parse(text).nanos) for text in ("1073741824", "80000M", "1.1Gi")]
    assert spelled == ["1Gi", "80G", "1181116006400m"]
