"""`muster serve` itself, on loopback, with clients that misbehave."""

import json
import os
import resource
import signal
import socket
import ssl
from contextlib import ExitStack, closing

import pytest

from certs import directory
from tests.support import builders as b
from tests.support.commands import call, fetch, muster, worker_of
from tests.support.kube import eventually
from webhook.sandbox.processes import free_ports
from webhook.sandbox.webhook import LocalWebhook

REVIEW = json.dumps(b.review(b.job(b.sized(cpu=1)))).encode()
MIB = 2**20


def started(folder, *flags, env=None):
    server = LocalWebhook(folder, flags, env)
    server.process.wait_until(server.is_ready)
    return server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its worker may map no more than the chart's memory limit, and use a minute of CPU."""
    running = started(tmp_path_factory.mktemp("server"))
    resource.prlimit(worker_of(running.process), resource.RLIMIT_DATA, (512 * MIB, 512 * MIB))
    resource.prlimit(worker_of(running.process), resource.RLIMIT_CPU, (60, 60))
    yield running
    running.process.kill()
    assert running.process.log.read_text().count("Booting worker") == 1


@pytest.fixture
def own(tmp_path):
    servers = []
    yield lambda *flags, **more: servers.append(started(tmp_path, *flags, **more)) or servers[-1]
    for running in servers:
        running.process.kill()


def opened(server, stack, sent=b""):
    connection = stack.enter_context(closing(server.connection()))
    connection.connect()
    connection.sock.sendall(sent)
    return connection.sock


def head(length):
    return b"POST /mutate HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % length


def with_cpu(literal):
    return REVIEW.replace(b'"cpu": "1"', b'"cpu": ' + literal)


def with_note(text):
    return REVIEW.replace(b'"image":', b'"args": ["%s"], "image":' % text)


CHUNKED = b"POST /mutate HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n"
ALL_CHUNKS = CHUNKED + b"%x\r\n%s\r\n0\r\n" % (len(REVIEW), REVIEW)


@pytest.mark.parametrize(
    ("body", "status", "says"),
    [
        pytest.param(b" " * (7 * MIB + 1), 413, b"7 MiB", id="over 7 MiB"),
        pytest.param([b" " * MIB] * 8, 413, b"7 MiB", id="chunked, over 7 MiB"),
        pytest.param([REVIEW[:9], REVIEW[9:]], 200, b'"patch"', id="chunked"),
        pytest.param(REVIEW.ljust(7 * MIB), 200, b'"patch"', id="just 7 MiB"),
        pytest.param(b"[" * 1000, 400, b"not JSON that can be read", id="open brackets"),
        pytest.param(
            with_cpu(b"[" + b"{}," * 2 * MIB + b"1]"), 200, b"maps and lists", id="millions of maps"
        ),
        pytest.param(b"[" + b"{}," * MIB + b"1]", 400, b"maps and lists", id="the same, and no review"),
        pytest.param(with_note(b"x" * 7 * MIB), 200, b"7 MiB", id="a review over 7 MiB"),
        pytest.param(with_note(b"[" * 500_001), 200, b'"patch"', id="brackets in a string"),
        pytest.param(with_note(b'\\"{\\\\' * 500_001), 200, b'"patch"', id="brackets among escapes"),
        pytest.param(b'"' + b'\\"[' * 2 * MIB, 400, b"not JSON", id="a string that never ends"),
        pytest.param(b"[" + b'"[",' * MIB + b"1]", 400, b"not a list", id="a million strings"),
        pytest.param(with_cpu(b"[" * 100_000 + b"]" * 100_000), 200, b"depth", id="deep nesting"),
        pytest.param(
            with_cpu(b"[" * 900 + b"]" * 900), 200, b"a list is not a quantity", id="nesting that parses"
        ),
        pytest.param(with_cpu(b'"1e999999999"'), 200, b"exponent beyond", id="exponent"),
        pytest.param(with_cpu(b"1e999999999"), 400, b"infinity", id="bare exponent"),
        pytest.param(with_cpu(b'"%s"' % (b"9" * 100_000)), 200, b"longer than 100", id="digits"),
        pytest.param(with_cpu(b"9" * 100_000), 400, b"infinity", id="bare digits"),
    ],
)
def test_extreme_input_gets_a_short_clear_answer(server, body, status, says):
    found, text = fetch(server, "/mutate", body)
    assert (found, says in text) == (status, True), text
    assert len(text) < 1000


def test_a_three_mebibyte_update_is_answered(server):
    groups = [b.ray_group(b.sized(cpu=1, memory="1Gi", gpu=1), name=f"group-{n}") for n in range(3000)]
    obj = b.ray_cluster(b.sized(cpu=1), *groups)
    obj["spec"]["padding"] = "x" * (3 * MIB - len(json.dumps(obj)))
    status, text = fetch(server, "/mutate", b.review(obj, obj))
    assert (status, json.loads(text)["response"].keys()) == (200, {"uid", "allowed", "patch", "patchType"})


def test_a_costly_review_holds_up_no_other_and_is_refused(server):
    # The search for a near name is slowest among long names that repeat themselves.
    volumes = [{"name": f"{'ab' * 98}{n:03}"} for n in range(100)]
    mounts = [{"name": f"{'aab' * 65}{n:03}", "mountPath": f"/{n}"} for n in range(30)]
    spec = {"containers": [{"name": "main", "image": "app", "volumeMounts": mounts}], "volumes": volumes}
    body = json.dumps(b.review(b.manifest("v1", "Pod", spec))).encode()
    with closing(server.connection()) as costly, closing(server.connection()) as ordinary:
        costly.request("POST", "/validate?timeout=30s", body)
        assert all(b'"patch"' in call(ordinary, "/mutate", REVIEW)[1] for _ in range(20))
        costly.sock.setblocking(False)
        with pytest.raises(ssl.SSLWantReadError):
            costly.sock.recv(1)
        costly.sock.settimeout(30)
        response = json.load(costly.getresponse())["response"]
    assert (response["allowed"], response["auditAnnotations"]) == (False, {"deny": "too-large"})


def test_a_client_that_does_not_wait_for_a_long_review_gets_it_and_is_sent_away(server):
    large = with_note(b"x" * 100_000)
    with ExitStack() as stack:
        stream = opened(server, stack, head(len(large)) + large + head(len(REVIEW)) + REVIEW).makefile("rb")
        assert stack.enter_context(stream).readline() == b"HTTP/1.1 200 OK\r\n"
        assert b"Connection: close" in stream.read()


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"\x00\x01\r\n\r\n", b"400"),
        (b"GET / HTTP/1.1\r\nX: " + b"x" * 200_000, b"431"),
        (head(2**40), b"413"),
        (b"POST /mutate HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n", b"100"),
        (ALL_CHUNKS + b"".join(b"X-%d: y\r\n" % n for n in range(100_000)), b"431"),
        (ALL_CHUNKS + b"X: " + b"y" * MIB, b"431"),
        (CHUNKED + b"1;" + b"y" * MIB, b"431"),
        (ALL_CHUNKS + b"X: y\r\n\r\n", b"200"),
    ],
    ids=[
        "garbage",
        "endless header",
        "huge length",
        "expect",
        "endless trailers",
        "one endless trailer",
        "endless extension",
        "a trailer",
    ],
)
def test_http_that_is_unusual(server, sent, status):
    with ExitStack() as stack:
        assert opened(server, stack, sent).recv(4096).split()[1] == status


def test_two_hundred_stalled_connections_hold_nothing_up_and_are_closed(server):
    with ExitStack() as stack:
        silent = [
            stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30)) for _ in range(50)
        ]
        stages = (b"", b"POST /mut", head(len(REVIEW)) + REVIEW[:50])
        stalled = [opened(server, stack, sent) for sent in stages for _ in range(50)]
        with closing(server.connection()) as connection:
            assert {call(connection, "/mutate", REVIEW)[0] for _ in range(100)} == {200}
        # They were all answered before the stalled ones' time was up.
        stalled[-1].sendall(REVIEW[50:])
        assert b" 200 " in stalled[-1].recv(4096)
        assert b" 408 " in stalled[-2].recv(4096)
        assert silent[0].recv(1) == b""


def test_large_unfinished_bodies_cannot_fill_the_memory_or_crowd_out_a_small_one(server):
    with ExitStack() as stack:
        stalled, other = [], stack.enter_context(closing(server.connection()))
        for _ in range(12):
            stalled.append(opened(server, stack, head(7 * MIB) + b" " * (7 * MIB - 1)))
            # Connections are read in turns, so this is enough for the whole body. Eight then fill the room.
            assert {call(other, "/healthz")[0] for _ in range(100)} == {200}
        stalled[-1].sendall(b" ")
        assert b" 503 " in stalled[-1].recv(4096)
        crowded = json.loads(fetch(server, "/mutate", with_note(b"x" * 2 * MIB))[1])["response"]
        assert (crowded["allowed"], "ran out of room" in crowded["warnings"][0]) == (True, True)
        assert fetch(server, "/mutate", REVIEW)[0] == 200


def test_a_killed_worker_is_replaced(own):
    running = own()
    killed = worker_of(running.process)
    os.kill(killed, signal.SIGKILL)
    eventually(lambda: worker_of(running.process) != killed)
    assert fetch(running, "/mutate", REVIEW)[0] == 200


def test_a_request_that_was_accepted_before_sigterm_is_answered_after_the_listener_closes(own):
    running = own("--shutdown-delay=0")

    def is_refusing():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", running.port)) != 0

    with ExitStack() as stack:
        unfinished = opened(running, stack, head(len(REVIEW)) + REVIEW[:50])
        opened(running, stack)  # An idle connection must not hold up the exit.
        os.kill(running.process.pid, signal.SIGTERM)
        eventually(is_refusing)
        unfinished.sendall(REVIEW[50:])
        reply = unfinished.recv(4096)
        assert (b" 200 " in reply, b"Connection: close" in reply) == (True, True)
        eventually(lambda: not running.process.is_running())
    assert running.process.terminate() == 0
    assert not list(running.tls_dir.parent.glob("muster-*"))


def test_new_certificate_files_are_served_and_broken_ones_are_not(own, tmp_path):
    running = own()
    first = directory.read(running.tls_dir, "tls.crt")
    directory.ensure(tmp_path / "next")
    for name, served in (("tls.crt", first), ("tls.key", directory.read(tmp_path / "next", "tls.crt"))):
        directory.write(running.tls_dir, {name: directory.read(tmp_path / "next", name)})
        assert ssl.get_server_certificate(("127.0.0.1", running.port)).encode() == served


def test_readiness_waits_only_so_long_for_a_cluster_that_is_away(own, tmp_path):
    away = {
        "clusters": [{"name": "a", "cluster": {"server": f"https://127.0.0.1:{free_ports(1)[0]}"}}],
        "contexts": [{"name": "a", "context": {"cluster": "a"}}],
        "current-context": "a",
    }
    (tmp_path / "kubeconfig").write_text(json.dumps(away))
    running = own("--sync-timeout=1", env={"KUBECONFIG": str(tmp_path / "kubeconfig")})
    assert b'"allowed":true' in fetch(running, "/mutate", REVIEW)[1]
    assert all(json.loads(line)["level"] for line in running.process.log.read_text().splitlines())


def test_a_start_that_cannot_work_says_why(tmp_path):
    (tmp_path / "tls.crt").write_text("not a certificate")
    (tmp_path / "config.yaml").write_text("rule: {}\n")
    secret = ("--tls-secret=a", "--namespace=a", "--service=a", "--port=0")
    for flags, says in [
        (["--tls-dir", tmp_path], "cannot serve with tls.crt"),
        (["--config", tmp_path / "config.yaml"], "did you mean rules"),
        (secret, "--tls-secret needs a cluster"),
    ]:
        status, _, errors = muster("serve", *flags)
        assert (status != 0, says in errors) == (True, True), errors


def test_reviews_go_on_while_nobody_reads_the_log(tmp_path):
    os.mkfifo(tmp_path / "muster.log")
    with open(os.open(tmp_path / "muster.log", os.O_RDONLY | os.O_NONBLOCK), "rb") as unread:
        running = started(tmp_path)
        try:
            with closing(running.connection(timeout=10)) as connection:
                assert {call(connection, "/mutate", REVIEW)[0] for _ in range(1000)} == {200}
                assert call(connection, "/healthz")[0] == 200
                metrics = call(connection, "/metrics")[1].decode()
            dropped = float(
                metrics.partition('muster_log_lines_dropped_total{stream="stdout"} ')[2].split()[0]
            )
            written = [json.loads(line)["message"] for line in unread.read().splitlines()].count("review")
            assert (dropped > 0, written + dropped) == (True, 1000)
        finally:
            running.process.kill()
