"""The game and its commands. Programs use `mahjong_client.api`."""

__all__: list[str] = []
