"""Given one kubeconfig, muster is to the API server whoever kubectl is, or refuses to run."""

import base64
import json
import os
import select
import socket
import subprocess
import threading
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from unittest.mock import patch
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from kubernetes.config import incluster_config

from tests.support import builders as b
from tests.support.commands import muster
from tests.support.kube import eventually, run_kubectl
from webhook.cluster import api as api_module
from webhook.cluster.api import ApiError, connect
from webhook.cluster.kubeconfig import Cluster
from webhook.cluster.route import route_to
from webhook.sandbox.control_plane import ControlPlane

REVIEWS = "/apis/authentication.k8s.io/v1/selfsubjectreviews"
EXEC = "client.authentication.k8s.io/v1"


def certificate_of(user):
    """It is its own authority."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, user)])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(1), now + timedelta(1))
    pem, form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
    return (
        builder.sign(key, hashes.SHA256()).public_bytes(pem).decode(),
        key.private_bytes(pem, form, serialization.NoEncryption()).decode(),
    )


def encoded(text):
    return base64.b64encode(text.encode()).decode()


CERTIFICATE, KEY = certificate_of("carol")
CAROL = {"client-certificate-data": encoded(CERTIFICATE), "client-key-data": encoded(KEY)}


@pytest.fixture(scope="module")
def plane(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plane")
    (folder / "clients.crt").write_text(CERTIFICATE)
    plane = ControlPlane(folder, "1.34")
    try:
        plane.start_etcd()
        plane.start_api_server(f"--client-ca-file={folder / 'clients.crt'}")
        eventually(lambda: plane.api.find("/api/v1/namespaces/default"))
        yield plane
    finally:
        plane.stop()


class Home:
    """A folder of kubeconfigs, in which $ADMIN and $OTHER stand for two users' tokens."""

    def __init__(self, plane, folder):
        self.plane, self.folder = plane, folder
        admin, other = (json.loads(p.read_text()) for p in (plane.kubeconfig, plane.controllers_kubeconfig))
        self.cluster = admin["clusters"][0]["cluster"]
        self.admin, self.other = (each["users"][0]["user"]["token"] for each in (admin, other))
        self.write("token", "$OTHER\n")
        self.write("carol.crt", CERTIFICATE)
        self.write("carol.key", KEY)
        self.write("plugin", '#!/bin/sh\ncat > /dev/null; printf %s "$ANSWER"; exit $1\n').chmod(0o755)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text.replace("$ADMIN", self.admin).replace("$OTHER", self.other))
        return path

    def config(self, user, cluster=None, name="config", context="it"):
        config = {
            "clusters": [{"name": context, "cluster": self.cluster | (cluster or {})}],
            "users": [{"name": context, "user": user}],
            "contexts": [{"name": context, "context": {"cluster": context, "user": context}}],
            "current-context": context,
        }
        return str(self.write(name, json.dumps(config)))

    def kubectl(self, kubeconfig, *flags):
        """Who kubectl is, or None if it fails."""
        command = [self.plane.programs["kubectl"], "auth", "whoami", "--output=json", *flags]
        env = os.environ | {"KUBECONFIG": kubeconfig, "HOME": str(self.folder)}
        done = subprocess.run(command, env=env, input=b"", capture_output=True)
        return None if done.returncode else json.loads(done.stdout)["status"]["userInfo"]


@pytest.fixture
def home(plane, tmp_path):
    return Home(plane, tmp_path)


def identity(api):
    review = {"apiVersion": "authentication.k8s.io/v1", "kind": "SelfSubjectReview"}
    return api.request("POST", REVIEWS, review)["status"]["userInfo"]


def who(kubeconfig, context=None):
    with patch.dict(os.environ, KUBECONFIG=kubeconfig), closing(connect(context=context)) as api:
        return identity(api)


def plugin(status=0, **answer):
    text = json.dumps({"apiVersion": EXEC, "kind": "ExecCredential", "status": answer})
    env = [{"name": "ANSWER", "value": text}]
    fields = {"command": "./plugin", "args": [str(status)], "env": env, "interactiveMode": "IfAvailable"}
    return {"exec": {"apiVersion": EXEC, **fields}}


ADMIN, OTHER = {"token": "$ADMIN"}, "system:kube-controller-manager"
EVERYTHING = {
    "as": "zoë 训",
    "as-uid": "17",
    "as-groups": ["a", "b, c"],
    "as-user-extra": {"example.com/100%": ["x", "y,z"], "Scopes": ["view"]},
}
NO_CA = {"certificate-authority": ""}
USABLE = {
    "a token": ("admin", ADMIN, {}),
    "as": ("nobody", ADMIN | {"as": "nobody"}, {}),
    "as, with everything": ("zoë 训", ADMIN | EVERYTHING, {}),
    "as, by a plugin": ("nobody", plugin(token="$ADMIN") | {"as": "nobody"}, {}),
    "blank fields": ("admin", ADMIN | {"as": "", "as-groups": None, "exec": None}, {"proxy-url": ""}),
    "tokenFile": (OTHER, {"tokenFile": "token"}, {}),
    "tokenFile before token": (OTHER, ADMIN | {"tokenFile": "token"}, {}),
    "token when tokenFile is gone": ("admin", ADMIN | {"tokenFile": "gone"}, {}),
    "a certificate": ("carol", CAROL, {}),
    "a certificate in files": ("carol", {"client-certificate": "carol.crt", "client-key": "carol.key"}, {}),
    "a plugin's token": (OTHER, plugin(token="$OTHER"), {}),
    "a plugin's certificate": ("carol", plugin(clientCertificateData=CERTIFICATE, clientKeyData=KEY), {}),
    "a token before a plugin": ("admin", ADMIN | plugin(1), {}),
    "a certificate before a plugin": ("carol", CAROL | plugin(1), {}),
    "tls-server-name": ("admin", ADMIN, {"tls-server-name": "localhost"}),
}


@pytest.mark.parametrize("case", USABLE)
def test_muster_is_who_kubectl_is(home, case):
    name, user, cluster = USABLE[case]
    path = home.config(user, cluster)
    theirs = home.kubectl(path)
    assert (who(path), theirs["username"]) == (theirs, name)


UNUSABLE = {
    "groups alone": ("need `as`", ADMIN | {"as-groups": ["a"]}, {}),
    "a uid alone": ("need `as`", ADMIN | {"as-uid": "1"}, {}),
    "groups as text": ("as-groups", ADMIN | {"as": "x", "as-groups": "a"}, {}),
    "a line break": ("line break", ADMIN | {"as": "x\n"}, {}),
    "no right to impersonate": ("cannot impersonate", CAROL | {"as": "admin"}, {}),
    "no tokenFile": ("tokenFile", {"tokenFile": "gone"}, {}),
    "no key": ("not a pair", {"client-certificate": "carol.crt"}, {}),
    "two certificates": ("has both", CAROL | {"client-certificate": "carol.crt"}, {}),
    "a token and a password": ("has both", ADMIN | {"username": "a", "password": "b"}, {}),
    "a plugin that fails": ("failed with status 3", plugin(3, token="$ADMIN"), {}),
    "a plugin that gives nothing": ("neither a token", plugin(), {}),
    "a plugin with no apiVersion": ("apiVersion", {"exec": {"command": "./plugin"}}, {}),
    "a plugin with no command": ("command", {"exec": {"apiVersion": EXEC}}, {}),
    "a provider that is gone": ("azure", ADMIN | {"auth-provider": {"name": "azure"}}, {}),
    "no id-token": ("id-token", {"auth-provider": {"name": "oidc"}}, {}),
    "another server's name": ("elsewhere", ADMIN, {"tls-server-name": "elsewhere"}),
    "an unknown authority": ("verify failed", ADMIN, NO_CA),
    "false as text": ("insecure-skip-tls-verify", ADMIN, NO_CA | {"insecure-skip-tls-verify": "false"}),
    "an authority that is not asked": ("has both", ADMIN, {"insecure-skip-tls-verify": True}),
}


@pytest.mark.parametrize("case", UNUSABLE)
def test_muster_refuses_what_kubectl_refuses(home, case):
    says, user, cluster = UNUSABLE[case]
    path = home.config(user, cluster)
    assert home.kubectl(path) is None
    with pytest.raises(ApiError, match=says):
        who(path)


@pytest.mark.filterwarnings("ignore::urllib3.exceptions.InsecureRequestWarning")
def test_other_ways_to_trust_the_server(home):
    with open(home.cluster["certificate-authority"]) as authority:
        inline = {"certificate-authority-data": encoded(authority.read())}
    for cluster in (inline, {"insecure-skip-tls-verify": True}):
        assert who(home.config(ADMIN, NO_CA | cluster))["username"] == "admin"


def test_an_oidc_id_token_is_sent(home):
    run_kubectl(home.plane, "create", "serviceaccount", "oidc")
    token = run_kubectl(home.plane, "create", "token", "oidc").stdout.strip()
    config = {"id-token": token, "client-id": "it", "idp-issuer-url": home.cluster["server"]}
    path = home.config({"auth-provider": {"name": "oidc", "config": config}})
    assert who(path) == home.kubectl(path)


def test_in_a_list_of_files_the_first_to_say_a_thing_wins(home):
    first = home.config({"tokenFile": "../token"}, name="deeper/first", context="first")
    shadowed = home.config(ADMIN, name="shadowed", context="first")
    last = home.config(ADMIN, name="last", context="last")
    blank = [home.write("empty", ""), home.write("unset", 'current-context: ""\nusers: null\n')]
    paths = ":".join(map(str, [home.folder / "gone", *blank, "", first, shadowed, last]))
    theirs = home.kubectl(paths)
    assert (who(paths), theirs["username"], who(paths, "last")["username"]) == (theirs, OTHER, "admin")


def test_the_flag_is_one_file_that_must_exist_and_an_empty_one_is_none(home, monkeypatch):
    variable, other = home.config(ADMIN), home.config({"tokenFile": "token"}, name="a:b")
    monkeypatch.setenv("KUBECONFIG", variable)
    for flag, name in ((other, OTHER), ("", "admin")):
        with closing(connect(flag)) as api:
            theirs = home.kubectl(variable, f"--kubeconfig={flag}")
            assert (identity(api), theirs["username"]) == (theirs, name)
    for flag in (f"{variable}:{variable}", f"{home.folder}/gone", str(home.folder)):
        assert home.kubectl(variable, f"--kubeconfig={flag}") is None
        with pytest.raises(ApiError, match=f"cannot use {flag}: "):
            connect(flag)


@pytest.mark.parametrize(
    "words",
    [
        "audit",
        "why",
        "snapshot",
        "probe",
        "podgroups",
        "serve",
        "check --cluster",
        "fix --cluster",
        "explain --cluster",
    ],
)
def test_each_command_takes_the_kubeconfig_and_the_context(home, words):
    path = home.config(ADMIN)
    status, _, errors = muster(*words.split(), "--kubeconfig", path, "--context", "other")
    assert (status, errors) == (2, f'cannot use {path}: no context is called "other"\n')


@pytest.mark.parametrize("flag", ["--kubeconfig", "--context"])
def test_a_cluster_that_is_named_is_not_passed_over(flag):
    status, _, errors = muster("check", flag, "it")
    assert (status, "need --cluster" in errors) == (2, True)


def test_in_a_pod_the_home_kubeconfig_outranks_the_service_account(home, monkeypatch):
    home.config(ADMIN | {"as": "nobody"}, name=".kube/config")
    monkeypatch.delenv("KUBECONFIG")
    monkeypatch.delenv("POD_NAMESPACE", raising=False)
    monkeypatch.setenv("HOME", str(home.folder))
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", "127.0.0.1")
    monkeypatch.setattr(api_module, "_POD_NAMESPACE", home.write("namespace", "team-a"))
    with closing(connect()) as api:
        assert (identity(api)["username"], api.namespace) == ("nobody", "team-a")


def test_in_a_pod_a_context_with_only_a_namespace_uses_the_service_account(home, monkeypatch):
    def only_a_namespace(user):
        config = {
            "contexts": [{"name": "it", "context": {"namespace": "team", "user": "it"}}],
            "users": [{"name": "it", "user": user}],
            "current-context": "it",
        }
        return str(home.write("config", json.dumps(config)))

    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    assert connect(only_a_namespace({})) is None
    server = urlsplit(home.cluster["server"])
    monkeypatch.setenv("KUBERNETES_SERVICE_HOST", server.hostname)
    monkeypatch.setenv("KUBERNETES_SERVICE_PORT", str(server.port))
    monkeypatch.setattr(incluster_config, "SERVICE_TOKEN_FILENAME", str(home.write("mounted", "$OTHER")))
    monkeypatch.setattr(incluster_config, "SERVICE_CERT_FILENAME", home.cluster["certificate-authority"])
    with closing(connect(only_a_namespace({}))) as api:
        assert (identity(api)["username"], api.namespace) == (OTHER, "team")
    with pytest.raises(ApiError, match="no cluster"):
        connect(only_a_namespace({"as": "nobody"}))


@pytest.mark.parametrize(
    "unused",
    [{"exec": {"command": "aws"}}, {"exec": {"env": [{"value": "x"}]}}, {"auth-provider": {}}],
    ids=str,
)
def test_a_fault_of_an_unused_user_does_not_matter(home, unused):
    paths = home.config(ADMIN) + ":" + home.config(unused, name="unused", context="unused")
    assert who(paths) == home.kubectl(paths)


def test_a_token_file_is_read_again(home):
    with closing(connect(home.config({"tokenFile": "token"}))) as api:
        home.write("token", "$ADMIN")
        assert identity(api)["username"] == "admin"


@pytest.mark.parametrize(("year", "name"), [(2001, OTHER), (2999, "admin")])
def test_a_plugin_is_run_again_once_its_token_has_expired(home, year, name):
    user = plugin(token="$ADMIN", expirationTimestamp=f"{year}-01-01T00:00:00.123456789Z")
    with closing(connect(home.config(user))) as api:
        home.write("plugin", """#!/bin/sh\necho '{"status": {"token": "$OTHER"}}'""")
        assert identity(api)["username"] == name


def test_a_plugin_is_told_what_kubectl_tells_it(home):
    user = plugin(token="$ADMIN")
    user["exec"]["provideClusterInfo"] = True
    extension = {"name": "client.authentication.k8s.io/exec", "extension": {"audience": "x"}}
    path = home.config(user, {"extensions": [extension], "tls-server-name": "localhost"})
    home.write("plugin", '#!/bin/sh\necho $KUBERNETES_EXEC_INFO >> "$0.log"; printf %s "$ANSWER"')
    assert who(path) == home.kubectl(path)
    ours, theirs = map(json.loads, (home.folder / "plugin.log").read_text().splitlines())
    assert ours["spec"]["cluster"] == theirs["spec"]["cluster"]


def test_no_credentials_are_asked_for_over_plain_http(home):
    server = home.cluster["server"].replace("https", "http")
    with closing(connect(home.config(plugin(1), {"server": server}))) as api:
        assert api.host == server


def test_a_plugin_does_not_read_the_piped_manifests(home):
    job, env = json.dumps(b.job(b.template())).encode(), {"KUBECONFIG": home.config(plugin(token="$ADMIN"))}
    assert muster("check", "--cluster", stdin=job, env=env)[1].startswith(b"1 workload")


def test_a_key_is_not_written_to_a_file_that_a_kill_would_leave(home, monkeypatch):
    (scratch := home.folder / "scratch").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    with closing(connect(home.config(CAROL))) as api:
        assert (identity(api)["username"], os.listdir(scratch)) == ("carol", [])


@pytest.fixture
def proxy(home):
    """An HTTP proxy to the test's server, which notes each caller's login."""
    server_address = urlsplit(home.cluster["server"])

    class Tunnel(BaseHTTPRequestHandler):
        def do_CONNECT(self):
            self.server.logins.append(self.headers["Proxy-Authorization"])
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            with socket.create_connection(("127.0.0.1", server_address.port)) as far, suppress(OSError):
                other = {far: self.connection, self.connection: far}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(2**16):
                    other[ready].sendall(data)

    with ThreadingHTTPServer(("127.0.0.1", 0), Tunnel) as server:
        server.logins = []
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_proxy_is_used_when_kubectl_uses_it(home, proxy, monkeypatch):
    url, user = f"http://me:p%40ss@127.0.0.1:{proxy.server_port}", ADMIN | EVERYTHING
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "*")
    path = home.config(user, {"proxy-url": url})
    assert who(path) == home.kubectl(path)
    assert proxy.logins[:2] == ["Basic " + encoded("me:p@ss")] * 2

    proxy.logins.clear()
    for name, value in {"no_proxy": "", "NO_PROXY": "", "https_proxy": url, "HTTPS_PROXY": url}.items():
        monkeypatch.setenv(name, value)
    path = home.config(user)
    assert (who(path), proxy.logins) == (home.kubectl(path), [])


@pytest.mark.parametrize(
    ("no_proxy", "is_used"), [("", True), ("192.0.2.0/24", False), ("example.com", True)]
)
def test_the_environments_proxy_is_for_all_that_no_proxy_leaves(monkeypatch, no_proxy, is_used):
    monkeypatch.setenv("https_proxy", "http://127.0.0.1:1")
    monkeypatch.setenv("no_proxy", no_proxy)
    # Nothing is sent.
    assert (route_to(Cluster("https://192.0.2.1")).pools.proxy is not None) == is_used


def test_a_watch_impersonates(home):
    path = "/api/v1/namespaces"
    version = home.plane.api.request("GET", path)["metadata"]["resourceVersion"]
    home.plane.api.request("POST", path, {"metadata": {"name": "watched"}})
    with closing(connect(home.config(ADMIN | {"as": "nobody"}))) as api, pytest.raises(ApiError) as caught:
        next(api.events(path, version))
    assert (caught.value.status, '"nobody" cannot watch' in str(caught.value)) == (403, True)
    with closing(connect(home.config(ADMIN | {"as": "nobody", "as-groups": ["a", "system:masters"]}))) as api:
        events = api.events(path, version)
        assert [next(events)["type"], next(events)["type"]] == ["OPENED", "ADDED"]


@pytest.fixture(scope="module")
def secret_work(plane):
    job = b.job(b.template(b.container(limits={"memory": "512m"})), "hush", suspend=True)
    plane.api.request("POST", "/apis/batch/v1/namespaces/default/jobs", job)
    quota = b.with_metadata(b.quota({"pods": "0"}), name="hush")
    plane.api.request("POST", "/api/v1/namespaces/default/resourcequotas", quota)


@pytest.mark.parametrize("words", ["audit -o json", "why", "snapshot", "check --cluster"])
def test_no_command_reads_what_the_impersonated_user_may_not(home, secret_work, words):
    def run(user):
        job = json.dumps(b.job(b.template())).encode()
        return muster(*words.split(), stdin=job, env={"KUBECONFIG": home.config(user)})

    assert b"hush" in run(ADMIN)[1]
    _, output, errors = run(ADMIN | {"as": "nobody"})
    assert (b"hush" in output, "You may not" in output.decode() + errors) == (False, True)
