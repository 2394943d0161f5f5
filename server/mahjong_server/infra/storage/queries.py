"""What every feature's queries share."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

Queries: TypeAlias = AsyncConnection
Item = TypeVar("Item")
_IDS_PER_QUERY = 1_000


def in_batches(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    """Both databases limit how many values one `IN` may hold."""
    return (items[start : start + _IDS_PER_QUERY] for start in range(0, len(items), _IDS_PER_QUERY))
