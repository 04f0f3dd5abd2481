"""How requests reach a kubeconfig's server: its address, the proxy on the way, and whom TLS trusts."""

import ipaddress
import ssl
from importlib.util import find_spec
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies_environment

import urllib3

from webhook.cluster.credentials import pem
from webhook.cluster.kubeconfig import Cluster, KubeconfigError

# Each watch holds one.
_CONNECTIONS = 64


class Route(NamedTuple):
    host: str
    pools: urllib3.PoolManager
    # None for plain HTTP.
    tls: ssl.SSLContext | None


def route_to(cluster: Cluster) -> Route:
    host = (cluster.server if "://" in cluster.server else f"http://{cluster.server}").rstrip("/")
    tls = _trusting(cluster) if urlsplit(host).scheme == "https" else None
    settings: dict[str, Any] = {"maxsize": _CONNECTIONS}
    if tls:
        name = cluster.tls_server_name or None
        settings |= {"ssl_context": tls, "cert_reqs": tls.verify_mode, "server_hostname": name}
    # As in Go, NO_PROXY does not override `proxy-url`.
    proxy = cluster.proxy_url or _proxy_in_environment(host)
    return Route(host, _through(proxy, settings) if proxy else urllib3.PoolManager(**settings), tls)


def _trusting(cluster: Cluster) -> ssl.SSLContext:
    tls = urllib3.util.create_urllib3_context(
        cert_reqs=ssl.CERT_NONE if cluster.insecure_skip_tls_verify else ssl.CERT_REQUIRED
    )
    if authority := pem(cluster.certificate_authority, cluster.certificate_authority_data):
        # Text between the certificates may be in any language, and `ssl` takes only ASCII.
        tls.load_verify_locations(cadata=authority.decode("ascii", "ignore"))
    else:
        tls.load_default_certs()
    return tls


def _proxy_in_environment(host: str) -> str:
    """As in Go, it is not for loopback."""
    server, proxies = urlsplit(host), getproxies_environment()
    if server.scheme not in proxies or _is_loopback(server.hostname or ""):
        return ""
    # It is slow to import. Python's own function knows no ranges of addresses.
    from kubernetes.client.rest import should_bypass_proxies

    return "" if should_bypass_proxies(host, proxies.get("no", "")) else proxies[server.scheme]


def _through(url: str, settings: dict[str, Any]) -> urllib3.PoolManager:
    proxy = urlsplit(url if "://" in url else f"http://{url}")
    if not proxy.scheme.startswith("socks"):
        login = unquote(f"{proxy.username}:{proxy.password or ''}") if proxy.username else None
        headers = urllib3.make_headers(proxy_basic_auth=login)
        return urllib3.ProxyManager(proxy.geturl(), proxy_headers=headers, **settings)
    if not find_spec("socks"):
        raise KubeconfigError("a SOCKS proxy needs the package PySocks; install it beside muster")
    from urllib3.contrib.socks import SOCKSProxyManager

    # Go has the proxy resolve the server's name.
    scheme = "socks5h" if proxy.scheme == "socks5" else proxy.scheme
    return SOCKSProxyManager(proxy._replace(scheme=scheme).geturl(), **settings)


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
