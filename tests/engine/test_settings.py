import pytest

from webhook import settings

KIND = {"group": "x.io", "version": "v1", "kind": "Run", "resource": "runs"}


def test_an_empty_file_gives_the_defaults():
    assert settings.parse(None) == settings.parse({}) == settings.DEFAULTS


@pytest.mark.parametrize(
    ("document", "says"),
    [
        ({"gpuResources": "a/b"}, 'unknown key "gpuResources"; did you mean gpuResource'),
        ({"rules": {"tiny": "warn"}}, 'rules: unknown key "tiny"'),
        ({"rules": {"gpu-name": True}}, "rules.gpu-name: expected one of enforce, warn, off"),
        ({"gpuResource": "gpu"}, "not a device name"),
        ({"podLevelResources": "maybe"}, "auto, true, false"),
        ({"allowSkippingChecks": "yes"}, "true or false"),
        ({"schedulers": {"mine": "slurm"}}, "schedulers.mine"),
        ({"sidecars": [{"name": "a", "requests": {"memory": "1GB"}}]}, '"1GB"'),
        ({"kinds": [KIND]}, "at least one template"),
        ({"kinds": [KIND | {"podSets": [{"template": "spec..x"}]}]}, "not a path"),
        ({"kinds": [KIND | {"podSets": [{"template": "spec.t", "replicas": "spec.*.n"}]}]}, "at most 0"),
        ([], "expected a map"),
    ],
)
def test_a_mistake_is_named(document, says):
    with pytest.raises(settings.SettingsError, match=says):
        settings.parse(document)
