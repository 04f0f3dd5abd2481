from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.x509.verification import PolicyBuilder, Store

from certs.rotation import Policy, Progress, advance

HOST, DAY, START = "muster.muster.svc", timedelta(days=1), datetime(2030, 1, 1, tzinfo=UTC)
POLICY = Policy([HOST], 900 * DAY, 90 * DAY)
SETTLED = Progress(bundle_settled=True, certificate_settled=True)
FIRST = advance({}, POLICY, START, Progress())


def assert_trusted(serving, bundle, now):
    verifier = PolicyBuilder().store(Store(x509.load_pem_x509_certificates(bundle["ca.crt"]))).time(now)
    assert verifier.build_server_verifier(x509.DNSName(HOST)).verify(
        x509.load_pem_x509_certificate(serving["tls.crt"]), []
    )


def test_renewal_comes_at_two_thirds_of_life():
    assert advance(FIRST, POLICY, START + 59 * DAY, SETTLED) == FIRST
    renewed = advance(FIRST, POLICY, START + 60 * DAY, SETTLED)
    assert {key for key in FIRST if FIRST[key] != renewed[key]} == {"tls.crt", "tls.key"}


def test_over_five_years_whoever_is_a_step_behind_is_still_trusted():
    data, ca_keys = FIRST, set()
    for day in range(0, 5 * 365, 3):
        now = START + day * DAY
        following = advance(data, POLICY, now, SETTLED)
        assert_trusted(data, following, now)
        assert_trusted(following, data, now)
        data = following
        ca_keys.add(data["ca.key"])
    assert len(ca_keys) == 4
    assert data["ca.crt"].count(b"BEGIN") <= 2


def test_the_new_ca_issues_nothing_until_its_bundle_has_settled():
    changing = advance(FIRST, POLICY, START, SETTLED._replace(renew="ca"))
    assert changing["tls.crt"] == FIRST["tls.crt"]
    assert advance(changing, POLICY, START, Progress(certificate_settled=True)) == changing


@pytest.mark.parametrize("damaged", FIRST)
def test_any_damaged_entry_heals(damaged):
    healed = advance(FIRST | {damaged: b"garbage"}, POLICY, START, Progress())
    assert_trusted(healed, healed, START)
    assert b"garbage" not in healed.values()


def test_a_certificate_for_another_name_is_replaced():
    healed = advance(
        advance({}, POLICY._replace(hosts=["old.svc"]), START, Progress()), POLICY, START, Progress()
    )
    assert_trusted(healed, healed, START)
