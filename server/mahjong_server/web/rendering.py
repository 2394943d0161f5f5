"""From a template to a page."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from mahjong_art.challenge_words import challenge_label
from mahjong_art.formatting import clock_text, counted, day_text, signed
from mahjong_art.result_words import score_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.registry import (
    GAMES,
    MAIN_GAME,
    RACE_GAMES,
    RECORD_GAMES,
    SOLO_GAMES,
    TABLE_GAMES,
)
from mahjong_protocol import table_words
from mahjong_protocol.runs import remark_on
from mahjong_server.infra.clock import to_datetime
from mahjong_server.infra.session_cookie import cookie_token, set_cookie
from mahjong_server.ops.serving.status import VERSION
from mahjong_server.play.tables.rules import table_rules
from mahjong_server.web.assets import fingerprint, imported_by
from mahjong_server.web.chosen_game import is_played_here
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.responses import SAFETY_HEADERS
from mahjong_server.web.viewers import viewer_of

_FOR_THIS_VIEWER_ONLY = {"Cache-Control": "private, no-cache", "Vary": "Cookie"}

_PREPARING = ThreadPoolExecutor(1, "mahjong-pages")
_TEMPLATES = Environment(
    loader=PackageLoader("mahjong_server.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_TEMPLATES.globals.update(
    version=VERSION,
    main_game=MAIN_GAME,
    games=GAMES,
    solo_games=SOLO_GAMES,
    race_games=RACE_GAMES,
    record_games=RECORD_GAMES,
    table_games=TABLE_GAMES,
    table_rules=table_rules,
    table_words=table_words,
    board_specs=lambda: {name: game.board_spec for name, game in SOLO_GAMES.items()},
    scorecards=SCORECARDS,
    challenge_label=challenge_label,
    imported_by=imported_by,
    is_played_here=is_played_here,
)
_TEMPLATES.filters.update(
    clock=clock_text,
    remark=remark_on,
    counted=counted,
    day=day_text,
    short_day=lambda day: f"{day.day} {day:%b}",
    instant=to_datetime,
    figure="{:,}".format,
    score=score_text,
    signed=signed,
)


async def prepare_pages() -> None:
    """Runs before each page. The first compiles every template and draws the tiles in a thread."""
    if not _prepare.cache_info().currsize:
        await asyncio.wrap_future(_PREPARING.submit(_prepare))


@cache
def _prepare() -> None:
    fingerprint()
    for name in _TEMPLATES.list_templates(["html"]):
        _TEMPLATES.get_template(name)


def render(
    request: Request, template: str, status: int = 200, *, game: str = MAIN_GAME, **context: object
) -> HTMLResponse:
    """Every template has `server`, and `viewer`: the player whose cookie came, or none."""
    viewer = viewer_of(request)
    page = _TEMPLATES.get_template(template).render(
        links=SiteLinks(request, game),
        game=game,
        scorecard=SCORECARDS.get(game),
        viewer=viewer,
        server=request.app.state.identity.current,
        **context,
    )
    response = HTMLResponse(page, status, SAFETY_HEADERS | _FOR_THIS_VIEWER_ONLY)
    if viewer:
        set_cookie(request, response, cookie_token(request))  # Each visit renews it.
    return response
