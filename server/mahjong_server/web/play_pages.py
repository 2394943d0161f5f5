"""The pages on which games are played and explained."""

from datetime import date
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from mahjong_art.guides import GUIDES, Guide
from mahjong_art.record_words import COST_OF_ABANDONING
from mahjong_art.result_words import clock_rule, stakes_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.game import SoloGame
from mahjong_engine.registry import RECORD_GAMES, SOLO_GAMES
from mahjong_protocol.dailies import TODAY
from mahjong_protocol.runs import Seed
from mahjong_server.infra.clock import Clock
from mahjong_server.play.dailies.service import DailyService
from mahjong_server.play.practice.service import practice_deal
from mahjong_server.web.chosen_game import GameName, is_played_here
from mahjong_server.web.links import SiteLinks
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SAFETY_HEADERS, SiteRouter
from mahjong_server.web.today import TodaysGames
from mahjong_server.web.viewers import viewer_of

_FELT = "#0a3028"
_EARLIER_DAYS = 6
_CHOSEN_DEALS = ("seed", "retry", "run")


def play_pages(daily_service: DailyService, todays: TodaysGames, clock: Clock) -> APIRouter:
    router = SiteRouter()

    @router.get("/play")
    async def games(request: Request) -> Response:
        offers, now = [], clock()
        for today in await todays.of(viewer_of(request)):
            game = SOLO_GAMES[today.game]
            earlier = await daily_service.days(game, _EARLIER_DAYS, today.daily.date)
            offers.append((today, [each.public(now) for each in earlier if each.is_revealed(now)]))
        return render(request, "games.html", offers=offers)

    @router.get("/play/{game}")
    async def practice(request: Request, game: GameName, seed: Seed | None = None) -> Response:
        if not is_played_here(game):
            return _in_the_window(request, game)
        deal = practice_deal(SOLO_GAMES[game], seed).model_dump()
        if game in RECORD_GAMES and request.query_params.keys().isdisjoint(_CHOSEN_DEALS):
            page = _page(game, deal=deal, looking_ms=SOLO_GAMES[game].looking_limit_ms)
            page["cost_of_abandoning"] = COST_OF_ABANDONING
            return render(request, "tries.html", game=game, page=page)
        # The script would ask for them only once it had loaded, a round trip later.
        asks = request.query_params.keys().isdisjoint({"again", "retry", "run"})
        page = _page(game, deal=deal)
        return render(request, "practice.html", game=game, page=page, asks_for_open_runs=asks)

    @router.get("/play/{game}/daily")
    async def daily(request: Request, game: GameName, day: str = TODAY) -> Response:
        if not is_played_here(game):
            return _in_the_window(request, game)
        rules, now = SOLO_GAMES[game], clock()
        dealt = await daily_service.day(rules, day)
        shown = dealt.public(now)
        # A visitor with no name plays a revealed day as practice, from its seed or its par run.
        by_par = {"retry": dealt.par_run_id, "move": 1}
        as_practice = shown.seed and (by_par if rules.is_dealt_by_search else {"seed": shown.seed})
        still_ranked = [
            each.day
            for each in (dealt, *await daily_service.days(rules, 1, dealt.day))
            if not each.is_revealed(now)
        ]
        page = _page(
            game,
            day=str(dealt.day),
            is_today=now < dealt.closes_at,
            as_practice=as_practice,
            ranked_since=str(min(still_ranked, default=date.max)),
        )
        return render(
            request,
            "daily.html",
            game=game,
            daily=shown,
            reminders=_guide(rules).reminders,
            terms={
                "ranked": (stakes_text(True), clock_rule(rules.can_pause, rules.looking_limit_ms)),
                "unranked": (stakes_text(False), clock_rule(rules.can_pause, None)),
            },
            page=page,
        )

    @router.get("/play/{game}/tutorial")
    async def tutorial(request: Request, game: GameName) -> Response:
        if not is_played_here(game):
            return _in_the_window(request, game)
        guide = _guide(SOLO_GAMES[game])
        lessons = [lesson.as_json() for lesson in guide.lessons]
        page = _page(game, lessons=lessons, lesson_size=dict(guide.lesson_size))
        return render(request, "tutorial.html", game=game, page=page)

    @router.get("/rules/{game}")
    async def rules(request: Request, game: GameName) -> Response:
        if not is_played_here(game):
            return _in_the_window(request, game)
        template = f"rules/{SOLO_GAMES[game].board_spec['kind']}.html"
        return render(request, template, game=game, guide=_guide(SOLO_GAMES[game]))

    @router.get("/manifest.webmanifest")
    async def manifest(request: Request) -> Response:
        links = SiteLinks(request)
        icon = {"src": links.asset("icon-512.png"), "sizes": "512x512", "type": "image/png"}
        app = {
            "name": request.app.state.identity.current.title,
            "short_name": "Mahjong",
            "start_url": links.to("/play"),
            "scope": links.to("/"),
            "display": "standalone",
            "background_color": _FELT,
            "theme_color": _FELT,
            "icons": [icon | {"purpose": "any maskable"}],
        }
        return JSONResponse(app, 200, SAFETY_HEADERS, "application/manifest+json")

    return router


def _guide(game: SoloGame[Any]) -> Guide:
    return GUIDES[game.name]


def _page(name: str, **more: object) -> dict[str, object]:
    """What the page's script is told."""
    game = SOLO_GAMES[name]
    heading = SCORECARDS[name].remaining_heading
    told = {"game": name, "title": game.title, "spec": {**game.board_spec, **_guide(game).page}}
    return told | {"remaining_heading": heading, "open_limit_ms": game.open_limit_ms} | more


def _in_the_window(request: Request, game: str) -> Response:
    return render(request, "in_the_window.html", game=game)
