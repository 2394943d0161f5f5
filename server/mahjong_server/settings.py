"""The server's settings, read from `MAHJONG_*` environment variables."""

from pathlib import Path
from zoneinfo import ZoneInfo, available_timezones

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from mahjong_server.startup import StartupError


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="MAHJONG_", env_ignore_empty=True, str_strip_whitespace=True, frozen=True
    )

    data_dir: Path = user_data_path("mahjong-race", appauthor=False)
    database_url: str | None = Field(None, repr=False)
    timezone: ZoneInfo = ZoneInfo("UTC")
    review_rate: float = Field(8, ge=0, allow_inf_nan=False)
    signups_per_hour: int = Field(120, ge=0)

    @property
    def database(self) -> str:
        return self.database_url or f"sqlite:///{self.data_dir.expanduser() / 'server.db'}"

    @field_validator("timezone", mode="before")
    @classmethod
    def _find_zone(cls, zone: object) -> object:
        if not isinstance(zone, str):
            return zone
        typed = zone.strip().replace(" ", "_").lower()
        for name in available_timezones():
            if name.lower() == typed:
                return name
        raise ValueError(f"{zone!r} is not a time zone. Use an IANA name, such as Asia/Taipei")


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
