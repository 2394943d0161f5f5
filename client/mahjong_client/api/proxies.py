"""Chooses the one route that both requests and sockets take to a server."""

from urllib.request import getproxies, proxy_bypass

import httpx

from mahjong_client.api.address import is_loopback
from mahjong_client.api.errors import Unreachable

# With socks5h the proxy looks the name up, as it does for httpx under either spelling.
_SCHEMES = {"http": "http", "https": "https"} | dict.fromkeys(
    ["socks", "socks5", "socks5h"], "socks5h"
)
_SOCKS_PORT = 1080


def proxy_for(url: str) -> str | None:
    """From the environment or the system's settings. `url` is a server's, or a socket's."""
    server, proxies = httpx.URL(url), getproxies()
    scheme = "https" if server.scheme in ("https", "wss") else "http"
    setting = scheme if proxies.get(scheme) else "all"
    typed = proxies.get(setting, "").strip()
    # A proxy cannot reach this computer's loopback.
    if not typed or is_loopback(url) or _is_exempt(server):
        return None
    try:
        proxy = httpx.URL(typed if "://" in typed else f"http://{typed}")
    except httpx.InvalidURL:
        proxy = httpx.URL()
    if proxy.scheme not in _SCHEMES or not proxy.host or not 0 <= (proxy.port or 0) < 65536:
        raise Unreachable(
            "The proxy must be an HTTP or SOCKS5 one, such as http://host:8080. "
            f"Change or unset {setting.upper()}_PROXY, or the system's proxy setting."
        )
    kind = _SCHEMES[proxy.scheme]
    login = proxy.userinfo.decode()
    login = login and f"{login}{'' if ':' in login else ':'}@"  # websockets needs a password.
    port = f":{_SOCKS_PORT}" if kind == "socks5h" and proxy.port is None else ""
    return f"{kind}://{login}{proxy.netloc.decode()}{port}"


def is_encrypted(proxy: str | None) -> bool:
    return proxy is not None and proxy.startswith("https:")


def _is_exempt(server: httpx.URL) -> bool:
    """NO_PROXY may name a host with its port, or without."""
    return any(proxy_bypass(host) for host in {server.netloc.decode(), server.host})
