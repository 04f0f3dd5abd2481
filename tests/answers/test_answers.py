"""Behaviour has not changed. docs/testing.md says how to see a difference, and how to accept one."""

import pytest

from tests.answers.answering import OWN, PUBLISHED, RECORD, digest_of_answers, key_of
from tests.support.paths import shared_files

RECORDED = dict(line.split() for line in RECORD.read_text().splitlines())


def test_the_record_names_exactly_our_own_files():
    assert {key for key in RECORDED if "/" in key} == set(map(key_of, OWN))


@pytest.mark.parametrize("path", OWN, ids=key_of)
def test_our_own_file(path):
    assert digest_of_answers(path) == RECORDED[key_of(path)]


@pytest.mark.parametrize("path", [case for pattern in PUBLISHED for case in shared_files(pattern)])
def test_a_published_manifest(path):
    if key_of(path) not in RECORDED:
        pytest.skip("tests/answers has no record of a manifest in ../shared")
    assert digest_of_answers(path) == RECORDED[key_of(path)]
