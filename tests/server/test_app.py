import base64
import json

import jsonpatch
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support import builders as b
from tests.support.admitting import main_resources
from tests.support.breaking import break_rule
from webhook import settings
from webhook.server.app import create_app
from webhook.view import EMPTY
from webhook.view.sources import view_of

MISPLACED = b.job(
    b.template(b.container(env=[{"name": "TOKEN", "value": "s3cret"}]), resources={"limits": {b.GPU: 1}})
)


@pytest.fixture
def client():
    return create_app().test_client()


def answer(client, obj, path="/mutate"):
    reply = client.post(path, json=b.review(obj))
    assert (reply.status_code, reply.json["apiVersion"], reply.json["kind"]) == (
        200,
        "admission.k8s.io/v1",
        "AdmissionReview",
    )
    assert reply.json["response"]["uid"] == "uid-1"
    return reply.json["response"]


def metric(client, name, **labels):
    samples = [
        s for family in text_string_to_metric_families(client.get("/metrics").text) for s in family.samples
    ]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def test_a_repair_is_patched_told_counted_and_logged_without_the_object(client, capsys):
    response = answer(client, MISPLACED)
    patched = jsonpatch.apply_patch(MISPLACED, json.loads(base64.b64decode(response["patch"])))
    assert patched["spec"]["template"]["spec"]["containers"][0]["resources"] == {"limits": {b.GPU: 1}}
    assert (response["patchType"], response["auditAnnotations"]) == (
        "JSONPatch",
        {"repair": "pod-level-resources"},
    )
    assert ["muster fix" in warning for warning in response["warnings"]] == [True]
    assert metric(client, "muster_reviews_total", kind="Job", outcome="patched") == 1
    assert metric(client, "muster_findings_total", rule="pod-level-resources", severity="repair") == 1
    assert metric(client, "muster_review_duration_seconds_count") == 1
    [line] = capsys.readouterr().out.splitlines()
    assert {"kind": "Job", "outcome": "patched", "rules": ["pod-level-resources"]}.items() <= json.loads(
        line
    ).items()
    assert "s3cret" not in line
    assert (
        answer(client, patched) == answer(client, patched, "/validate") == {"uid": "uid-1", "allowed": True}
    )


@pytest.mark.parametrize("path", ["/mutate", "/validate"])
def test_a_denial_has_no_patch(client, path):
    response = answer(client, b.job(b.sized(gpu="0.5")), path)
    assert (response["allowed"], "patch" in response) == (False, False)
    assert response["status"]["message"].startswith("[fractional-device] spec.template.spec.containers[0]")


def envelope(**request):
    return json.dumps({"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "request": request})


@pytest.mark.parametrize(
    ("body", "says"),
    [
        ("", "not JSON"),
        (b"\xff", "not JSON"),
        ("[]", "not a list"),
        (json.dumps(MISPLACED), 'kind must be "AdmissionReview", and is "Job"'),
        ('{"kind": "AdmissionReview", "apiVersion": "admission.k8s.io/v1beta1"}', "v1beta1"),
        ('{"kind": "AdmissionReview", "apiVersion": "admission.k8s.io/v1"}', "no request"),
        (envelope(uid=1), "request.uid"),
        (envelope(uid="1", operation="CREATE", object="pod"), "request.object"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_body_that_is_no_review_gets_a_400_that_says_why(client, body, says):
    reply = client.post("/mutate", data=body)
    assert reply.status_code == 400
    assert says in reply.text


@pytest.mark.parametrize(
    "request_fields",
    [
        {"operation": "DELETE", "oldObject": MISPLACED},
        {"operation": "UPDATE", "subResource": "status", "object": MISPLACED},
        {"operation": "CREATE", "object": {"apiVersion": "v1", "kind": "Unheard"}},
    ],
)
def test_what_is_not_ours_is_allowed_untouched(client, request_fields):
    reply = client.post("/mutate", data=envelope(uid="1", **request_fields))
    assert reply.json["response"] == {"uid": "1", "allowed": True}
    assert metric(client, "muster_reviews_total", kind="Unheard") == 0


def test_our_own_bug_admits_the_object_with_a_warning_a_log_line_and_a_metric(caplog):
    def broken():
        raise KeyError(json.dumps(MISPLACED))

    client = create_app(view=broken).test_client()
    response = answer(client, MISPLACED)
    assert (response["allowed"], "patch" in response) == (True, False)
    assert "admitted unchanged" in response["warnings"][0]
    assert metric(client, "muster_reviews_total", outcome="error") == 1
    assert "KeyError" in caplog.text
    assert "s3cret" not in caplog.text


def test_a_bug_in_one_check_leaves_the_repair_and_is_counted_by_rule(client, monkeypatch, caplog):
    break_rule(monkeypatch, "tiny-memory")
    response = answer(client, MISPLACED)
    patched = jsonpatch.apply_patch(MISPLACED, json.loads(base64.b64decode(response["patch"])))
    assert main_resources(patched) == {"limits": {b.GPU: 1}}
    assert (
        response["warnings"][0] == "muster [tiny-memory] failed on this object (KeyError), so it was skipped"
    )
    assert metric(client, "muster_rule_errors_total", rule="tiny-memory") == 1
    assert metric(client, "muster_reviews_total", outcome="patched") == 1
    assert ("KeyError in rule tiny-memory" in caplog.text, "s3cret" in caplog.text) == (True, False)


def test_warnings_fit_the_api_servers_limits_and_users_text_stays_text(client):
    names = [f"line\nbreak\x1b[31m{'x' * 300}{number}" for number in range(200)]
    containers = [b.container(name, requests={f"a.io/~0-{number}": 1}) for number, name in enumerate(names)]
    roles = {"a/b~c\n": (1, b.template(*(c | {"limits": {"cpu": 1}, "resources": {}} for c in containers)))}
    roles["a/b~c\n"][1]["spec"]["containers"].append(b.container("tensorflow"))
    obj = b.kubeflow("TFJob", roles)
    response = answer(client, obj)
    assert sum(map(len, response["warnings"])) <= 2048
    assert all(len(warning) <= 256 and warning.isprintable() for warning in response["warnings"])
    assert all("muster fix" in warning for warning in response["warnings"][:-1])
    # One warning for each container, and one for the role.
    assert f"{202 - len(response['warnings'])} more" in response["warnings"][-1]
    patched = jsonpatch.apply_patch(obj, json.loads(base64.b64decode(response["patch"])))
    assert patched["spec"]["tfReplicaSpecs"]["a/b~c\n"]["template"]["spec"]["containers"][199][
        "resources"
    ] == {"limits": {"cpu": 1}}


def test_health_and_readiness():
    client = create_app(not_ready=lambda: "reading the cluster").test_client()
    assert [client.get(path).status_code for path in ("/healthz", "/readyz", "/mutate", "/")] == [
        200,
        503,
        405,
        404,
    ]


TINY = b.job(b.sized(memory="512m"))


@pytest.mark.parametrize(
    ("config", "obj", "old", "would_deny"),
    [
        ({"mode": "warn"}, TINY, None, 1),
        ({"rules": {"tiny-memory": "warn"}}, TINY, None, 1),
        ({"mode": "warn"}, TINY, TINY, 0),
        ({"mode": "warn"}, b.owned_by(TINY, "batch/v1", "CronJob"), None, 0),
        ({"mode": "warn"}, b.kubeflow("PyTorchJob", {"Worker": (2, b.sized(gpu=8))}), None, 0),
    ],
)
def test_a_finding_is_counted_once_and_as_a_denial_only_if_enforcing_would_deny(config, obj, old, would_deny):
    client = create_app(settings.parse(config)).test_client()
    for path in ("/mutate", "/validate"):
        client.post(path, json=b.review(obj, old))
    assert (metric(client, "muster_findings_total"), metric(client, "muster_would_deny_total")) == (
        1,
        would_deny,
    )


def test_namespaces_past_two_hundred_are_counted_together():
    client = create_app(settings.parse({"mode": "warn"})).test_client()
    for number in [*range(205), 0]:
        review = b.review(TINY)
        review["request"]["namespace"] = f"team-{number}"
        client.post("/validate", json=review)
    counts = [
        metric(client, "muster_would_deny_total", workload_namespace=name) for name in ("team-0", "(other)")
    ]
    assert counts == [2, 5]


def test_a_callers_own_hook_sees_a_review_and_the_answer_is_the_same(client):
    app, seen = create_app(), []
    app.before_request(lambda: seen.append("review"))
    assert (answer(app.test_client(), MISPLACED), seen) == (answer(client, MISPLACED), ["review"])


@pytest.mark.parametrize("has_hook", [False, True])
def test_only_the_caller_of_a_current_path_has_the_cluster_in_view(has_hook, capsys):
    limits = b.with_metadata(b.limit_range(default={"cpu": "7"}), namespace="default")
    app = create_app(view=lambda: view_of([limits], EMPTY), is_current_path="/mutate/s3cret".__eq__)
    if has_hook:
        app.before_request(lambda: None)
    client, job = app.test_client(), b.job(b.template())

    def sees_the_default(path):
        patch = json.loads(base64.b64decode(answer(client, job, path)["patch"]))
        return (
            '"7"' in jsonpatch.apply_patch(job, patch)["metadata"]["annotations"]["muster.dev/min-resources"]
        )

    assert sees_the_default("/mutate/s3cret?timeout=5s")
    for path in ("/mutate", "/mutate/s3cre"):
        assert not sees_the_default(path)
        # An API server gets no verdict that the namespace's mode might have changed.
        reply = client.post(f"{path}?timeout=5s", json=b.review(job))
        assert (reply.status_code, reply.headers["Retry-After"]) == (429, "1")
    assert "s3cre" not in capsys.readouterr().out + client.get("/metrics").text


def test_a_server_with_no_secret_path_has_no_such_route(client):
    assert client.post("/mutate/x", json=b.review(MISPLACED)).status_code == 404
