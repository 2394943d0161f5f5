"""Finding a player, and renaming them, banning them or letting them back in."""

from fastapi import APIRouter, Request, Response

from mahjong_protocol.entry_links import SIGN_IN_PATH, entry_link
from mahjong_server.ops.admin import listings, questions
from mahjong_server.ops.admin.action_log import read_log
from mahjong_server.ops.admin.bans import LONGEST_REASON, PlayerBans
from mahjong_server.ops.admin.players import known_player, make_way_back, rename
from mahjong_server.players.hosts import Host
from mahjong_server.players.ways_back import WAY_BACK_HOURS
from mahjong_server.web.admin.access import Admin
from mahjong_server.web.admin.forms import (
    NOTHING_SENT,
    Form,
    Outcome,
    ask,
    attempt,
    is_confirmed,
    show,
)
from mahjong_server.web.links import SiteLinks

_PLAYERS_SHOWN = 30
_LATEST_SHOWN = 10


def player_pages() -> APIRouter:
    router = APIRouter(prefix="/admin")

    @router.get("/players")
    async def find(request: Request, host: Admin, search: str = "") -> Response:
        async with host.database.read() as connection:
            found = await listings.find_players(connection, search, _PLAYERS_SHOWN + 1)
            banned = await listings.banned_players(connection)
            admins = await listings.admins(connection)
        return show(
            request,
            "players",
            SiteLinks(request).to("/admin/players", search=search),
            search=search,
            found=found[:_PLAYERS_SHOWN],
            has_more=len(found) > _PLAYERS_SHOWN,
            banned=banned,
            admins=admins,
        )

    @router.get("/player")
    async def one_player(request: Request, host: Admin, name: str = "") -> Response:
        return await _player(request, host, name, NOTHING_SENT)

    @router.post("/player/rename")
    async def rename_player(request: Request, host: Admin, form: Form) -> Response:
        name, new_name = form["name"], form["new_name"]
        if not is_confirmed(form):
            change = f"{name} to {new_name}"
            return ask(request, form, questions.RENAME, change, _address(request, name))
        outcome = await attempt(form, lambda: rename(host, name, new_name))
        return await _player(request, host, name if outcome.is_refusal else new_name, outcome)

    @router.post("/player/ban")
    async def ban(request: Request, host: Admin, form: Form) -> Response:
        name = form["name"]
        if not is_confirmed(form):
            return ask(request, form, questions.BAN, name, _address(request, name))
        outcome = await attempt(form, lambda: PlayerBans(host).ban(name, form["reason"]))
        return await _player(request, host, name, outcome)

    @router.post("/player/unban")
    async def unban(request: Request, host: Admin, form: Form) -> Response:
        outcome = await attempt(form, lambda: PlayerBans(host).unban(form["name"]))
        return await _player(request, host, form["name"], outcome)

    @router.post("/player/way-back")
    async def way_back(request: Request, host: Admin, form: Form) -> Response:
        name = form["name"]
        if not is_confirmed(form):
            return ask(request, form, questions.WAY_BACK, name, _address(request, name))

        async def make() -> Outcome:
            code = await make_way_back(host, name, sign_out=bool(form["sign_out"]))
            told = f"Send this to {name} alone. It works once, within {WAY_BACK_HOURS} hours."
            return Outcome(told, link=entry_link(SiteLinks(request).in_full(), SIGN_IN_PATH, code))

        return await _player(request, host, name, await attempt(form, make))

    return router


async def _player(request: Request, host: Host, name: str, outcome: Outcome) -> Response:
    async with host.database.read() as connection:
        player = await known_player(connection, name)
        runs = await listings.latest_runs(connection, player.id, _LATEST_SHOWN)
        entries = await read_log(connection, _LATEST_SHOWN, about=player.id)
    return show(
        request,
        "player",
        _address(request, player.name),
        outcome,
        player=player,
        runs=runs,
        entries=entries,
        way_back_hours=WAY_BACK_HOURS,
        longest_reason=LONGEST_REASON,
    )


def _address(request: Request, name: str) -> str:
    return SiteLinks(request).to("/admin/player", name=name)
