"""HTTP requests, with every failure turned into one of the SDK's errors."""

import platform
import ssl
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError
from socksio import SOCKSError

from mahjong_client.api.errors import ApiError, Refused, Unreachable
from mahjong_client.api.proxies import is_encrypted, proxy_for
from mahjong_protocol import API_PREFIX
from mahjong_protocol.problems import Code, ProblemDocument

Answer = TypeVar("Answer")

_reader_for: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@cache
def tls_context() -> ssl.SSLContext:
    """One set of trusted certificates, for requests and sockets alike."""
    try:
        return httpx.create_ssl_context()
    except OSError as error:
        raise Unreachable("Cannot read the trusted certificates. Check SSL_CERT_FILE.") from error


def _http_client(url: str) -> httpx.Client:
    proxy = proxy_for(url)
    proxy_tls = tls_context() if is_encrypted(proxy) else None
    return httpx.Client(
        base_url=url + API_PREFIX,
        headers={"User-Agent": f"MahjongRace ({platform.system()})"},  # Names the sign-in.
        timeout=httpx.Timeout(10, connect=5),
        verify=tls_context(),
        proxy=httpx.Proxy(proxy, ssl_context=proxy_tls) if proxy else None,
        trust_env=False,
        # Shorter than the server's five seconds, so that it never hangs up mid-request.
        limits=httpx.Limits(keepalive_expiry=3),
    )


class HttpTransport:
    def __init__(self, url: str, token: str | None) -> None:
        self.url = url
        self.token = token
        self._http = _http_client(url)

    def socket_url(self, path: str) -> str:
        return f"ws{self.url.removeprefix('http')}{API_PREFIX}{path}"

    def get(self, path: str, shape: type[Answer], **query: object) -> Answer:
        given = {name: value for name, value in query.items() if value is not None}
        return self._read(self.request("GET", path, params=given), shape)

    def get_slowly(self, path: str, shape: type[Answer], **query: object) -> Answer:
        """For an answer that the server has to work out."""
        timeout = httpx.Timeout(60, connect=5)
        return self._read(self.request("GET", path, params=query, timeout=timeout), shape)

    def post(self, path: str, shape: type[Answer], **body: object) -> Answer:
        return self._read(self.request("POST", path, json=body), shape)

    def upload(self, path: str, shape: type[Answer], content: bytes, **query: object) -> Answer:
        timeout = httpx.Timeout(60, connect=5)
        response = self.request("POST", path, content=content, params=query, timeout=timeout)
        return self._read(response, shape)

    def request(self, method: str, path: str, **options: Any) -> httpx.Response:
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        try:
            response = self._http.request(method, path, headers=headers, **options)
        except (httpx.HTTPError, SOCKSError) as error:
            raise self._unreachable(error) from error
        except UnicodeError as error:
            raise ApiError("That text holds a character that cannot be sent.") from error
        if response.is_success:
            return response
        if response.has_redirect_location:
            target = str(response.url.join(response.headers["location"])).partition(API_PREFIX)[0]
            raise Unreachable(f"The server has moved to {target}. Use that address.")
        problem = self._read(response, ProblemDocument)
        if problem.code == Code.NOT_FOUND:  # No such route, so the sub-path is wrong.
            raise Unreachable(f"{self.url} has no such page. Check the address.")
        raise Refused(problem.detail, problem.code)

    def close(self) -> None:
        self._http.close()

    def _read(self, response: httpx.Response, shape: type[Answer]) -> Answer:
        try:
            answer: Answer = _reader_for(shape).validate_json(response.content)
        except ValidationError as error:
            if response.is_server_error:
                cause = f"is down (HTTP {response.status_code}). Try again in a moment"
            else:
                cause = "answers, but not as a Mahjong Race server. Check the address"
            raise Unreachable(f"{self.url} {cause}.") from error
        return answer

    def _unreachable(self, error: Exception) -> Unreachable:
        if "CERTIFICATE" in str(error):
            return Unreachable(f"The certificate of {self.url} is not trusted. Tell its host.")
        if "SSL" in str(error):
            return Unreachable(f"{self.url} does not speak https. Try http:// instead.")
        if proxy := proxy_for(self.url):
            route = f"through the proxy at {httpx.URL(proxy).netloc.decode()}"
            return Unreachable(
                f"Nothing answers at {self.url} {route}. Check both, or set NO_PROXY."
            )
        return Unreachable(
            f"Nothing answers at {self.url}. Check the address, and that the server is running."
        )
