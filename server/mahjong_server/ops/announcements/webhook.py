"""Posts one message.

The address is a secret, and an error or an answer may repeat it. So neither is ever quoted: a
report holds only this package's own words, and numbers.
"""

import asyncio
import json
import logging
import math
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx

from mahjong_server.ops.announcements.delivery import Delivery, Outcome
from mahjong_server.ops.announcements.destination import Destination
from mahjong_server.ops.announcements.messages import Message
from mahjong_server.ops.announcements.services import Service
from mahjong_server.ops.serving.status import VERSION

PATIENCE_S = 15
_CONNECT_S = 5
_ANSWER_BYTES = 4_096
_USUAL_WAIT_MS, _LONGEST_WAIT_S = 60_000, 86_400
_GONE = HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE

logging.getLogger("httpx").setLevel(logging.WARNING)  # Below this, it logs each request's address.


async def post(destination: Destination, message: Message) -> Delivery:
    service, _, site_url = destination
    title, payload = service.title, service.payload(message, site_url + message.path)
    try:
        # Loading the certificates would hold up every player.
        client = await asyncio.to_thread(_new_client, site_url)
    except Exception as error:
        cause = (
            f"This machine's proxy or certificate settings are unusable ({type(error).__name__})"
        )
        return Delivery(Outcome.FAILED, f"{cause}, so nothing was sent to {title}.")
    try:
        async with asyncio.timeout(PATIENCE_S), client:
            return await _exchange(client, destination, payload)
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.ProxyError, httpx.InvalidURL):
        advice = "Check the address, and this machine's DNS, firewall, proxy and certificates."
        return Delivery(Outcome.FAILED, f"No connection to {title} could be made. {advice}")
    except TimeoutError:
        cause = f"{title} did not answer within {PATIENCE_S} seconds"
    except Exception as error:
        cause = f"The exchange with {title} broke off ({type(error).__name__})"
    return Delivery(Outcome.UNKNOWN, f"{cause}, so the message may or may not have been posted.")


def _new_client(site_url: str) -> httpx.AsyncClient:
    agent = f"DiscordBot ({quote(site_url, safe=':/')}, {VERSION})"  # Discord asks for this form.
    timeout = httpx.Timeout(None, connect=_CONNECT_S)
    return httpx.AsyncClient(headers={"User-Agent": agent}, timeout=timeout)


async def _exchange(
    client: httpx.AsyncClient, destination: Destination, payload: dict[str, object]
) -> Delivery:
    service, secret, _ = destination
    url = httpx.URL(secret.get_secret_value()).copy_merge_params(service.query)
    async with client.stream("POST", url, json=payload) as response:
        if response.is_success:
            return Delivery(Outcome.POSTED, f"Posted to {service.title}.", _spent_for_ms(response))
        return _failure(service, response, await _details_in(response))


def _failure(service: Service, response: httpx.Response, details: dict[str, Any]) -> Delivery:
    status = response.status_code
    answered = f"{service.title} answered {status}"
    asked_ms = _as_ms(response.headers.get("Retry-After")) or _as_ms(details.get("retry_after"))
    wait_ms = max(asked_ms, _spent_for_ms(response))
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        wait_ms = wait_ms or _USUAL_WAIT_MS
        report = (
            f"{answered}: too many messages. It asks for {math.ceil(wait_ms / 1000)} s of rest."
        )
        return Delivery(Outcome.FAILED, report, wait_ms)
    if status == HTTPStatus.GATEWAY_TIMEOUT:
        report = f"{answered}, so the message may or may not have been posted."
        return Delivery(Outcome.UNKNOWN, report, wait_ms)
    if response.is_server_error:
        return Delivery(Outcome.FAILED, f"{answered}: it is having trouble.", wait_ms)
    cause = service.causes.get(str(details.get("code")))
    if status in _GONE:
        return Delivery(Outcome.GONE, f"{answered}: {cause or 'it knows no such webhook'}.")
    if response.is_redirect:
        cause = "the address leads elsewhere, and no redirect is followed"
    return Delivery(Outcome.REFUSED, f"{answered}: {cause or 'it refused the message'}.", wait_ms)


async def _details_in(response: httpx.Response) -> dict[str, Any]:
    """Discord explains itself in JSON, and Slack with a bare code."""
    body = b""
    with suppress(httpx.HTTPError):
        body = await anext(response.aiter_bytes(_ANSWER_BYTES), b"")
    with suppress(ValueError, RecursionError):
        if isinstance(details := json.loads(body), dict):
            return details
    return {"code": body.decode(errors="replace").strip()}


def _spent_for_ms(response: httpx.Response) -> int:
    """Discord warns when its next answer would be a 429."""
    is_spent = response.headers.get("X-RateLimit-Remaining") == "0"
    return _as_ms(response.headers.get("X-RateLimit-Reset-After")) if is_spent else 0


def _as_ms(seconds: Any) -> int:
    try:
        return max(0, math.ceil(min(float(seconds), _LONGEST_WAIT_S) * 1000))
    except (TypeError, ValueError, OverflowError):
        return 0
