"""The models that cross the wire. Programs reach them through `mahjong_client.api`."""

API_PREFIX = "/api/v1"

__all__: list[str] = []
