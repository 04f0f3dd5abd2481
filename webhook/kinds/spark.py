"""SparkApplication and its scheduled form. The driver makes the executors, and can work with few of them."""

import re
from collections.abc import Iterator
from functools import partial

from webhook import annotations, records
from webhook.fields import Object, Path, annotations_of, as_map, as_text, dotted, get, maps_in
from webhook.kinds.derived_name import DerivedName, Form
from webhook.kinds.kind import Docs, Kind
from webhook.kinds.layers import add_as_made, as_written, only, with_resources
from webhook.kinds.pod_set import UNBOUNDED, PodSet
from webhook.kinds.reader import Reader, whole_number
from webhook.kinds.spark_sizes import Sizes
from webhook.kinds.spark_volumes import ON_DEMAND, mounted_volumes, secret_variables
from webhook.kinds.workload import Policy, Workload
from webhook.resources import names

_OF_THE_POD = ("affinity", "tolerations", "schedulerName", "priorityClassName", "hostNetwork", "hostAliases")
_OF_THE_CONTAINER = ("image", "securityContext", "env", "envFrom", "volumeMounts")
_PRIORITY_CLASS = ("batchSchedulerOptions", "priorityClassName")
_VERSION = re.compile(r"v?([0-9]{1,3})\.([0-9]{1,3})")

# With one of these the driver acts as someone else, or makes no pods itself.
_OTHER_WAYS = (
    "spark.kubernetes.authenticate.driver.oauthToken",
    "spark.kubernetes.authenticate.driver.client",
    "spark.kubernetes.authenticate.driver.mounted.",
    "spark.kubernetes.allocation.pods.allocator",
    "spark.kubernetes.driver.master",
    "spark.master",
)


def makes_pods(workload: Workload, pod_set: PodSet) -> bool:
    """Whether it is a driver that makes its executors with its ServiceAccount's rights."""
    owner = workload.owner_of(pod_set)
    if owner.kind.group != SPARK_APPLICATION.group or pod_set.name != "driver":
        return False
    conf = owner.at((*pod_set.path[:-1], "sparkConf"))
    return not any(as_text(key).startswith(_OTHER_WAYS) for key in conf)


def makes_a_config_map(workload: Workload, driver: PodSet) -> bool:
    """From Spark 3.1 a driver makes one for its executors. A `sparkConfigMap` may tell it not to."""
    at = driver.path[:-1]
    spec, version = workload.at(at), _VERSION.match(str(workload.at(at).get("sparkVersion")))
    is_off = Sizes(workload, at, "executor").is_on("spark.kubernetes.executor.disableConfigMap")
    is_new = version is not None and (int(version[1]), int(version[2])) >= (3, 1)
    return is_new and not is_off and not spec.get("sparkConfigMap")


def _application(to_spec: Path, reader: Reader) -> None:
    workload, at = reader.workload, (*reader.path, *to_spec)
    spec = reader.at(at)
    workload.lifecycle.has_own_gang = workload.has_role_minimums = True
    queue_path = (*at, "batchSchedulerOptions", "queue")
    workload.policy = Policy(queue_path=queue_path, scheduler=as_text(spec.get("batchScheduler")))
    has_driver_pod = spec.get("mode") in (None, "", "cluster")
    if has_driver_pod:
        _role(reader, at, "driver", 1)
    else:
        # The driver runs wherever it was submitted from, and only its heap still has to be valid.
        Sizes(workload, at, "driver").heap()
    executors = _role(reader, at, "executor", 0)
    executors.count, executors.membership.most = _executors(reader, at)
    executors.membership.can_grow = executors.membership.most > 0
    executors.membership.late = "starts once the driver asks for it" if has_driver_pod else ""
    executors.membership.fewest = min(executors.count, 1)


def _role(reader: Reader, at: Path, role: str, count: int) -> PodSet:
    path, sizes = (*at, role), Sizes(reader.workload, at, role)
    fields, stock = reader.at(path), reader.at((*path, "template", "spec"))
    parts = {
        "containers": _joined(reader, path, "containers", "sidecars"),
        "initContainers": _joined(reader, path, "initContainers", "initContainers"),
    }
    # Spark takes the template's container of this name, else its first, else makes one.
    own_name, listed = f"spark-kubernetes-{role}", maps_in(stock.get("containers"))
    main = next((each for each in listed if each.get("name") == own_name), listed[0] if listed else None)
    origins: dict[Path, Path] = {("spec", key): (*path, key) for key in (*_OF_THE_POD, "nodeSelector")}
    origins["spec", "serviceAccountName"] = (*path, "serviceAccount")
    if main is not None:
        origins["spec", "resources"] = (*path, "template", "spec", "resources")
    written = as_written(role, path, only(stock, "resources") if main is not None else {}, parts, origins)
    written.places.named_device = (*path, "gpu", "name")
    if main is not None:
        written.operator.main, written.operator.overwritten = as_text(main.get("name")), ("cpu", "memory")
    _note_resources(reader, path)

    container = (main or {"name": own_name}) | only(reader.at(at), "image") | only(fields, *_OF_THE_CONTAINER)
    container = with_resources(container, container.get("resources"), sizes.resources())
    added = mounted_volumes(reader.at(at), fields, sizes)
    mounts = [{"name": each["name"], "mountPath": f"/{each['name']}"} for each in added]
    for key, more in (("volumeMounts", mounts), ("env", secret_variables(fields, sizes))):
        container = container | {key: maps_in(container.get(key)) + more} if more else container
    containers = [container if each is main else each for each, _ in parts["containers"]]
    spec = stock | written.spec | _pod_fields(reader.at(at), fields, sizes, stock)
    spec["volumes"] += added
    spec["containers"] = containers if main is not None else [*containers, container]
    metadata = {
        f"{key}s": as_map(get(fields, ("template", "metadata", f"{key}s")))
        | sizes.conf_under(f"spark.kubernetes.{{}}.{key}.")
        | as_map(fields.get(f"{key}s"))
        for key in ("label", "annotation")
    }
    made = add_as_made(reader, written, {"metadata": metadata, "spec": spec}, count)
    if file := sizes.conf("spark.kubernetes.{}.podTemplateFile"):
        made.operator.is_open = True
        reader.workload.unread.append(dotted(file.path))
        reader.workload.unread_bases[id(made.template)] = dotted(file.path)
    return made


def _joined(reader: Reader, role: Path, in_template: str, beside: str) -> list[tuple[Object, Path]]:
    """The operator adds no container with the name and image of one that the pod has."""
    found: dict[tuple[str, str] | Path, tuple[Object, Path]] = {}
    listed = reader.entries((*role, "template", "spec", in_template))
    for container, path in listed + reader.entries((*role, beside)):
        name, image = as_text(container.get("name")), as_text(container.get("image"))
        found.setdefault((name, image) if name else path, (container, path))
    return list(found.values())


def _pod_fields(application: Object, fields: Object, sizes: Sizes, stock: Object) -> Object:
    found = only(fields, *_OF_THE_POD)
    found["tolerations"] = maps_in(stock.get("tolerations")) + maps_in(fields.get("tolerations"))
    selectors = (stock, application, fields)
    found["nodeSelector"] = {k: v for each in selectors for k, v in as_map(each.get("nodeSelector")).items()}
    if account := sizes.setting("serviceAccount", "spark.kubernetes.authenticate.{}.serviceAccountName"):
        found["serviceAccountName"] = account.value
    if scheduler := as_text(application.get("batchScheduler")):
        found["schedulerName"] = scheduler
    if fields.get("podSecurityContext"):
        found["securityContext"] = fields["podSecurityContext"]
    mounted = {as_text(mount.get("name")) for mount in maps_in(fields.get("volumeMounts"))}
    found["volumes"] = maps_in(stock.get("volumes")) + [
        volume
        for volume in maps_in(application.get("volumes"))
        if as_text(volume.get("name")) in mounted
        and get(volume, ("persistentVolumeClaim", "claimName")) != ON_DEMAND
    ]
    return found


def _executors(reader: Reader, at: Path) -> tuple[int, int]:
    """How many at first, and with dynamic allocation how many at most."""
    sizes, path = Sizes(reader.workload, at, "executor"), (*at, "dynamicAllocation")

    def number(parent: Path, field: str, key: str) -> int | None:
        if stated := reader.stated(reader.at(parent), parent, field):
            return max(stated.value, 0)
        return whole_number(str(found.value)) if (found := sizes.conf(key)) else None

    if (master := sizes.conf("spark.kubernetes.driver.master")) and str(master.value).startswith("local"):
        return 0, 0  # The driver does all the work.
    instances = number((*at, "executor"), "instances", "spark.executor.instances")
    if not (reader.at(path).get("enabled") is True or sizes.is_on("spark.dynamicAllocation.enabled")):
        return 1 if instances is None else instances, 0
    keys = ("initialExecutors", "minExecutors")
    others = [number(path, key, f"spark.dynamicAllocation.{key}") for key in keys]
    # The operator passes its own block on only if that is enabled.
    field = "maxExecutors" if reader.at(path).get("enabled") is True else ""
    most = number(path, field, "spark.dynamicAllocation.maxExecutors")
    return max(each or 0 for each in (instances, *others)), most or UNBOUNDED


def _note_resources(reader: Reader, path: Path) -> None:
    """The schema has no `resources` there, so only a file or last-applied shows one."""
    root = reader.workload.root
    text = as_text(annotations_of(root).get(annotations.LAST_APPLIED))
    block = get(root, (*path, "resources")) or (
        '"resources"' in text and get(records.decode(text), (*path, "resources"))
    )
    asked = [name for section in names.SECTIONS for name in as_map(get(block, (section,)))]
    if devices := [name for name in asked if name == "gpu" or names.is_device(name)]:
        cure = f"gpu: {{name: {dotted((devices[0],)).strip('[]')}, quantity: ...}}"
        message = f"Spark has no such field, so this asks for nothing; write {cure} beside it"
        reader.workload.unused_devices.append(((*path, "resources"), message))


def _names(suffix: str, _workload: Workload) -> Iterator[DerivedName]:
    excuse = "its operator may be set to write a shorter time" if suffix else ""
    yield DerivedName("the pods' app-name label", suffix, excuse=excuse)
    yield DerivedName("the application", form=Form.LETTER_FIRST, limit=None, excuse="older operators take it")


SPARK_APPLICATION = Kind(
    "sparkoperator.k8s.io",
    ("v1beta2",),
    "SparkApplication",
    "sparkapplications",
    partial(_application, ("spec",)),
    Docs("The driver, and the first executors", "The driver", "Spark's own, in `template`"),
    keeps_figures=True,
    restarts_when_edited=True,
    derived_names=partial(_names, ""),
    priority_class=("spec", *_PRIORITY_CLASS),
)
SCHEDULED_SPARK_APPLICATION = SPARK_APPLICATION._replace(
    kind="ScheduledSparkApplication",
    resource="scheduledsparkapplications",
    read=partial(_application, ("spec", "template")),
    is_template=True,
    # The time in nanoseconds.
    derived_names=partial(_names, "-" + "0" * 19),
    priority_class=("spec", "template", *_PRIORITY_CLASS),
)
