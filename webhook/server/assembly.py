"""Puts a worker together: the cluster view, the certificates and the app."""

import logging
import ssl
import threading
import time

from flask import Flask
from gunicorn.arbiter import Arbiter

from certs.keeper import Keeper, SecretStore
from certs.rotation import Policy
from certs.serving import ServingCertificate
from webhook.catalog import kinds_known
from webhook.cluster.api import Api, ApiError, connect
from webhook.cluster.live import LiveView
from webhook.engine.wanted_sources import wanted_sources
from webhook.server.app import create_app
from webhook.server.options import Options
from webhook.server.room import FollowedRoom
from webhook.server.secret_path import SecretPath
from webhook.server.signals import Signals, SourceStates
from webhook.view import EMPTY

log = logging.getLogger(__name__)


def assemble(options: Options) -> tuple[Flask, ssl.SSLContext]:
    """Starts threads, so it must run after the fork."""
    api, settings = _connect(options), options.settings
    live = None
    if api:
        wanted = wanted_sources(settings)
        live = LiveView(api, options.scratch, stale_after=options.stale_after, sources=wanted)
        live.start(threading.Event())
    room = None
    if api and live and options.summary:
        namespace, name = options.summary.split("/")
        room = FollowedRoom(api, namespace, name, lambda: live.as_built)
        room.start(threading.Event())
    if api and (options.tls_secret or options.webhook_configuration):
        store = _secret_store(options)
        Keeper(api, options.tls_dir, options.webhook_configuration, store, options.certificate_period).start()
    paths = SecretPath(api, options) if api and options.secret_path else None
    if paths:
        paths.start()
    certificate = ServingCertificate(options.tls_dir, options.client_ca)
    stop_waiting = time.monotonic() + options.sync_timeout

    def not_ready() -> str | None:
        if not certificate.is_valid():
            return "no valid certificate"
        is_reading = (live and not live.synced) or (paths and not paths.has_looked)
        if is_reading and time.monotonic() < stop_waiting:
            return "reading the cluster"
        return None

    def sources() -> SourceStates:
        mirrors = live.mirrors.items() if live else ()
        return {source.name: (mirror.state.value, mirror.last_heard) for source, mirror in mirrors}

    app = create_app(
        settings,
        lambda: live.view if live else EMPTY,
        not_ready,
        Signals((kind.kind for kind in kinds_known(settings)), lambda: certificate.expiry, sources),
        options.client_names if options.client_ca else None,
        paths.is_current if paths else None,
        fail_closed=options.failure_policy == "Fail",
        room=room.current if room else lambda: None,
    )
    return app, certificate.context


def _connect(options: Options) -> Api | None:
    try:
        api = connect(options.kubeconfig, options.context)
        problem = "there is no kubeconfig and no ServiceAccount"
    except ApiError as error:
        api, problem = None, str(error)
    if api is None:
        if options.tls_secret or options.secret_path:
            flag = "--tls-secret" if options.tls_secret else "--secret-path"
            log.error("%s needs a cluster, but %s", flag, problem)
            raise SystemExit(Arbiter.WORKER_BOOT_ERROR)
        log.warning("serving with an empty view of the cluster: %s", problem)
    return api


def _secret_store(options: Options) -> SecretStore | None:
    if not (options.tls_secret and options.namespace):
        return None
    hosts = [f"{options.service}.{options.namespace}.svc"]
    policy = Policy(hosts, options.ca_lifetime, options.certificate_lifetime)
    return SecretStore(options.namespace, options.tls_secret, policy)
