"""The server's settings, read from `MAHJONG_*` environment variables."""

import re
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo, available_timezones

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from mahjong_server.infra.startup import StartupError

LONGEST_PUBLIC_URL = 200


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MAHJONG_",
        env_ignore_empty=True,
        str_strip_whitespace=True,
        frozen=True,
        hide_input_in_errors=True,
    )

    data_dir: Path = user_data_path("mahjong-race", appauthor=False)
    database_url: str | None = Field(None, repr=False)
    redis_url: str | None = Field(None, repr=False)
    timezone: ZoneInfo = ZoneInfo("UTC")
    review_rate: float = Field(8, ge=0, allow_inf_nan=False)
    signups_per_hour: int = Field(120, ge=0)
    requests_per_second: float = Field(200, ge=0, allow_inf_nan=False)
    invite_only: bool = False
    tournament_creators: Literal["players", "admins"] = "players"
    webhook_url: SecretStr | None = None
    webhook_service: Literal["discord", "slack"] | None = None
    public_url: str | None = Field(None, max_length=LONGEST_PUBLIC_URL)
    root_path: str = ""
    trusted_proxies: str = "127.0.0.1,::1"
    metrics_token: str | None = Field(None, repr=False)
    log_level: Literal["debug", "info", "warning", "error"] = "info"

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.data_dir.expanduser() / 'server.db'}"

    @property
    def site_url(self) -> str | None:
        """The public address, with the sub-path whether or not it was typed there too."""
        if self.public_url is None or urlsplit(self.public_url).path:
            return self.public_url
        return self.public_url + self.root_path

    @field_validator("webhook_url")
    @classmethod
    def _tidy_webhook(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret is None:
            return None
        if url := _web_address(secret.get_secret_value()):
            return SecretStr(url)
        raise ValueError("It must be the webhook's whole address, beginning with https://")

    @field_validator("public_url")
    @classmethod
    def _tidy_public_url(cls, typed: str | None) -> str | None:
        if typed is None:
            return None
        if (url := _web_address(typed)) and not re.search("[?#@&<>|]", url):
            return url.rstrip("/")
        raise ValueError("It must be what players open, such as https://mahjong.example.org")

    @field_validator("redis_url")
    @classmethod
    def _check_redis(cls, url: str | None) -> str | None:
        if url is None:
            return None
        from redis.asyncio import ConnectionPool  # Slow to load, and most servers have no Redis.

        url = re.sub(r"(?i)^(?:redis|valkey)(s?)", lambda found: f"redis{found[1].lower()}", url)
        try:
            ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
        except (ValueError, TypeError):
            raise ValueError(
                "It must look like redis://:password@host:6379, or rediss:// for TLS, with any "
                "/ or @ in the password percent-encoded, and only options that redis-py knows"
            ) from None
        return url

    @field_validator("root_path")
    @classmethod
    def _tidy_root_path(cls, typed: str) -> str:
        path = typed.strip("/")
        if not re.fullmatch(r"[A-Za-z0-9._~/-]*", path):
            raise ValueError("It must be a plain path, such as /mahjong")
        return path and f"/{path}"

    @field_validator("trusted_proxies")
    @classmethod
    def _tidy_proxies(cls, typed: str) -> str:
        proxies = typed.replace(",", " ").split()
        try:
            return ",".join(p if p == "*" else str(ip_network(p, strict=False)) for p in proxies)
        except ValueError:
            raise ValueError("It must list addresses or networks, such as 10.0.0.0/8") from None

    @field_validator("log_level", "tournament_creators", "webhook_service", mode="before")
    @classmethod
    def _in_any_case(cls, word: str | None) -> str | None:
        return word and word.strip().lower()

    @field_validator("timezone", mode="before")
    @classmethod
    def _find_zone(cls, zone: object) -> object:
        if not isinstance(zone, str):
            return zone
        with suppress(
            LookupError, ValueError, OSError
        ):  # Listing every zone opens each one's file.
            return ZoneInfo(zone)
        typed = zone.strip().replace(" ", "_").lower()
        for name in available_timezones():
            if name.lower() == typed:
                return name
        raise ValueError(f"{zone!r} is not a time zone. Use an IANA name, such as Asia/Taipei")


def _web_address(typed: str) -> str | None:
    """Without the quotes that `docker run --env-file` leaves on. `None` if it is no address."""
    url = typed.strip().strip("\"'")
    with suppress(ValueError):
        parts = urlsplit(url)
        is_whole = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_whole and url.isprintable() and " " not in url:
            return parts.geturl()
    return None


def read_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        # Only the messages: the input could be a URL with a password in it.
        causes = (
            f"MAHJONG_{str(fault['loc'][0]).upper()}: {fault['msg'].removeprefix('Value error, ')}."
            for fault in error.errors()
        )
        raise StartupError("\n".join(causes)) from None
