"""Raw JSON through urllib3. The `kubernetes` client is slow to import, and its models drop unknown fields."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import msgspec
import orjson
import urllib3
import yaml

from webhook.cluster import credentials
from webhook.cluster.decoding import decode
from webhook.cluster.kubeconfig import Cluster, KubeconfigError, User, choose
from webhook.cluster.route import Route, route_to
from webhook.fields import Object, as_map

_HEADERS = {"Accept": "application/json", "Content-Type": "application/json", "User-Agent": "muster"}
_METADATA_ONLY = "application/json;as=PartialObjectMetadata{};g=meta.k8s.io;v=v1"
_POD_NAMESPACE = Path("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
_WARNING = re.compile(r'299 \S+ "((?:[^"\\]|\\.)*)"')
_TIMEOUT = (5, 30)
# A watch is renewed this often, which is also how a dead connection is noticed.
WATCH_SECONDS = 60
_WATCH_TIMEOUT = (_TIMEOUT[0], WATCH_SECONDS + 15)
# Decoding a page holds the interpreter's lock and takes twelve times its size, and a Node can be 20 KB.
_PAGE_SIZE = 50
# Pages of small objects grow to this.
_LARGEST_PAGE_SIZE = 400
# Anyone can make objects of a megabyte. A page beyond this is asked for again, with fewer of them.
_PAGE_BYTES = 2 * 2**20
_BULK = 4
_PIECE_BYTES = 2**18
# A busy server answers 429, and says how long to wait. A read waits, and then asks for the same again.
_RETRIES = urllib3.Retry(
    total=5,
    connect=0,
    read=0,
    redirect=0,
    other=0,
    allowed_methods=("GET",),
    status_forcelist=(429,),
    backoff_factor=0.5,
    raise_on_status=False,
)


class ApiError(Exception):
    """`status` is the HTTP status, or 0 if there was no answer."""

    def __init__(self, status: int, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status, self.retry_after = status, retry_after


@contextmanager
def suppress_status(status: int) -> Iterator[None]:
    try:
        yield
    except ApiError as error:
        if error.status != status:
            raise


def collection(api_version: str, resource: str, namespace: str = "") -> str:
    prefix = "/apis" if "/" in api_version else "/api"
    return f"{prefix}/{api_version}/{f'namespaces/{namespace}/' if namespace else ''}{resource}"


def connect(kubeconfig: str | None = None, context: str | None = None) -> "Api | None":
    """By `kubeconfig`, else $KUBECONFIG, else ~/.kube/config, else the pod's ServiceAccount. None if none.

    As for kubectl, `kubeconfig` is one file that must exist, and $KUBECONFIG a list of files that need not.
    """
    named = kubeconfig or os.environ.get("KUBECONFIG")
    source = named or os.path.expanduser("~/.kube/config")
    try:
        paths = [kubeconfig] if kubeconfig else filter(os.path.exists, source.split(os.pathsep))
        choice = choose(paths, context)
        namespace = (choice.namespace if choice else "") or _default_namespace()
        if choice and choice.cluster:
            return _as_chosen(choice.cluster, choice.user, namespace)
        if (named and not choice) or "KUBERNETES_SERVICE_HOST" not in os.environ:
            return None
        source = "the ServiceAccount"
        cluster, authorization = credentials.of_the_pod()
        return Api(route_to(cluster), namespace, authorization)
    except (
        KubeconfigError,
        msgspec.ValidationError,
        urllib3.exceptions.HTTPError,
        yaml.YAMLError,
        OSError,
        ValueError,
    ) as error:
        raise ApiError(0, f"cannot use {source}: {' '.join(str(error).split())}") from error


def _as_chosen(cluster: Cluster, user: User, namespace: str) -> "Api":
    route = route_to(cluster)
    # kubectl sends no credentials in the clear.
    authorization = credentials.log_in(cluster, user, route.tls) if route.tls else lambda: ""
    # One that cannot be had is a fault of the kubeconfig, and not of the first request.
    authorization()
    return Api(route, namespace, authorization, credentials.impersonation(user))


def _default_namespace() -> str:
    if "KUBERNETES_SERVICE_HOST" in os.environ and _POD_NAMESPACE.exists():
        return os.environ.get("POD_NAMESPACE") or _POD_NAMESPACE.read_text().strip()
    return "default"


class Api:
    def __init__(
        self,
        route: Route,
        namespace: str,
        authorization: credentials.Authorization,
        impersonation: Sequence[tuple[str, str]] = (),
    ) -> None:
        self._pools, self._authorization, self._impersonation = route.pools, authorization, impersonation
        self.host = route.host
        # The kubeconfig's current namespace.
        self.namespace = namespace

    def close(self) -> None:
        self._pools.clear()

    def request(
        self, method: str, path: str, body: Any = None, query: Mapping[str, str] | None = None
    ) -> Object:
        """A PATCH is a merge patch."""
        headers = {"Content-Type": "application/merge-patch+json"} if method == "PATCH" else {}
        with self._response(method, path, query or {}, headers, body) as response:
            return as_map(decode(response.data))

    def dry_run(self, path: str, obj: Object, warnings: list[str]) -> None:
        """Of a CREATE. It adds the server's warnings to the list, also where it then raises."""
        with self._response("POST", path, {"dryRun": "All"}, {}, obj, warnings=warnings) as response:
            response.read()

    def is_ready(self) -> bool:
        with self._response("GET", "/readyz", {}, {}) as response:
            return response.data == b"ok"

    def find(self, path: str) -> Object | None:
        with suppress_status(404):
            return self.request("GET", path)
        return None

    def try_write(self, method: str, path: str, body: Object) -> Object | None:
        """None if another writer came first."""
        with suppress_status(409):
            return self.request(method, path, body)
        return None

    def merge(self, path: str, patch: Object) -> Object:
        return self.request("PATCH", path, patch)

    def items(self, path: str, metadata_only: bool = False, in_bulk: bool = False) -> Iterator[Object]:
        for page in self.pages(path, metadata_only, in_bulk):
            yield from page.get("items") or []

    def pages(self, path: str, metadata_only: bool = False, in_bulk: bool = False) -> Iterator[Object]:
        """`in_bulk` takes larger pages, for a caller that holds up no review."""
        headers = {"Accept": _METADATA_ONLY.format("List")} if metadata_only else {}
        scale = _BULK if in_bulk else 1
        size, position, most_bytes = _PAGE_SIZE * scale, dict[str, str](), _PAGE_BYTES * scale
        while True:
            query = {"limit": str(size), **position}
            with self._response("GET", path, query, headers) as response:
                text = response.read(most_bytes if size > 1 else None)
                if size > 1 and len(text) == most_bytes:
                    size = max(size // 8, 1)
                    continue
                page = as_map(decode(text))
            yield page
            if len(text) < most_bytes // 4:
                size = min(size * 2, _LARGEST_PAGE_SIZE * scale)
            position = {"continue": page["metadata"].get("continue")}
            if not position["continue"]:
                return

    def stream(self, path: str, query: Mapping[str, str], seconds: int = _TIMEOUT[1]) -> Iterator[bytes]:
        """An answer in pieces, as it arrives. `seconds` is how long to wait for each."""
        with self._response("GET", path, query, {}, timeout=(_TIMEOUT[0], seconds)) as response:
            while piece := response.read(_PIECE_BYTES):
                yield piece

    def events(self, path: str, version: str, metadata_only: bool = False) -> Iterator[Object]:
        """The changes since `version`, until the server ends the watch. The first is our own, OPENED."""
        query = {
            "watch": "true",
            "resourceVersion": version,
            "allowWatchBookmarks": "true",
            "timeoutSeconds": str(WATCH_SECONDS),
        }
        headers = {"Accept": _METADATA_ONLY.format("")} if metadata_only else {}
        with self._response("GET", path, query, headers, timeout=_WATCH_TIMEOUT) as response:
            yield {"type": "OPENED"}
            for line in response:
                event = decode(line)
                if event["type"] == "ERROR":
                    raise ApiError(event["object"].get("code", 500), event["object"].get("message", ""))
                yield event

    @contextmanager
    def _response(
        self,
        method: str,
        path: str,
        query: Mapping[str, str],
        headers: Mapping[str, str],
        body: Any = None,
        timeout: tuple[int, int] = _TIMEOUT,
        warnings: list[str] | None = None,
    ) -> Iterator[urllib3.BaseHTTPResponse]:
        # A dict could not hold two groups to impersonate.
        sent = urllib3.HTTPHeaderDict(self._impersonation)
        sent.update({**_HEADERS, **headers})
        try:
            if authorization := self._authorization():
                sent["Authorization"] = authorization
            response = self._pools.urlopen(
                method,
                self.host + path + (f"{'&' if '?' in path else '?'}{urlencode(query)}" if query else ""),
                body=None if body is None else json.dumps(body),
                headers=sent,
                retries=_RETRIES,
                timeout=urllib3.Timeout(connect=timeout[0], read=timeout[1]),
                preload_content=False,
            )
            try:
                if warnings is not None:
                    quoted = _WARNING.findall(response.headers.get("Warning", ""))
                    warnings += [re.sub(r"\\(.)", r"\1", each) for each in quoted]
                if response.status >= 400:
                    raise ApiError(
                        response.status, _reason(response), _RETRIES.get_retry_after(response) or 0
                    )
                yield response
            finally:
                # A connection that was read to its end has gone back to the pool, and stays open.
                response.close()
        except KubeconfigError as error:
            raise ApiError(0, f"cannot log in to {self.host}: {error}") from error
        except (urllib3.exceptions.HTTPError, orjson.JSONDecodeError) as error:
            cause = getattr(error, "reason", None) or error
            raise ApiError(0, f"no answer from {self.host}: {' '.join(str(cause).split())}") from error


def _reason(response: urllib3.BaseHTTPResponse) -> str:
    try:
        return str(orjson.loads(response.data)["message"])
    except (orjson.JSONDecodeError, KeyError, TypeError):
        return f"{response.status} {response.reason}"
