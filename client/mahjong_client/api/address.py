"""Server addresses, as people type them."""

import re
import unicodedata
from ipaddress import ip_address

import httpx

from mahjong_client.api.errors import BadAddress
from mahjong_protocol import API_PREFIX

_SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}
_HOME_NETWORK = (".local", ".lan", ".home.arpa", ".internal", ".localhost")


def server_url(typed: str) -> str:
    """One spelling for each server, with no trailing slash.

    >>> server_url(" Den:8000/ "), server_url("example.org/mahjong/")
    ('http://den:8000', 'https://example.org/mahjong')
    """
    text = unicodedata.normalize("NFKC", typed).strip().strip("<>\"'")
    scheme, _, rest = text.partition("://") if "://" in text else ("", "", text)
    problem = BadAddress("That is not a server's address. Try host:8000, or https://example.org.")
    if scheme and scheme.lower() not in _SCHEMES:
        raise problem
    try:
        url = httpx.URL(f"{_SCHEMES.get(scheme.lower(), 'unknown')}://{rest}")
    except (httpx.InvalidURL, ValueError):
        raise problem from None
    is_host = re.fullmatch(rb"[\w-]{1,63}(\.[\w-]{1,63})*\.?|[0-9a-fA-F:]+", url.raw_host)
    if not is_host or url.userinfo or not 0 < (80 if url.port is None else url.port) < 65536:
        raise problem
    path = url.raw_path.decode().partition("?")[0].rstrip("/").removesuffix(API_PREFIX)
    root = httpx.URL(f"{url.scheme if scheme else _likely_scheme(url)}://{url.netloc.decode()}")
    return f"{root}{path}"


def is_loopback(url: str) -> bool:
    host = httpx.URL(url).host
    return host == "localhost" or (_is_ip(host) and ip_address(host).is_loopback)


def _likely_scheme(url: httpx.URL) -> str:
    if url.port is not None:
        return "https" if url.port == 443 else "http"
    is_nearby = _is_ip(url.host) or "." not in url.host or url.host.endswith(_HOME_NETWORK)
    return "http" if is_nearby else "https"


def _is_ip(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
