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


# The suffixes in Kubernetes' API reference for Quantity, and what each multiplies by.
SUFFIXES = [
    *(
        (suffix, Fraction(1000) ** power, Format.DECIMAL)
        for power, suffix in enumerate(["n", "u", "m", "", "k", "M", "G", "T", "P", "E"], -3)
    ),
    *((f"{letter}i", 1024**power, Format.BINARY) for power, letter in enumerate("KMGTPE", 1)),
    *((f"e{power}", Fraction(10) ** power, Format.EXPONENT) for power in (-6, -3, 3, 12)),
]


def value_of(written):
    return Fraction(parse(written).nanos, ONE)


@pytest.mark.parametrize(("suffix", "unit", "style"), SUFFIXES, ids=[each[0] for each in SUFFIXES])
def test_each_suffix(suffix, unit, style):
    for number in ("7", "+7", "-7", "007", "7.", "7.000"):
        parsed, whole = parse(number + suffix), int(float(number))
        assert (value_of(number + suffix), parsed.format) == (whole * unit, style)
        assert str(parsed) == f"{whole}{suffix}"
    assert str(parse(f"0{suffix}")) == str(parse(f"-0.0{suffix}")) == "0"
    if suffix != "n":
        assert value_of(f".25{suffix}") == value_of(f"0.250{suffix}") == Fraction(unit, 4)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("4E2", 400),
        ("4e+2", 400),
        ("4.5e-1", Fraction(9, 20)),
        ("0.3Ki", Fraction(3 * 1024, 10)),
        # What is finer than a nano-unit is rounded away from zero.
        ("2.0000000004", 2 + Fraction(1, 10**9)),
        ("-2.0000000004", -2 - Fraction(1, 10**9)),
        ("3e-40", Fraction(1, 10**9)),
        # A binary quantity stops at the largest 64-bit number.
        ("7Ei", 7 * 2**60),
        ("11Ei", 2**63 - 1),
        ("-11Ei", -(2**63 - 1)),
    ],
)
def test_exact_value(written, value):
    assert value_of(written) == value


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
        # No fraction, and the largest suffix of its own family that loses nothing.
        ("2.25", "2250m"),
        ("6000m", "6"),
        ("0.004m", "4u"),
        ("52000k", "52M"),
        ("3072Mi", "3Gi"),
        ("3000Mi", "3000Mi"),
        ("0.75Ti", "768Gi"),
        ("4096", "4096"),
        ("7e4", "70e3"),
        ("7e-2", "70e-3"),
        ("7e0", "7"),
        # With no whole number of Ki to write, it is decimal.
        ("0.25Ki", "256"),
        ("0.3Ki", "307200m"),
    ],
)
def test_canonical_spelling(written, canonical):
    assert str(from_json(written)) == canonical


@pytest.mark.parametrize(
    "written",
    [
        "1K",
        "1GB",
        *(
            "3ki",
            "3mi",
            "3GI",
            "3i",
            "3Zi",
            "3 Gi",
            "3Gi3",
            "3e",
            "3e1.5",
            "3e2k",
            "3.2.1",
            "3,5",
            "--3",
            "0x3",
        ),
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
