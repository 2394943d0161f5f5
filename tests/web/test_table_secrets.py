"""Changing the tiles that a seat cannot see changes nothing that its browser is sent or shows."""

import json
import re

import pytest
from playwright.sync_api import expect

from mahjong_engine.registry import TABLE_GAMES
from tests.harness.tables import Chair, deal_from, hurry, lay_table
from tests.server.test_tables_secrets import TURNS, wall_with_other_secrets
from tests.web.playing import sign_in
from tests.web.seats import Seat

_TILE = re.compile(r"\b[1-9][mpszf]\b")


def everything_seen(site, visit, game, round_number):
    """What the dealer's browser gets as all pass and throw their draws, and the others' hands."""
    names = [f"{name} {round_number}" for name in ("Ann", "Bo", "Cy", "Di")]
    path, [dealer, *others] = lay_table(site, game.name, *names)
    chairs = [Chair(site, path, player) for player in others]
    hidden = [chair.view["you"]["hand"] for chair in chairs]
    page = visit.page.context.new_page()
    sign_in(page, site, dealer)
    seat, fetched, screens = Seat(page), [], []
    page.on("response", lambda response: "/static/" in response.url or fetched.append(response))
    page.goto(site.address(path))
    seat.tap("Switches and rules")
    page.get_by_role("switch", name="Learner").tap()
    seat.tap("Done")

    for prompt in range(1, 2 * TURNS):
        table = seat.when(lambda now, prompt=prompt: now["view"]["prompt"] >= prompt)
        if table["view"]["prompt"] == prompt and table["offers"]:
            if not (is_claim := table["view"]["offer"]):
                table = seat.when(lambda now: now["suggestion"])
                expect(page.locator(".suggested")).to_have_count(1)
            expect(page.locator(".own-turn")).to_be_visible()
            screens.append([table, page.locator(".at-table").inner_html()])
            seat.play("pass" if is_claim else f"discard {table['view']['you']['drawn']}")
        for chair in chairs:
            view = chair.at_prompt(prompt)["view"]
            if view["prompt"] == prompt and view["you"]["moves"]:
                chair.play("pass" if view["offer"] else f"discard {view['you']['drawn']}")

    tables = [said.pop("table") for said in seat.heard if said["type"] == "table"]
    assert not _TILE.search(json.dumps(seat.heard)), "only the table's updates hold tiles"
    public = {
        shown["view"]["prompt"]: shown["view"]["seats"]
        for shown in tables
        if shown["view"]["prompt"] < 2 * TURNS
    }
    assert all(each["hand"] is None for shown in tables for each in shown["view"]["seats"])
    bodies = [_TILE.findall(response.text()) for response in fetched]
    for address in (f"/hands/{table['hand']}", f"/api/v1/hands/{table['hand']}/frames"):
        assert page.request.get(site.address(address)).status == 409
    page.evaluate("localStorage.clear()")
    page.close()
    for chair in chairs:
        chair.__exit__()
    seen = json.dumps([screens, public, bodies]).replace(table["hand"], "")
    return re.sub(r"\b(Ann|Bo|Cy|Di) \d", r"\1", seen), hidden, len(screens)


@pytest.mark.slow
@pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)
def test_a_page_and_its_sockets_are_the_same_whatever_the_others_hold(
    game, site, monkeypatch, phone
):
    walls = {f"variation {n}": wall_with_other_secrets(game, n) for n in range(2)}
    hurry(monkeypatch)
    deal_from(monkeypatch, *walls)
    monkeypatch.setattr("mahjong_engine.table.setups.shuffled", lambda _, seed: walls[seed])
    one, its_hands, turns = everything_seen(site, phone, game, 1)
    phone.page.context.clear_cookies()
    other, other_hands, _ = everything_seen(site, phone, game, 2)
    assert turns >= 2
    assert its_hands != other_hands
    assert one == other
    assert "variation" not in one
