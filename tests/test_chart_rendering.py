import json
import re
from itertools import product

import pytest
import yaml

from tests.support import house
from tests.support.chart import CHART, helm, render
from tests.support.paths import ROOT
from webhook import __version__, settings
from webhook.server import registration

DECLARED = {
    "kinds": [
        {
            "group": "x.io",
            "version": "v1",
            "kind": "Run",
            "resource": "runs",
            "podSets": [{"template": "spec.t"}],
        }
    ]
}
EVERYTHING = {
    "image": {"repository": "example.com/muster", "tag": 7},
    "imagePullSecrets": [{"name": "pull"}],
    "port": 10250,
    "hostNetwork": True,
    "tolerations": [{"operator": "Exists"}],
    "tls": {"mode": "cert-manager"},
    **{key: {"enabled": True} for key in ("podGroups", "serviceMonitor", "prometheusRule", "networkPolicy")},
}


def by_kind(objects, kind):
    return [obj for obj in objects if obj["kind"] == kind]


def named(objects, kind, name):
    [found] = [obj for obj in by_kind(objects, kind) if obj["metadata"]["name"] == name]
    return found


def rights(objects, account):
    """Each is a namespace, a verb, a group, a resource and a name. None stands for any."""
    return {
        (binding["metadata"].get("namespace"), *right)
        for binding in by_kind(objects, "RoleBinding") + by_kind(objects, "ClusterRoleBinding")
        if binding["subjects"] == [{"kind": "ServiceAccount", "name": account, "namespace": "muster"}]
        for rule in named(objects, binding["roleRef"]["kind"], binding["roleRef"]["name"])["rules"]
        for right in product(
            rule["verbs"], rule["apiGroups"], rule["resources"], rule.get("resourceNames", [None])
        )
    }


@pytest.mark.parametrize("version", [3, 4])
@pytest.mark.parametrize("values", [None, EVERYTHING], ids=["defaults", "everything"])
def test_rendering_twice_gives_the_same_bytes_with_no_key_and_no_bundle(version, values):
    first, second = (helm(version, "template", CHART, values=values).stdout for _ in range(2))
    assert "MutatingWebhookConfiguration" in first
    assert first == second
    assert not re.search(r"caBundle|PRIVATE KEY|kind: Secret", first)
    assert helm(version, "lint", "--strict", CHART, values=values).returncode == 0


@pytest.mark.parametrize("config", [DECLARED, house.CONFIG | {"rules": {"big-jobs-queue": "warn"}}])
def test_the_chart_and_the_sandbox_register_the_same_webhooks(config):
    def service(path):
        return {"service": {"name": "muster", "namespace": "muster", "port": 443, "path": path}}

    rendered = render({"config": config})
    for ours in registration.configurations(
        "muster", settings.parse(config), service, ["kube-system", "muster"]
    ):
        [theirs] = by_kind(rendered, ours["kind"])
        plain, twins = theirs["webhooks"][:2], theirs["webhooks"][2:]
        assert (theirs["metadata"]["name"], plain) == (ours["metadata"]["name"], ours["webhooks"])
        # What the pods write is all that a twin lacks.
        for webhook in plain:
            webhook["name"] = f"secret-path.{webhook['name']}"
            del webhook["rules"], webhook["clientConfig"]["service"]["path"]
        assert twins == plain


@pytest.mark.parametrize("policy", ["Ignore", "Fail"])
def test_the_pods_are_told_the_failure_policy(policy):
    deployment = named(render({"webhook": {"failurePolicy": policy}}), "Deployment", "muster")
    assert f"--failure-policy={policy}" in deployment["spec"]["template"]["spec"]["containers"][0]["args"]


def test_options_reach_their_objects():
    rendered = render(EVERYTHING)
    pods = [deployment["spec"]["template"]["spec"] for deployment in by_kind(rendered, "Deployment")]
    assert {(pod["containers"][0]["image"], pod["imagePullSecrets"][0]["name"]) for pod in pods} == {
        ("example.com/muster:7", "pull")
    }
    assert (pods[0]["hostNetwork"], pods[0]["tolerations"]) == (True, [{"operator": "Exists"}])
    assert "--port=10250" in pods[0]["containers"][0]["args"]
    assert named(rendered, "NetworkPolicy", "muster")["spec"]["ingress"][0]["ports"][0]["port"] == 10250
    assert settings.parse(yaml.safe_load(by_kind(rendered, "ConfigMap")[0]["data"]["config.yaml"])).pod_groups

    serving = next(
        obj["spec"] for obj in by_kind(rendered, "Certificate") if obj["metadata"]["name"] == "muster"
    )
    assert serving["dnsNames"] == ["muster.muster.svc"]
    assert {"name": "tls", "secret": {"secretName": serving["secretName"]}} in pods[0]["volumes"]
    assert serving["issuerRef"]["name"] in [
        issuer["metadata"]["name"] for issuer in by_kind(rendered, "Issuer")
    ]
    annotations = by_kind(rendered, "MutatingWebhookConfiguration")[0]["metadata"]["annotations"]
    assert annotations["cert-manager.io/inject-ca-from"] == "muster/muster"
    assert "secrets" not in json.dumps(by_kind(rendered, "Role") + by_kind(rendered, "ClusterRole"))


@pytest.mark.parametrize(
    "values",
    [
        {"replica": 3},
        {"config": {"rules": {"tiny": "warn"}}},
        {"config": {"rules": {"gpu-name": "never"}}},
        {"config": {"injectedContainers": {"pytorch": {}}}},
        {"config": {"sidecars": [{"requests": {"cpu": 1}}]}},
        {"config": {"kinds": [DECLARED["kinds"][0] | {"podSets": []}]}},
        {"config": {"kinds": [DECLARED["kinds"][0] | {"minAvailable": "spec..x"}]}},
        {"webhook": {"failurePolicy": "fail"}},
        {"tls": {"mode": "secret"}},
        {"watch": {"enabled": "false"}},
        {"watch": {"metricsFrom": [{}]}},
    ],
)
@pytest.mark.parametrize("version", [3, 4])
def test_a_mistaken_value_fails_before_anything_is_installed(values, version):
    assert helm(version, "template", CHART, values=values).returncode != 0


@pytest.mark.parametrize("version", [3, 4])
def test_the_schema_takes_each_example_of_the_settings_and_each_spelling(version):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/settings.md").read_text(), re.DOTALL)
    config = yaml.safe_load("".join(examples)) | {"podLevelResources": True, "schedulers": {"mine": "none"}}
    assert config["rules"]["tiny-memory"] is False
    done = helm(version, "template", CHART, values={"config": config})
    assert done.returncode == 0, done.stderr


def test_the_chart_has_the_packages_version():
    assert yaml.safe_load((CHART / "Chart.yaml").read_text())["appVersion"] == __version__


def test_both_configurations_opt_out_of_the_aks_enforcer_and_take_more_annotations():
    rendered = render({"webhook": {"annotations": {"a.io/b": "c"}}})
    found = [
        obj["metadata"]["annotations"] for obj in rendered if obj["kind"].endswith("WebhookConfiguration")
    ]
    assert found == [{"admissions.enforcer/disabled": "true", "a.io/b": "c"}] * 2


def test_no_user_is_fixed_and_security_contexts_can_be_set():
    assert not re.search("runAsUser|runAsGroup", json.dumps(render(EVERYTHING)))
    assert re.search(r"^USER [1-9]\d*:", (CHART.parents[1] / "Dockerfile").read_text(), re.MULTILINE)
    values = {"podSecurityContext": {"runAsUser": 7}, "securityContext": {"readOnlyRootFilesystem": False}}
    for deployment in by_kind(render(EVERYTHING | values), "Deployment"):
        pod = deployment["spec"]["template"]["spec"]
        assert {"runAsUser": 7, "runAsNonRoot": True}.items() <= pod["securityContext"].items()
        container = pod["containers"][0]["securityContext"]
        assert (container["readOnlyRootFilesystem"], container["allowPrivilegeEscalation"]) == (False, False)


def test_the_watcher_reads_no_secret_or_log_and_writes_only_events_and_its_summary():
    granted = rights(render({"config": DECLARED}), "muster-watch")
    reads = {right for right in granted if right[1] in ("list", "watch")}
    assert granted - reads == {
        (None, "create", "", "events", None),
        (None, "patch", "", "events", None),
        ("muster", "patch", "", "configmaps", "muster-room"),
        ("kube-system", "get", "", "configmaps", "cluster-autoscaler-status"),
    }
    resources = {right[3] for right in reads}
    assert {"pods", "events", "nodes", "jobs", "rayjobs", "localqueues", "runs"} <= resources
    assert [each for each in resources if re.search(r"secrets|configmaps|[*/]", each)] == []


def test_turning_the_watcher_off_leaves_none_of_it_and_takes_its_summary_from_the_webhook():
    on, off = render(EVERYTHING), render(EVERYTHING | {"watch": {"enabled": False}})
    assert not re.search("muster.watch|muster-room", json.dumps(off))
    assert rights(on, "muster") ^ rights(off, "muster") == {
        ("muster", verb, "", "configmaps", "muster-room") for verb in ("get", "list", "watch")
    }
    assert json.dumps(on).count('"--summary=muster/muster-room"') == 2


@pytest.mark.parametrize("version", [3, 4])
def test_values_from_before_the_watcher_give_its_defaults(version):
    assert render({"watch": None}, version) == render(version=version)


@pytest.mark.parametrize("version", [3, 4])
def test_only_the_named_peers_reach_the_watcher(version):
    def peers(values):
        policy = named(render(values, version), "NetworkPolicy", "muster-watch")["spec"]
        assert policy["policyTypes"] == ["Ingress"]
        return [rule["from"] for rule in policy.get("ingress", [])]

    monitoring = {"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "monitoring"}}}
    ours = {"podSelector": {"matchLabels": {"app": "prometheus"}}}
    assert peers(None) == [[monitoring]]
    assert peers({"watch": {"metricsFrom": [ours]}}) == [[ours]]
    assert peers({"watch": {"metricsFrom": []}}) == []


@pytest.mark.parametrize("name", ["muster", "muster-watch"])
def test_each_monitor_service_and_policy_selects_only_its_own(name):
    rendered = render(EVERYTHING)
    services = {obj["metadata"]["name"]: obj["metadata"] for obj in by_kind(rendered, "Service")}
    pods = {
        obj["metadata"]["name"]: obj["spec"]["template"]["metadata"]
        for obj in by_kind(rendered, "Deployment")
    }
    monitor, service, policy = (
        named(rendered, kind, name)["spec"] for kind in ("ServiceMonitor", "Service", "NetworkPolicy")
    )
    for selector, among in [
        (monitor["selector"]["matchLabels"], services),
        (service["selector"], pods),
        (policy["podSelector"]["matchLabels"], pods),
    ]:
        assert [key for key, each in among.items() if selector.items() <= each["labels"].items()] == [name]
    assert monitor["endpoints"][0]["port"] == service["ports"][0]["name"]
