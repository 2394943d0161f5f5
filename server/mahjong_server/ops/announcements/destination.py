"""Where announcements go, worked out from the settings."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from pydantic import SecretStr

from mahjong_server.infra.settings import Settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.ops.announcements.services import SERVICES, Service


class Destination(NamedTuple):
    service: Service
    url: SecretStr
    site_url: str


def destination_of(settings: Settings) -> Destination | None:
    """`None` if no webhook is set. Raises `StartupError` if one is, and cannot be used."""
    if settings.webhook_url is None:
        return None
    service = _service_at(settings.webhook_url, settings.webhook_service)
    if settings.site_url is None:
        raise StartupError(
            "Announcements link to this server, so MAHJONG_WEBHOOK_URL needs MAHJONG_PUBLIC_URL "
            "too: the address that players open, such as https://mahjong.example.org."
        )
    return Destination(service, settings.webhook_url, settings.site_url)


def _service_at(url: SecretStr, chosen: str | None) -> Service:
    parts = urlsplit(url.get_secret_value())
    for service in SERVICES.values():
        if re.fullmatch(service.hosts, parts.hostname or ""):
            if parts.scheme == "https" and re.fullmatch(service.path, parts.path):
                return service
            raise StartupError(
                f"MAHJONG_WEBHOOK_URL: One of {service.title}'s must look like {service.example}."
            )
    if chosen is None:
        raise StartupError(
            "MAHJONG_WEBHOOK_URL is neither Discord's nor Slack's. If it is meant to be another "
            "host's, set MAHJONG_WEBHOOK_SERVICE to discord or slack, for the format that it reads."
        )
    return SERVICES[chosen]
