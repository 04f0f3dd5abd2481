"""Certificates and shutdown, with the chart's own pods behind its Service and failurePolicy: Fail."""

import http.client
import os
import signal
import ssl
import threading
import time
from base64 import b64encode
from contextlib import closing, contextmanager
from datetime import UTC, datetime, timedelta

from certs import authority, directory
from tests.support import builders as b
from tests.support.certificates import client_pair
from tests.support.commands import call
from tests.support.kube import Namespace, eventually
from webhook.cluster import probe
from webhook.cluster.api import ApiError

CLOSED = {"webhook": {"failurePolicy": "Fail"}}
QUICK = "--certificate-period=0.2"


def works(api):
    try:
        return probe.EXPECTED.items() <= probe.dry_run(api, "default").items()
    except ApiError:
        return False


def served_by(pod):
    return ssl.get_server_certificate(pod.address, timeout=10).encode()


def has_settled(release, pods):
    secret = release.secret()
    agreed = (
        secret
        and release.bundles() == {secret["ca.crt"]}
        and {served_by(pod) for pod in pods} == {secret["tls.crt"]}
    )
    return agreed and works(release.api) and secret


@contextmanager
def steady_requests(api):
    """Two clients make dry runs throughout, for two minutes at most, and none may fail."""
    outcomes, stop, deadline = [], threading.Event(), time.monotonic() + 120

    def client():
        while not stop.wait(0.02) and time.monotonic() < deadline:
            outcomes.append(works(api))

    clients = [threading.Thread(target=client) for _ in range(2)]
    for thread in clients:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in clients:
            thread.join()
    assert len(outcomes) > 20
    assert outcomes.count(False) == 0


def test_three_replicas_agree_and_heal_without_a_restart(install):
    release = install(CLOSED)
    pods, path = release.start(3, QUICK), f"/api/v1/namespaces/{release.ns.name}/secrets/muster-tls"
    first = eventually(lambda: has_settled(release, pods))
    assert len(authority.read_certificates(first["ca.crt"])) == 1

    with steady_requests(release.api):
        release.api.request("DELETE", path)
        assert eventually(lambda: has_settled(release, pods)) == first
        time.sleep(1)

    for where, configuration in release.configurations().items():
        for webhook in configuration["webhooks"]:
            del webhook["clientConfig"]["caBundle"]
        release.api.request("PUT", where, configuration)
    assert eventually(lambda: has_settled(release, pods)) == first

    long_ago, day = datetime.now(UTC) - timedelta(days=9), timedelta(days=1)
    hosts, dead_ca = [f"muster.{release.ns.name}.svc"], authority.new_authority(long_ago, day)
    for ca in (authority.read_pair(first["ca.crt"], first["ca.key"]), dead_ca):
        expired = authority.issue(ca, hosts, long_ago, day)
        data = {
            "ca.crt": ca.certificate_pem,
            "ca.key": ca.key_pem,
            "tls.crt": expired.certificate_pem,
            "tls.key": expired.key_pem,
        }
        release.api.merge(path, {"data": {key: b64encode(value).decode() for key, value in data.items()}})
        healed = eventually(lambda: has_settled(release, pods))
        assert authority.is_valid(authority.read_certificates(healed["tls.crt"])[0], datetime.now(UTC))
    assert all(pod.log.read_text().count("Booting worker") == 1 for pod in pods)


def test_renewing_the_certificate_and_then_the_ca_loses_no_request(install):
    release = install(CLOSED)
    pods = release.start(2, QUICK)
    before = eventually(lambda: has_settled(release, pods))

    def renew(what):
        release.ns.kubectl("annotate", "secret/muster-tls", f"muster.dev/renew={what}")
        old = release.secret()["tls.crt"] if what == "ca" else before["tls.crt"]
        return eventually(lambda: (now := has_settled(release, pods)) and now["tls.crt"] != old and now)

    with steady_requests(release.api):
        assert renew("certificate")["ca.crt"] == before["ca.crt"]
        during = renew("ca")
        assert before["ca.crt"] in during["ca.crt"]
        assert during["ca.key"] != before["ca.key"]
        # Each change of caBundle makes the API server connect afresh, and so check the certificate.
        eventually(lambda: (now := has_settled(release, pods)) and before["ca.crt"] not in now["ca.crt"])
        time.sleep(1)


def test_sigterm_loses_no_request_while_the_endpoint_lingers(install):
    release = install(CLOSED | {"shutdownDelaySeconds": 3})
    [old] = release.start()
    eventually(lambda: works(release.api))
    with steady_requests(release.api):
        release.start()
        os.kill(old.pid, signal.SIGTERM)
        time.sleep(1.5)
        assert not release.is_ready(old)
        release.withdraw(old)
        eventually(lambda: not old.is_running())
        time.sleep(0.5)
    assert old.terminate() == 0


def test_a_secret_of_the_users_own_and_a_required_client_certificate(bare, install, tmp_path):
    ns, now, day = Namespace(bare), datetime.now(UTC), timedelta(days=1)
    host, clients = f"muster.{ns.name}.svc", authority.new_authority(now, day)
    directory.ensure(tmp_path / "own", [host])
    ns.kubectl("create", "secret", "generic", "own", f"--from-file={tmp_path / 'own'}")
    ns.kubectl("create", "configmap", "clients", f"--from-literal=ca.crt={clients.certificate_pem.decode()}")
    tls = {"mode": "secret", "secretName": "own"}
    release = install(CLOSED | {"tls": tls}, ns=ns)
    release.start()
    eventually(lambda: works(release.api))
    assert release.bundles() == {release.secret("own")["ca.crt"]}

    release.upgrade({"tls": tls | {"clientCA": {"configMapName": "clients"}}})
    [guarded] = release.start()

    def status_for(pair):
        context = ssl.create_default_context(cafile=tmp_path / "own/ca.crt")
        context.check_hostname = False
        if pair:
            (tmp_path / "client.key").write_bytes(pair.certificate_pem + pair.key_pem)
            context.load_cert_chain(tmp_path / "client.key")
        try:
            with closing(
                http.client.HTTPSConnection(*guarded.address, context=context, timeout=10)
            ) as connection:
                return call(connection, "/mutate", b.review(b.job(b.template())))[0]
        except OSError:
            return "no handshake"

    issued = [
        (clients, "kube-apiserver"),
        (clients, "someone"),
        (authority.new_authority(now, day), "kube-apiserver"),
    ]
    pairs = [None, *(client_pair(ca, name) for ca, name in issued)]
    assert [status_for(pair) for pair in pairs] == [403, 200, 403, "no handshake"]
