"""The Secrets, ConfigMaps and claims that Spark and its operator add to a pod, as volumes and variables."""

from webhook.fields import Object, as_map, as_text, maps_in
from webhook.kinds.spark_sizes import Sizes

# Spark makes a claim that is called so.
ON_DEMAND = "OnDemand"


def mounted_volumes(application: Object, fields: Object, sizes: Sizes) -> list[Object]:
    """`fields` are the driver's or the executors'."""
    secrets = [each.get("name") for each in maps_in(fields.get("secrets"))]
    secrets += sizes.conf_under("spark.kubernetes.{}.secrets.")
    config_maps = [each.get("name") for each in maps_in(fields.get("configMaps"))]
    config_maps += [application.get("sparkConfigMap"), application.get("hadoopConfigMap")]
    found: list[Object] = [{"secret": {"secretName": name}} for name in secrets if as_text(name)]
    found += [{"configMap": {"name": name}} for name in config_maps if as_text(name)]
    options = sizes.conf_under("spark.kubernetes.{}.volumes.persistentVolumeClaim.")
    for key, claim in options.items():
        if key.endswith(".options.claimName"):
            named = {"name": key.removesuffix(".options.claimName")}
            found += [named | each for each in _claim(as_text(claim), options, key.removesuffix("claimName"))]
    return [{"name": f"spark-added-{index}"} | each for index, each in enumerate(found)]


def _claim(name: str, options: Object, prefix: str) -> list[Object]:
    storage_class, size = options.get(f"{prefix}storageClass"), options.get(f"{prefix}sizeLimit")
    if name == ON_DEMAND or "SPARK_EXECUTOR_ID" in name or (storage_class and size):
        spec = {"storageClassName": storage_class, "resources": {"requests": {"storage": size}}}
        return [{"ephemeral": {"volumeClaimTemplate": {"spec": spec}}}] if storage_class else []
    return [{"persistentVolumeClaim": {"claimName": name}}] if name else []


def secret_variables(fields: Object, sizes: Sizes) -> list[Object]:
    references = {name: as_map(each) for name, each in as_map(fields.get("envSecretKeyRefs")).items()}
    for name, text in sizes.conf_under("spark.kubernetes.{}.secretKeyRef.").items():
        secret, _, key = as_text(text).partition(":")
        references.setdefault(name, {"name": secret, "key": key})
    return [{"name": name, "valueFrom": {"secretKeyRef": each}} for name, each in references.items()]
