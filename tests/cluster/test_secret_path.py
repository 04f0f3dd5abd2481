"""Only the API server learns about the cluster, with the chart's own pods and failurePolicy: Fail."""

import json
import os
import signal
import time
from base64 import b64encode

import pytest

from certs import directory
from tests.cluster.test_certificates import CLOSED, steady_requests, works
from tests.support import builders as b
from tests.support.chart import ask, checkout
from tests.support.commands import worker_of
from tests.support.kube import Namespace, eventually, run_kubectl
from tests.support.paths import ROOT
from webhook.sandbox import crds

PLAIN = ["/mutate", "/validate"]
FIGURE = "allows 7"


@pytest.fixture(scope="module")
def limited(bare):
    cert_manager = [
        crds.stand_in("cert-manager.io", ("v1",), kind, f"{kind.lower()}s")
        for kind in ("Issuer", "Certificate")
    ]
    crds.install(bare, [crds.stand_in("kubeflow.org", ("v1",), "JAXJob", "jaxjobs"), *cert_manager])
    ns = Namespace(bare)
    ns.add_quota(b.quota({"pods": "7"}))
    return ns


def gang_in(ns):
    gang = b.annotated(b.kubeflow("JAXJob", {"Worker": (9, b.template())}), gang="true")
    return b.with_metadata(gang, namespace=ns.name)


def tells(pod, path, ns):
    return FIGURE.encode() in ask(pod, path, b.review(gang_in(ns)))[1]


def installed_with(mode, install, bare, folder, source=ROOT):
    """In cert-manager's place, this issues the certificate and injects its CA."""
    ns = Namespace(bare)
    directory.ensure(folder / "own", [f"muster.{ns.name}.svc"])
    ns.kubectl("create", "secret", "generic", "muster-issued-tls", f"--from-file={folder / 'own'}")
    values = CLOSED | {"tls": {"mode": mode, "secretName": "muster-issued-tls"}}
    release = install(values, ns=ns, source=source)
    for where, configuration in release.configurations().items() if mode == "cert-manager" else ():
        for webhook in configuration["webhooks"]:
            webhook["clientConfig"]["caBundle"] = b64encode(directory.read(folder / "own", "ca.crt")).decode()
        bare.api.request("PUT", where, configuration, {"fieldManager": "cainjector"})
    return release, values


@pytest.mark.parametrize("mode", ["self", "secret", "cert-manager"])
def test_a_quota_is_told_to_the_api_server_and_to_nobody_else(bare, install, limited, tmp_path, mode):
    release, _ = installed_with(mode, install, bare, tmp_path)
    [pod] = release.start()
    _, path = release.paths()
    near_miss = path[:-1] + ("1" if path[-1] == "0" else "0")
    for guess in ("/validate", "/validate/", near_miss, f"{path}/x", "/validate/%ff"):
        assert not tells(pod, guess, limited)
        assert not tells(pod, f"{guess}?timeout=5s", limited)
    assert tells(pod, path, limited)
    eventually(lambda: FIGURE in limited.denial(gang_in(limited)))

    shown = pod.log.read_text() + b"".join(ask(pod, route)[1] for route in ("/metrics", "/readyz")).decode()
    assert [path for path in release.paths() if path[-32:] in shown] == []


def test_the_path_changes_with_no_request_lost_and_an_old_one_tells_nothing(install, limited):
    release = install(CLOSED)
    pods = release.start(2, "--certificate-period=0.1")
    eventually(lambda: works(release.api))
    with steady_requests(release.api):
        _, first = release.paths()
        assert all(tells(pod, first, limited) for pod in pods)
        eventually(lambda: not any(tells(pod, first, limited) for pod in pods))
        assert first not in release.paths()
        assert FIGURE in limited.denial(gang_in(limited))


def test_the_api_server_is_answered_on_a_path_that_the_replica_has_yet_to_read(bare, install):
    release, off = install(CLOSED), Namespace(bare, labels={"muster.dev/mode": "off"})
    [pod] = release.start(1, "--certificate-period=3600")
    eventually(lambda: works(release.api))
    # As a replica with another key would write it.
    where, configuration = next(iter(release.configurations().items()))
    unread = f"/mutate/{int(time.time())}-{'0' * 32}"
    for twin in configuration["webhooks"][2:]:
        twin["clientConfig"]["service"]["path"] = unread
    release.api.request("PUT", where, configuration)

    def has_read_it():
        assert "annotations" not in off.create(b.job(b.sized(memory="1m")), dry_run=True)["metadata"]
        return pod.log.read_text().count("reviews at /mutate") == 2

    eventually(has_read_it)
    assert (works(release.api), release.paths()[0]) == (True, unread)


def test_calls_keep_to_the_plain_paths_while_an_older_pod_may_serve(install):
    release = install()
    release.start(1, "--certificate-period=0.2")
    selector = release.api.find(f"/api/v1/namespaces/{release.ns.name}/services/muster")["spec"]["selector"]
    release.ns.label({"pod-security.kubernetes.io/enforce": None})
    # Pod Security reads the label from a cache.
    eventually(lambda: not release.ns.denial(b.pod(b.template())))
    older = release.ns.create(b.with_metadata(b.pod(b.template()), labels=selector))
    eventually(lambda: release.paths() == PLAIN)
    eventually(lambda: works(release.api))
    release.api.merge(f"{release.ns.path(older)}/status", {"status": {"phase": "Failed"}})
    eventually(lambda: not set(PLAIN) & set(release.paths()))


def test_configurations_that_are_restored_open_the_plain_path_for_one_round(install, limited):
    release = install()
    [pod] = release.start(1, "--certificate-period=0.5")
    for where in release.configurations():
        release.api.request("DELETE", where)
    release.upgrade({})
    eventually(lambda: not set(PLAIN) & set(release.paths()))
    eventually(lambda: pod.log.read_text().count("reviews at /validate") >= 2)
    # That is what would have given it the grace of a path that has been in use.
    assert "for any caller" not in pod.log.read_text()
    eventually(lambda: not tells(pod, "/validate", limited))
    eventually(lambda: FIGURE in limited.denial(gang_in(limited)))


@pytest.mark.parametrize("version", [3, 4])
def test_an_edit_of_the_plain_webhook_applies_and_is_in_no_upgrades_way(bare, install, limited, version):
    release = install(version=version)
    release.start(1, "--certificate-period=0.2")

    def is_denied(**labels):
        return FIGURE in limited.denial(b.with_metadata(gang_in(limited), labels=labels))

    def patch(**fields):
        edit = json.dumps({"webhooks": [{"name": "workloads.validate.muster.dev", **fields}]})
        release.ns.kubectl("patch", "validatingwebhookconfiguration/muster", "--patch", edit)

    def twin():
        return list(release.configurations().values())[-1]["webhooks"][-1]

    def is_disowned():
        managers = list(release.configurations().values())[-1]["metadata"]["managedFields"]
        return "timeoutSeconds" not in str([each for each in managers if each["manager"] == "muster"])

    eventually(lambda: is_denied(a="") and is_denied(b=""))
    patch(
        objectSelector={"matchExpressions": [{"key": "a", "operator": "DoesNotExist"}]},
        matchConditions=[{"name": "ours", "expression": "!has(object.metadata.labels.b)"}],
    )
    eventually(lambda: not is_denied(a="") and not is_denied(b=""))
    assert is_denied(c="")
    release.upgrade({"webhook": {"timeoutSeconds": 6}})
    assert (is_denied(a=""), is_denied(b=""), is_denied(c="")) == (False, False, True)

    patch(objectSelector=None, matchConditions=[{"name": "ours", "$patch": "delete"}], timeoutSeconds=7)
    eventually(lambda: is_denied(a="") and is_denied(b="") and twin()["timeoutSeconds"] == 7)
    eventually(is_disowned)
    # Whoever patched the plain webhook gives the field up, and the pods are not left as its owner.
    where, stored = list(release.configurations().items())[-1]
    managers = [each for each in stored["metadata"]["managedFields"] if each["manager"] != "kubectl-patch"]
    bare.api.merge(where, {"metadata": {"managedFields": managers}})
    release.upgrade({"webhook": {"timeoutSeconds": 8}})
    assert twin()["timeoutSeconds"] == 8


def test_a_rollback_that_takes_our_rights_away_loses_no_request(bare, install, limited, tmp_path):
    (tmp_path / "earlier").mkdir()
    earlier = checkout("0fe80f3", tmp_path / "earlier")
    release, values = installed_with("cert-manager", install, bare, tmp_path, earlier)
    release.ns.pods(2)
    release.source = ROOT
    release.upgrade(values)
    release.ns.pods(3)
    release.finish_roll_out()
    [pod] = release.start(1, "--certificate-period=0.2")
    eventually(lambda: works(release.api) and not tells(pod, "/validate", limited))
    with steady_requests(release.api):
        release.roll_back(earlier)
        for _ in range(20):
            assert FIGURE in limited.denial(gang_in(limited))


def test_a_worker_that_cannot_look_goes_on_from_the_last_ones_paths(install, limited):
    release = install()
    [pod], (_, path) = release.start(), release.paths()
    eventually(lambda: tells(pod, path, limited))
    # Its token is no longer accepted, and the path is not signed with the key that it now has.
    release.ns.kubectl("delete", "serviceaccount", "muster")
    eventually(lambda: "Unauthorized" in pod.log.read_text())
    [key] = pod.folder.glob("tmp/*/tls")
    directory.ensure(pod.folder / "other")
    directory.write(
        key, {name: directory.read(pod.folder / "other", name) for name in ("tls.key", "tls.crt")}
    )
    killed = worker_of(pod)
    os.kill(killed, signal.SIGKILL)
    eventually(lambda: worker_of(pod) != killed and release.is_ready(pod))
    assert (tells(pod, path, limited), tells(pod, "/validate", limited)) == (True, False)


def test_those_who_may_read_the_settings_may_not_read_the_path(bare, install):
    release = install({"settingsReaders": ["system:authenticated"]})
    release.start()

    def read(name):
        return run_kubectl(bare, "get", name, "--output=json", "--as=system:serviceaccount:default:default")

    shown = json.loads(read("validatingwebhookconfiguration/muster-settings-readers").stdout)
    [webhook] = shown["webhooks"]
    assert ("rules" in webhook, "path" in webhook["clientConfig"]["service"]) == (False, False)
    for name in ("validatingwebhookconfiguration/muster", "mutatingwebhookconfiguration/0-muster"):
        assert "Forbidden" in read(name).stderr
