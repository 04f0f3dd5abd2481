"""The resources that Spark gives to its own container. Its memory is in Java's units, not Kubernetes'."""

import re
from typing import Any, NamedTuple

from webhook.faults.findings import UNFILLED
from webhook.fields import Object, Path, as_int, as_map, as_text, brief, dotted, looks_unfilled, quoted
from webhook.kinds.workload import Flaw, Workload
from webhook.resources import names, quantity

_MEMORY = re.compile(r"(\d{1,15})(b|[kmgtp]b?)?", re.ASCII | re.IGNORECASE)
_LEAST_OVERHEAD = 384


class Setting(NamedTuple):
    value: Any
    path: Path


class Sizes:
    """Of the driver or of the executors."""

    def __init__(self, workload: Workload, at: Path, role: str) -> None:
        """`at` leads to the application's spec."""
        self._workload, self._at, self._role = workload, at, role
        self._spec, self._fields = workload.at(at), workload.at((*at, role))

    def setting(self, field: str, key: str) -> Setting | None:
        """A field outranks `sparkConf`. In `key`, {} stands for the role."""
        if self._fields.get(field) not in (None, ""):
            return Setting(self._fields[field], (*self._at, self._role, field))
        return self.conf(key)

    def conf(self, key: str) -> Setting | None:
        key = key.format(self._role)
        value = as_map(self._spec.get("sparkConf")).get(key)
        return None if value in (None, "") else Setting(value, (*self._at, "sparkConf", key))

    def conf_under(self, prefix: str) -> Object:
        """The entries whose keys start so, by the rest of the key."""
        prefix, entries = prefix.format(self._role), as_map(self._spec.get("sparkConf")).items()
        return {key.removeprefix(prefix): value for key, value in entries if as_text(key).startswith(prefix)}

    def is_on(self, key: str) -> bool:
        return str((self.conf(key) or ("",))[0]).lower() == "true"

    def resources(self) -> Object:
        found: Object = {"requests": {}, "limits": self._devices()}
        self._add_cpu(found)
        if (memory := self._memory()) is not None:
            found["requests"]["memory"] = found["limits"]["memory"] = f"{memory}Mi"
        # The operator takes either sort of unit here, and its pod webhook fails on anything else.
        if limit := self.setting("memoryLimit", ""):
            size = _mebibytes(limit.value) if not str(limit.value).isdigit() else None
            found["limits"]["memory"] = limit.value if size is None else f"{size}Mi"
        return found

    def _add_cpu(self, found: Object) -> None:
        cores = self.setting("cores", "spark.{}.cores") or Setting(1, (*self._at, self._role, "cores"))
        request = self.setting("coreRequest", "spark.kubernetes.{}.request.cores") or cores
        limit = self.setting("coreLimit", "spark.kubernetes.{}.limit.cores")
        for section, each in (("requests", request), ("limits", limit)):
            if each and quantity.nanos(each.value) is None:
                self._unreadable(each, "is not a quantity; write one like 2 or 500m")
            elif each:
                found[section]["cpu"] = each.value
        asked, most = quantity.nanos(request.value), quantity.nanos(limit.value) if limit else None
        if limit and asked is not None and most is not None and asked > most:
            asks = f"the {self._role} requests {brief(request.value)} cpu ({dotted(request.path[-1:])})"
            cure = "raise that, or write a coreRequest within it"
            message = f"{asks}, which is above its coreLimit of {brief(limit.value)}; {cure}"
            self._workload.flaws.append(Flaw(limit.path, message))

    def heap(self) -> int | None:
        """In MiB. None, with a flaw, if Spark cannot read it."""
        return self._size(self.setting("memory", "spark.{}.memory"), 1024)

    def _memory(self) -> int | None:
        """In MiB."""
        heap = self.heap()
        if heap is None:
            return None
        least = self._size(self.conf("spark.{}.minMemoryOverhead"), _LEAST_OVERHEAD) or 0
        stock = max(int(self._factor() * heap), least)
        parts = [heap, self._size(self.setting("memoryOverhead", "spark.{}.memoryOverhead"), stock)]
        if self._role == "executor" and self._spec.get("type") == "Python":
            parts.append(self._size(self.conf("spark.executor.pyspark.memory"), 0))
        if self._role == "executor" and self.is_on("spark.memory.offHeap.enabled"):
            # Here a bare number is of bytes.
            parts.append(self._size(self.conf("spark.memory.offHeap.size"), 0, bare="b"))
        return None if None in parts else sum(filter(None, parts))

    def _factor(self) -> float:
        own = self.conf("spark.{}.memoryOverheadFactor")
        shared = self.conf("spark.kubernetes.memoryOverheadFactor")
        written = own.value if own else self._spec.get("memoryOverheadFactor") or (shared and shared.value)
        if (factor := quantity.nanos(written)) is not None and 0 <= factor <= 100 * quantity.ONE:
            return factor / quantity.ONE
        return 0.4 if self._spec.get("type") in ("Python", "R") else 0.1

    def _size(self, setting: Setting | None, default: int, bare: str = "m") -> int | None:
        size = default if setting is None else _mebibytes(setting.value, bare)
        if setting and size is None:
            problem = "is no size to Spark, which takes a whole number and one of k, m, g and t"
            self._unreadable(setting, f"{problem}; write {_size_meant_by(setting.value)}")
        return size

    def _unreadable(self, setting: Setting, problem: str) -> None:
        self._workload.unread.append(dotted(setting.path))
        # Spark itself fills in `${env:NAME}` and its like.
        if not re.search(r"\$\{(env:|system:|spark\.)", str(setting.value)):
            problem = UNFILLED if looks_unfilled(setting.value) else problem
            self._workload.flaws.append(Flaw(setting.path, f"{quoted(setting.value)} {problem}"))

    def _devices(self) -> Object:
        found, gpu = {}, as_map(self._fields.get("gpu"))
        amount, vendor = self.conf("spark.{}.resource.gpu.amount"), self.conf("spark.{}.resource.gpu.vendor")
        if amount and vendor and quantity.nanos(amount.value):
            found[f"{brief(vendor.value)}/gpu"] = amount.value
        name, path = as_text(gpu.get("name")), (*self._at, self._role, "gpu", "name")
        if (as_int(gpu.get("quantity")) or 0) <= 0:
            return found
        if not name:
            message = "is empty, so the operator drops the GPU without a word; write one like nvidia.com/gpu"
            self._workload.unused_devices.append((path, message))
        elif not names.is_valid(name):
            message = f"{quoted(name)} is not a resource; write a device's full name, like nvidia.com/gpu"
            self._workload.flaws.append(Flaw(path, message))
        else:
            found[name] = gpu["quantity"]
        return found


def _size_meant_by(value: Any) -> str:
    binary = re.sub("(?i)([kmgt])i?b?$", lambda unit: f"{unit[1].upper()}i", brief(value))
    size = (quantity.nanos(binary) or 0) // quantity.ONE
    if size < 2**20:
        return "one like 512m or 4g"
    return f"{size // 2**30}g" if size % 2**30 == 0 else f"{size // 2**20}m"


def _mebibytes(value: Any, bare: str = "m") -> int | None:
    match = _MEMORY.fullmatch(str(value).strip())
    if match is None:
        return None
    unit = (match[2] or bare)[0].lower()
    size: int = int(match[1]) * 1024 ** "bkmgtp".index(unit)
    return size // 2**20
