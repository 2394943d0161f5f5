"""The pages that are read, for axe and for large text on a narrow phone."""

import pytest
from playwright.sync_api import expect

from tests.harness.tables import Chair, deal_from, hurry, lay_table, play_on
from tests.web.accessibility import serious_faults
from tests.web.playing import sign_in
from tests.web.solitaire import clear_daily

LARGE_TEXT = {"fontSizes": {"standard": 24}}


@pytest.mark.slow
def test_no_page_has_a_serious_fault_or_overflows_with_large_text(site, clock, monkeypatch, phone):
    hurry(monkeypatch)
    deal_from(monkeypatch, "table 9")  # It is soon won.
    table, [player] = lay_table(site, "hong-kong", "Alexandra", minimum_faan=0)
    with Chair(site, table, player) as chair:
        hand = play_on([chair])["hand"]
    player.play(run := player.daily(), clock, 60_000)
    solitaire, _ = clear_daily(player, clock, 60_000)
    race = player.post("/rooms", game="match", public=True).json()["code"]
    page = phone.page
    sign_in(page, site, player)
    phone.keep_the_coach_waiting()
    page.set_viewport_size({"width": 320, "height": 568})
    page.context.new_cdp_session(page).send("Page.setFontSizes", LARGE_TEXT)
    parts = {
        "/": "#demonstration",
        "/play": ".offer",
        "/rules/match": ".melds",
        "/account": "#sessions",
        "/days/today": "#listing td",
        "/days": ".calendar a",
        "/weeks/today?search=a": "#listing td",
        "/records/single/today": ".board",
        "/players?name=Alexandra": ".awards",
        "/players?name=Alexandra&game=hong-kong": ".hands",
        f"/runs/{run['id']}": ".match-board",
        f"/runs/{solitaire['id']}": ".solitaire-board",
        f"/beat/{run['id']}": ".challenge",
        f"/hands/{hand}": ".table-board",
        "/rooms": ".rooms",
        f"/rooms/{race}": "#bots",
        table: ".score-sheet",
        f"{table}?watch=1": "#score",
        "/play/hong-kong": ".quick",
        "/rules/fujian": ".winning",
        "/join": ".steps",
        "/docs": "h2",
    }
    for number, (path, part) in enumerate(parts.items()):
        page.emulate_media(color_scheme="dark" if number % 2 else "light")
        expect(phone.open(site, path).locator(part).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        assert page.locator(".masthead").evaluate("it => it.offsetHeight") < 568 / 3, path
        assert serious_faults(page) == [], path


@pytest.mark.slow
def test_axe_does_find_a_fault(site, visit):
    page = visit.open(site, "/join")
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    [fault] = serious_faults(page)
    assert fault.startswith("button-name")
