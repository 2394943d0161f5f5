import asyncio

import httpx
import pytest
from fastapi import FastAPI

from mahjong_art import medal_svg, seal_svg, ticket_svg, tile_svg
from mahjong_client.local.preferences import PreferencesFile
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.tiles import tile_surface
from mahjong_server.infra.clock import system_clock
from mahjong_server.web.assets import asset_routes
from tests.harness.servers import ThreadServer


@pytest.mark.parametrize(
    ("chosen", "at_the_table", "elsewhere"),
    [
        (None, "american", "traditional"),
        ("traditional", "traditional", "traditional"),
        ("american", "american", "american"),
    ],
)
def test_the_players_choice_overrides_an_american_table(chosen, at_the_table, elsewhere):
    canvas = Canvas((1280, 800))
    canvas.chosen_faces = chosen
    with canvas.game_faces("american"):
        assert canvas.tile_image("7z", 36) is tile_surface("7z", 36, at_the_table)
    assert canvas.tile_image("7z", 36) is tile_surface("7z", 36, elsewhere)


def test_settings_from_before_the_choice_existed_leave_faces_to_the_game(tmp_path):
    (tmp_path / "preferences.json").write_text('{"version": 1, "sound": false}')
    stored = PreferencesFile(tmp_path).current
    assert (stored.sound, stored.tile_faces) == (False, None)


def test_a_choice_in_settings_shows_at_once_and_is_remembered(
    sqlite_url, running, open_game, data_dir
):
    def faces_drawn():
        canvas = game.app.window.canvas()
        game.app.draw(canvas)
        return canvas.faces

    server = running(ThreadServer(system_clock, database_url=sqlite_url))
    game = open_game(server.url).join("Ada")
    game.click("Settings")
    assert faces_drawn() == "traditional"
    game.click("American")
    assert faces_drawn() == "american"
    assert PreferencesFile(data_dir).current.tile_faces == "american"
    game.click("By game")
    assert faces_drawn() == "traditional"


def test_the_site_serves_both_sets_and_the_emblems():
    site = FastAPI()
    site.include_router(asset_routes())
    pictures = {
        "tiles/7z.svg": tile_svg("7z"),
        "tiles/8f.svg": tile_svg("8f"),
        "tiles/american/7z.svg": tile_svg("7z", "american"),
        "emblems/legendary.svg": medal_svg("legendary"),
        "emblems/seal.svg": seal_svg(),
        "emblems/ticket.svg": ticket_svg(),
    }

    async def served():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(site)) as browser:
            return {n: (await browser.get(f"http://site/static/any/{n}")).text for n in pictures}

    assert asyncio.run(served()) == pictures
