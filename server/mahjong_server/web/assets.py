"""Styles, scripts, fonts and tiles, served from memory under an address that changes with them."""

import asyncio
import gzip
import json
import posixpath
import re
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Annotated

from fastapi import APIRouter, Header, Response

from mahjong_art import (
    MEDAL_TIERS,
    TILE_CODES,
    back_svg,
    icon_svg,
    medal_svg,
    seal_svg,
    ticket_svg,
    tile_svg,
)
from mahjong_art.typefaces import SANS, SANS_BOLD, SERIFS
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.web.front_page import demonstration
from mahjong_server.web.responses import NO_SNIFFING, SAFETY_HEADERS, SiteRouter
from mahjong_server.web.tile_sheet import american_sheet_css, bonus_sheet_css, tile_sheet_css

_STATIC = Path(__file__).parent / "static"

# Not `mimetypes`, which on Windows reads the registry and can call a script plain text.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mp3": "audio/mpeg",
    ".otf": "font/otf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff2": "font/woff2",
}
_ALREADY_COMPRESSED = (".mp3", ".png", ".woff2")
# A phone fetches six files at a time, and a table needs dozens. No part may hold a relative URL.
_JOINED = {
    "rooms/table.css": (
        "tiles/bonus.css",
        "tiles/american.css",
        "boards/table.css",
        "boards/table/score.css",
        "boards/table/seat.css",
        "rooms/table/lobby.css",
        "rooms/table/sheets.css",
    ),
}
_IMPORT = re.compile(r'^(?:import|}).* from "(\..+)";', re.MULTILINE)


@cache
def _assets() -> dict[str, bytes]:
    files = sorted(file for file in _STATIC.rglob("*") if file.suffix in _MEDIA_TYPES)
    assets = {
        **{file.relative_to(_STATIC).as_posix(): file.read_bytes() for file in files},
        **{f"fonts/{f.file_name}": f.path.read_bytes() for f in (SANS, SANS_BOLD, *SERIFS)},
        **{f"tiles/{code}.svg": tile_svg(code).encode() for code in TILE_CODES},
        **{f"tiles/american/{c}.svg": tile_svg(c, "american").encode() for c in TILE_CODES},
        **{f"emblems/{tier}.svg": medal_svg(tier).encode() for tier in MEDAL_TIERS},
        "emblems/seal.svg": seal_svg().encode(),
        "emblems/ticket.svg": ticket_svg().encode(),
        "demonstration.json": json.dumps(demonstration()).encode(),
        "tiles.css": tile_sheet_css().encode(),
        "tiles/bonus.css": bonus_sheet_css().encode(),
        "tiles/american.css": american_sheet_css().encode(),
        "tiles/back.svg": back_svg().encode(),
        "icon.svg": icon_svg().encode(),
    }
    joined = {name: b"".join(assets[part] for part in parts) for name, parts in _JOINED.items()}
    return assets | joined


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_assets()[name], compresslevel=9)


@cache
def fingerprint() -> str:
    return sha256(b"".join(_assets().values())).hexdigest()[:10]


def has_asset(name: str) -> bool:
    return name in _assets()


@cache
def imported_by(*scripts: str) -> list[str]:
    """These and all that they import, so that a page can ask for them all at once."""
    names = list(scripts)
    for name in names:
        for target in _IMPORT.findall(_assets()[name].decode()):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), target))
            if imported not in names:
                names.append(imported)
    return names


def asset_routes() -> APIRouter:
    router = SiteRouter()

    @router.get("/static/{version}/{name:path}")
    async def asset(
        version: str, name: str, accept_encoding: Annotated[str, Header()] = ""
    ) -> Response:
        if name not in _assets():
            raise Problem(Code.NOT_FOUND, "There is no such file.")
        if version != fingerprint() and name.endswith(".js"):
            raise Problem(Code.NOT_FOUND, "That script is another release's. Reload the page.")
        # A page from before an upgrade still gets its pictures, but must not keep them.
        keeping = "public, max-age=31536000, immutable" if version == fingerprint() else "no-cache"
        # Only an SVG can be opened as a page. On a small script the policy is a fifth of the bytes.
        safety = SAFETY_HEADERS if name.endswith(".svg") else NO_SNIFFING
        headers = safety | {"Cache-Control": keeping, "Vary": "Accept-Encoding"}
        media_type = _MEDIA_TYPES[PurePosixPath(name).suffix]
        if "gzip" in accept_encoding and not name.endswith(_ALREADY_COMPRESSED):
            headers["Content-Encoding"] = "gzip"
            return Response(await asyncio.to_thread(_compressed, name), 200, headers, media_type)
        return Response(_assets()[name], 200, headers, media_type)

    return router
