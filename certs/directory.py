"""A folder of `ca.crt`, `tls.crt` and `tls.key`, laid out like a mounted TLS Secret."""

import os
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from certs import authority

CA, CERTIFICATE, KEY = "ca.crt", "tls.crt", "tls.key"
LOOPBACK = ("localhost", "127.0.0.1", "::1")

# The longest life that macOS accepts for a server certificate.
_LIFETIME = timedelta(days=825)


def ensure(folder: Path, hosts: Sequence[str] = LOOPBACK) -> None:
    """Make a CA and a certificate, unless the folder has a certificate. The CA's key is thrown away."""
    if (folder / CERTIFICATE).exists():
        return
    if (folder / KEY).exists():
        raise FileExistsError(
            f"{folder} has {KEY} but no {CERTIFICATE}; add the certificate or remove the key"
        )
    now = datetime.now(UTC)
    ca = authority.new_authority(now, _LIFETIME)
    serving = authority.issue(ca, hosts, now, _LIFETIME)
    write(folder, {CA: ca.certificate_pem, KEY: serving.key_pem, CERTIFICATE: serving.certificate_pem})


def write(folder: Path, files: Mapping[str, bytes]) -> None:
    """Replace each file that differs in one step. Keys are for the owner alone."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in files.items():
        if read(folder, name) != content:
            draft = folder / f".{name}.{os.getpid()}"
            mode = 0o600 if name.endswith(".key") else 0o644
            with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as file:
                file.write(content)
            draft.replace(folder / name)


def read(folder: Path, name: str) -> bytes:
    try:
        return (folder / name).read_bytes()
    except FileNotFoundError:
        return b""
