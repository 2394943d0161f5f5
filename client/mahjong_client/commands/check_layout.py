"""`mahjong-race solitaire FILE --check`: list a layout file's boards, with no window."""

from pathlib import Path

from mahjong_art.formatting import counted
from mahjong_client.errors import LocalError
from mahjong_client.layout_files import read_layout_file


def check_layouts(path: Path) -> None:
    """Raises `LocalError` if any board is refused, once it has listed the others."""
    layouts, refusals = read_layout_file(path)
    for layout in layouts:
        print(f"{layout.name}: {counted(len(layout.places), 'tile')}", flush=True)
    if refusals:
        raise LocalError("\n".join(refusals))
