"""A TLS context that follows the files in a folder, so that a new certificate needs no restart."""

import logging
import ssl
from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509

from certs import authority, directory

log = logging.getLogger(__name__)


def load_context(folder: Path, client_ca: Path | None) -> ssl.SSLContext:
    context = _bare_context(client_ca)
    context.load_cert_chain(folder / directory.CERTIFICATE, folder / directory.KEY, password="")
    return context


def _bare_context(client_ca: Path | None) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_2
    # The API server keeps its connections, and never resumes a session.
    context.num_tickets = 0
    if client_ca:
        # Probes and Prometheus have no certificate. The routes that need one insist on it.
        context.verify_mode = ssl.CERT_OPTIONAL
        context.load_verify_locations(client_ca)
    return context


class ServingCertificate:
    def __init__(self, folder: Path, client_ca: Path | None = None) -> None:
        self._folder, self._client_ca = folder, client_ca
        self._watched = [folder / directory.CERTIFICATE, folder / directory.KEY, *filter(None, [client_ca])]
        self._stamp: object = None
        self._current: ssl.SSLContext | None = None
        self._certificate: x509.Certificate | None = None
        # The listener keeps this one context. Each handshake is switched from it to the current one.
        self.context = _bare_context(client_ca)
        self.context.sni_callback = self._on_handshake

    @property
    def expiry(self) -> datetime | None:
        self._reload()
        return self._certificate.not_valid_after_utc if self._certificate else None

    def is_valid(self) -> bool:
        self._reload()
        return self._certificate is not None and authority.is_valid(self._certificate, datetime.now(UTC))

    def _on_handshake(
        self, connection: ssl.SSLObject | ssl.SSLSocket, _name: str | None, _context: object
    ) -> None:
        self._reload()
        if self._current:
            connection.context = self._current

    def _reload(self) -> None:
        """A pair that does not load, such as one caught half written, leaves the last good one in use."""
        try:
            stamp = [(stat.st_ino, stat.st_mtime_ns, stat.st_size) for stat in map(Path.stat, self._watched)]
            if stamp != self._stamp:
                self._stamp = stamp
                chain = authority.read_certificates(directory.read(self._folder, directory.CERTIFICATE))
                self._current = load_context(self._folder, self._client_ca)
                self._certificate = chain[0] if chain else None
        except FileNotFoundError:
            pass
        except OSError as error:
            log.warning(
                "keeping the last certificate, since the one in %s does not load: %s", self._folder, error
            )
