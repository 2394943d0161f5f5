"""Alembic migrations. The server runs them at start."""

__all__: list[str] = []
