"""The Mahjong Race server. Its interface is the `mahjong-server` command and the wire."""

__all__: list[str] = []
