"""How requests reach a kubeconfig's server: its address, the proxy on the way, and whom TLS trusts."""

import ipaddress
import ssl
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies_environment

import urllib3
from kubernetes.client.rest import should_bypass_proxies

from webhook.cluster.credentials import pem
from webhook.cluster.kubeconfig import Cluster, KubeconfigError


def configure(settings: Any, cluster: Cluster) -> ssl.SSLContext | None:
    """Fills in the client's `settings`. None for plain HTTP."""
    settings.host = (cluster.server if "://" in cluster.server else f"http://{cluster.server}").rstrip("/")
    _set_proxy(settings, cluster.proxy_url)
    if urlsplit(settings.host).scheme != "https":
        return None
    settings.verify_ssl = not cluster.insecure_skip_tls_verify
    settings.tls_server_name = cluster.tls_server_name or None
    tls = urllib3.util.create_urllib3_context(
        cert_reqs=ssl.CERT_REQUIRED if settings.verify_ssl else ssl.CERT_NONE
    )
    if authority := pem(cluster.certificate_authority, cluster.certificate_authority_data):
        # Text between the certificates may be in any language, and `ssl` takes only ASCII.
        tls.load_verify_locations(cadata=authority.decode("ascii", "ignore"))
    else:
        tls.load_default_certs()
    return tls


def _set_proxy(settings: Any, url: str) -> None:
    """As in Go: NO_PROXY does not override `proxy-url`, and the environment's proxy is not for loopback."""
    server = urlsplit(settings.host)
    if url:
        settings.no_proxy = None
    elif not (
        _is_loopback(server.hostname or "") or should_bypass_proxies(settings.host, settings.no_proxy or "")
    ):
        url = getproxies_environment().get(server.scheme, "")
    settings.proxy = (url if "://" in url else f"http://{url}") if url else None
    proxy = urlsplit(settings.proxy or "")
    if proxy.username and proxy.scheme in ("http", "https"):
        login = unquote(f"{proxy.username}:{proxy.password or ''}")
        settings.proxy_headers = urllib3.make_headers(proxy_basic_auth=login)
    if proxy.scheme.startswith("socks") and not find_spec("socks"):
        raise KubeconfigError("a SOCKS proxy needs the package PySocks; install it beside muster")
    if proxy.scheme == "socks5":
        # Go has the proxy resolve the server's name.
        settings.proxy = proxy._replace(scheme="socks5h").geturl()


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
