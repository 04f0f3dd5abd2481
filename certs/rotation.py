"""What the TLS Secret should hold next. No I/O.

A change of CA takes three steps, so that the API server trusts whatever any replica serves:
add the new CA to the bundle; once that is in place, issue from it; once that is in use, drop the old.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from certs import authority
from certs.directory import CA, CERTIFICATE, KEY

CA_KEY = "ca.key"


class Policy(NamedTuple):
    hosts: Sequence[str]
    ca_lifetime: timedelta
    certificate_lifetime: timedelta


class Progress(NamedTuple):
    # Every API server has had time to learn the bundle.
    bundle_settled: bool = False
    # Every replica has had time to load the serving certificate.
    certificate_settled: bool = False
    # "ca" or "certificate", if an operator has asked for a new one.
    renew: str = ""


def advance(data: Mapping[str, bytes], policy: Policy, now: datetime, progress: Progress) -> dict[str, bytes]:
    """The Secret's next data, which is the same as `data` when there is nothing to do."""
    trusted = [ca for ca in authority.read_certificates(data.get(CA, b"")) if now < ca.not_valid_after_utc]
    signer = authority.read_pair(data.get(CA, b""), data.get(CA_KEY, b""))
    serving = authority.read_pair(data.get(CERTIFICATE, b""), data.get(KEY, b""))
    if serving and not (
        now < serving.certificate.not_valid_after_utc
        and authority.covers(serving.certificate, policy.hosts)
        and any(authority.is_signed_by(serving.certificate, ca) for ca in trusted)
    ):
        serving = None

    settled = progress.bundle_settled
    if signer is None or authority.is_due(signer.certificate, now) or progress.renew == "ca":
        signer, settled = authority.new_authority(now, policy.ca_lifetime), False
        trusted.insert(0, signer.certificate)

    if serving and authority.is_signed_by(serving.certificate, signer.certificate):
        reissue = authority.is_due(serving.certificate, now) or progress.renew == "certificate"
        if progress.certificate_settled:
            trusted = [signer.certificate]
    else:
        reissue = settled
    if reissue or serving is None:
        serving = authority.issue(signer, policy.hosts, now, policy.certificate_lifetime)
    return {
        CA: authority.bundle_pem(trusted),
        CA_KEY: signer.key_pem,
        CERTIFICATE: serving.certificate_pem,
        KEY: serving.key_pem,
    }
