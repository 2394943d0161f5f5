"""“Beat my time” links: who is shown what, their pictures, and the runs that they start."""

import io
import re
from html import unescape

import pygame
import pytest

from mahjong_art.formatting import clock_text
from mahjong_art.preview_contents import Preview, pace_bars
from mahjong_art.previews import preview_png
from mahjong_engine.registry import SOLO_GAMES
from mahjong_server.infra.workers.worker import Worker
from tests.harness.servers import DAY, HOUR
from tests.harness.wire import refusal


def challenge(viewer, run):
    return viewer.get(f"/runs/{run['id']}/challenge")


def take_up(player, run):
    return player.post(f"/runs/{run['id']}/retries", move=1)


def visit(server, run, rest=""):
    return server.http.get(f"{server.url}/beat/{run['id']}{rest}")


def previewed(page, field):
    return unescape(re.search(f'property="og:{field}" content="([^"]*)"', page.text)[1])


@pytest.mark.parametrize("game", SOLO_GAMES)
def test_a_friend_gets_the_same_deal_and_its_ghost_unranked(server, clock, game):
    east, west = server.join("East"), server.join("West")
    run = east.post("/runs", game=game, mode="practice").json()
    assert refusal(challenge(west, run))[1] == "run_open"
    rules = SOLO_GAMES[game]
    moves = rules.demo_moves(rules.start(run["deal"]))
    result = east.play(run, clock, 60_000, moves)

    ghost = challenge(server, run).json()["ghost"]
    assert (ghost["name"], ghost["same_deal"]) == ("East", True)
    assert ghost["pace"][-1][1] == result["tiles_left"]
    theirs = take_up(west, run).json()
    assert (theirs["deal"], theirs["moves"], theirs["retry_of"]) == (run["deal"], [], run["id"])
    assert west.play(theirs, clock, 50_000, moves)["status"] == "unranked"
    assert [listed["retry_of"] for listed in west.get("/me/export").json()["runs"]] == [run["id"]]


@pytest.mark.parametrize("game", ["match", "sprint"])
def test_a_result_says_whether_the_ghost_was_beaten_and_sets_no_record(server, clock, game):
    def remarks(card):
        return [remark["text"] for remark in card.raise_for_status().json()["remarks"]]

    east, west, rules = server.join("East"), server.join("West"), SOLO_GAMES[game]
    run = east.post("/runs", game=game, mode="try" if rules.keeps_records else "practice").json()
    moves = rules.demo_moves(rules.start(run["deal"]))
    figure = clock_text(east.play(run, clock, 60_000, moves)["final_ms"])
    verdicts = {60_000: f"East’s {figure} stands", 59_000: f"You beat East’s {figure}"}
    for ms, verdict in verdicts.items():
        theirs = take_up(west, run).json()
        west.play(theirs, clock, ms, moves)
        said = remarks(west.get(f"/runs/{theirs['id']}/scorecard"))
        assert (said[0], [text for text in said if "best" in text.lower()]) == (verdict, [])
        visitors = server.post(
            "/scorecards", game=game, run_id=run["id"], moves=moves, elapsed_ms=ms
        )
        assert remarks(visitors)[0] == verdict
    assert west.get("/records/sprint", name="West").json()["tries"] == 0


def test_a_secret_daily_shows_only_what_its_board_does_and_leads_to_the_daily(server, clock):
    east, west = server.join("East"), server.join("West")
    run = east.daily()
    assert refusal(challenge(west, run))[1] == "run_hidden"
    east.play(run, clock, 60_000)

    shown = challenge(west, run).json()
    assert (shown["heading"], shown["standing"]) == ("Beat East’s time", "Rank 1 of 1")
    assert shown["ghost"] is None
    assert refusal(take_up(west, run))[1] == "run_hidden"
    page = visit(server, run).text
    assert ('href="/play/match/daily"' in page, "retry=" in page) == (True, False)

    west.play(west.daily(), clock, 90_000)
    board = server.board()
    assert challenge(west, run).json()["ghost"]["name"] == "East"
    again = take_up(west, run).json()
    assert west.play(again, clock, 30_000)["status"] == "unranked"
    assert server.board() == board

    # That one is on no board, so nothing of it shows until the day is revealed.
    assert visit(server, again, "/picture.png").status_code == 403
    assert visit(server, again).headers["location"] == f"/runs/{again['id']}"
    clock.advance(12 * HOUR)
    assert "within the hour" in challenge(server, run).json()["terms"]
    clock.advance(DAY)
    assert f"retry={again['id']}&amp;move=1" in visit(server, again).text


@pytest.mark.slow
def test_a_link_previews_with_a_picture_that_is_drawn_again_only_when_it_changes(
    server, clock, monkeypatch
):
    drawn, run_in_worker = [], Worker.run

    async def count(worker, function, *arguments):
        if function is preview_png:
            drawn.append(arguments[0].standing)
        return await run_in_worker(worker, function, *arguments)

    monkeypatch.setattr(Worker, "run", count)
    east, west = server.join('<b>"李雷'), server.join("West")
    run = east.daily()
    east.play(run, clock, 60_000)
    page = visit(server, run)
    assert previewed(page, "title") == 'Beat <b>"李雷’s time'
    assert "<b>" not in page.text
    first, second = (server.http.get(previewed(page, "image")) for _ in range(2))
    assert (first.headers["content-type"], first.content) == ("image/png", second.content)
    assert pygame.image.load(io.BytesIO(first.content)).size == (1200, 630)

    west.play(west.daily(), clock, 30_000)
    assert visit(server, run, "/picture.png").content != first.content
    assert drawn == ["Rank 1 of 1", "Rank 2 of 2"]
    east.post("/me/deletion", recovery_code=east.recovery_code).raise_for_status()
    assert visit(server, run, "/picture.png").status_code == 404


@pytest.mark.slow
def test_names_in_any_script_are_drawn_and_the_widest_stays_inside_the_frame():
    def drawn(name):
        preview = Preview("Mahjong Match", name, "Final time", "1:02:03.45", None, "Tiles left")
        return pygame.image.load(io.BytesIO(preview_png(preview, pace_bars([(0, 136)], 0))))

    def pixels(picture, area):
        return pygame.image.tobytes(picture.subsurface(area), "RGB")

    # Were any drawn as boxes, its pair would look the same.
    names = ["李雷", "韩梅", "نور", "علي", "दिया", "रिया", "นก", "ฝน", "W" * 24, "﷽" * 24]
    pictures = [drawn(name) for name in names]
    assert len({pixels(picture, (0, 100, 1200, 120)) for picture in pictures}) == len(names)
    assert len({pixels(picture, (1122, 0, 78, 630)) for picture in pictures}) == 1
