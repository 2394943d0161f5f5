"""The list of tournaments, the form that makes one, long standings, and the projector view."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from mahjong_art.qr_codes import qr_svg
from mahjong_client.api import Client
from mahjong_engine.registry import RACE_GAMES
from mahjong_engine.tournament_scoring import scoring_in_words
from mahjong_protocol.tournament_stream import LEADERS_SENT
from mahjong_server.play.tournaments import hosting
from tests.harness.databases import in_database
from tests.harness.tournaments import create, turn_to_go
from tests.harness.waiting import eventually
from tests.web.accessibility import serious_faults
from tests.web.boards import drawn
from tests.web.conftest import Site
from tests.web.playing import sign_in
from tests.web.test_accessibility import LARGE_TEXT

MARKUP = '<b>Cup</b> & "co"'
WIDTH_IN_EMS = "it => it.clientWidth / parseFloat(getComputedStyle(it).fontSize)"
WHOLLY_ON_SCREEN = """parts => parts.every(part => {
    const box = part.getBoundingClientRect();
    return box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
})"""
SMALLEST_TYPE = (
    "parts => Math.min(...parts.map(part => parseFloat(getComputedStyle(part).fontSize)))"
)


def new_code(host, clock, **chosen):
    return create(host, clock, **chosen).json()["tournament"]["code"]


def test_the_list_keeps_one_by_link_to_those_who_have_its_code(site, clock):
    host = site.join("Host")
    public, by_link = new_code(host, clock, name=MARKUP, public=True), new_code(host, clock)
    listing = site.page("/tournaments").text
    assert (public in listing, by_link in listing, "<b>Cup" in listing) == (True, False, False)
    for typed in (by_link.lower(), f"Come to {site.address(f'/tournaments/{by_link}')}/projector!"):
        found = site.page("/tournaments", code=typed)
        assert found.headers["location"] == f"/mahjong/tournaments/{by_link}"
    refused = site.page("/tournaments", code="BBBBBBBBBB")
    assert (refused.status_code, "No tournament has that code." in refused.text) == (404, True)
    assert site.page("/tournaments/BBBBBBBBBB/projector").status_code == 404
    assert "noindex" in site.page(f"/tournaments/{by_link}").text
    assert "<b>Cup" not in site.page(f"/tournaments/{public}").text


def test_the_pages_say_when_only_admins_create(sqlite_url, clock, running):
    site = running(Site(clock, database_url=sqlite_url, tournament_creators="admins"))
    for path in ("/tournaments", "/tournaments/new"):
        page = site.page(path).text
        assert "only admins create tournaments" in page
        assert 'href="/tournaments/new"' not in page
        assert 'id="new-tournament"' not in page


@pytest.mark.slow
def test_a_newcomer_makes_one_in_their_own_zone_and_cancels_it(site, visit):
    page = visit.open(site, "/play")
    page.get_by_role("link", name="Join or make one").first.click()
    page.get_by_role("link", name="New tournament").click()
    expect(page.locator("#reading")).to_contain_text("2 March 2026 at 13:1")
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_role("radio", name="Sprint").check()
    page.get_by_role("radio", name="Public").check()
    page.get_by_label("Rounds").select_option("12")
    page.get_by_label("Break").select_option("2 min")
    page.get_by_label("Starts").fill("2026-03-02T12:30")
    page.get_by_role("button", name="Create").click()
    expect(page.locator(".fault")).to_have_text("That time has passed.")
    expect(page.get_by_label("Starts")).to_be_focused()
    assert serious_faults(page) == []

    page.get_by_label("Starts").fill("2026-04-03T18:00")  # Paris has changed its clocks by then.
    page.reload()
    page.get_by_role("button", name="Create").click()
    page.get_by_role("dialog").get_by_label("Name").first.fill("Ada")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="I have kept it").click()
    expect(page.locator("h1")).to_have_text(MARKUP)
    [made] = site.get("/tournaments").json()["current"]
    asked = {"game": "sprint", "rounds": 12, "break_s": 120, "timezone": "Europe/Paris"}
    assert made.items() >= (asked | {"name": MARKUP, "creator": "Ada"}).items()
    assert datetime.fromisoformat(made["starts_at"]) == datetime(2026, 4, 3, 16, tzinfo=UTC)

    expect(page.locator(".lede")).to_contain_text("3 April 2026 at 18:00 CEST")
    expect(page.locator("#timer")).to_contain_text("32 days")
    expect(page.locator("#scoring p")).to_contain_text(scoring_in_words(12))
    assert site.page(page.locator("#invitation img").get_attribute("src")).text == qr_svg(page.url)
    with page.expect_download() as saving:
        page.get_by_role("link", name="Add to calendar").click()
    assert "BEGIN:VEVENT" in saving.value.path().read_text("utf-8")

    for answer, phase in [("Keep it", "upcoming"), ("Cancel it", "cancelled")]:
        page.get_by_role("button", name="Cancel the tournament").click()
        page.get_by_role("button", name=answer).click()
        expect(page.locator("#controls")).to_be_visible(visible=phase == "upcoming")
        assert site.get(f"/tournaments/{made['code']}").json()["tournament"]["phase"] == phase
    page.get_by_role("navigation").get_by_role("link", name="Tournaments").click()
    expect(page.get_by_role("region", name="Results")).to_contain_text("18:00 CEST")


@pytest.mark.slow
def test_a_weekly_ones_old_link_leads_to_the_next(site, clock, visit):
    host = site.join("Host")
    code = new_code(host, clock)
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(
            in_database, site.database_url, lambda db: hosting.make_weekly(db, code, clock())
        ).result()
    page = visit.open(site, f"/tournaments/{code}")
    host.post(f"/tournaments/{code}/cancel").raise_for_status()
    page.get_by_role("link", name="Go to the next one").click()
    expect(page.locator(".lede")).to_contain_text("9 March 2026 at 13:01 CET")
    expect(page.get_by_role("button", name="Join")).to_be_visible()


@pytest.mark.slow
def test_a_crowd_is_shown_by_its_leaders_until_everyone_is_asked_for(site, clock, small_phone):
    host = site.join("Host")
    path = f"/tournaments/{new_code(host, clock, name='W' * 60, public=True)}"
    crowd = [site.join(f"Player {number:02}") for number in range(LEADERS_SENT + 4)]
    for player in crowd:
        clock.advance(1)
        player.post(f"{path}/join")
    page = small_phone.page
    sign_in(page, site, crowd[-1])
    page.context.new_cdp_session(page).send("Page.setFontSizes", LARGE_TEXT)
    for each in ("/tournaments", "/tournaments/new", path):
        page.emulate_media(color_scheme="dark" if each == path else "light")
        small_phone.open(site, each)
        assert page.evaluate("document.documentElement.scrollWidth") == 320, each
        assert serious_faults(page) == [], each

    names = page.locator("#standings .name")
    expect(names).to_have_text([player.name for player in [*crowd[:LEADERS_SENT], crowd[-1]]])
    page.get_by_role("button", name=f"Show all {len(crowd)}").tap()
    expect(names).to_have_text([player.name for player in crowd])
    page.reload()
    crowd.pop(-2).post(f"{path}/leave")
    expect(names).to_have_text([player.name for player in crowd])


@pytest.mark.slow
@pytest.mark.parametrize(("count", "width"), [(2, 1920), (4, 1280), (12, 1280)])
def test_the_projector_shows_the_code_the_countdown_the_boards_and_the_podium(
    site, clock, visit, count, width
):
    host, game = site.join("Host"), RACE_GAMES["sprint"]
    code = new_code(host, clock, name="Championship " + "W" * 40, rounds=2)
    path = f"/tournaments/{code}"
    host.post(f"{path}/join")
    sign_in(visit.page, site, host)
    visit.page.set_viewport_size({"width": width, "height": width * 9 // 16})
    page = visit.open(site, f"{path}/projector")

    def is_legible():
        parts = page.locator("#banner, main li, #joining > :is(img, a)").filter(visible=True)
        assert parts.evaluate_all(WHOLLY_ON_SCREEN)
        assert page.locator("#ranking").evaluate("it => it.scrollHeight <= it.clientHeight")
        assert page.locator("main .name").evaluate_all(SMALLEST_TYPE) >= width * 9 / 16 / 32
        assert serious_faults(page) == []

    picture = site.page(page.locator("#joining img").get_attribute("src"))
    assert picture.text == qr_svg(site.address(path))
    with ExitStack() as stack:
        names = [f"{'W' * 18}{number:02}" for number in range(count)]
        entered = []
        for name in names:
            (client := stack.enter_context(Client(site.url))).join(name)
            entered.append((client, stack.enter_context(client.enter_tournament(code))))
        expect(page.locator("#head-count")).to_have_text(f"{count + 1} players")
        expect(page.locator("#timer")).to_have_text("1:00")
        is_legible()

        for number in (1, 2):
            turn_to_go(site, clock, code, here=count)  # The projector does not stand for the host.
            for index, (client, live) in enumerate(entered):
                state = game.start((run := live.next_run(20)).deal)
                line = game.demo_moves(state)
                clock.advance(100)
                with client.play(run) as playing:
                    for move in line:
                        playing.play(move)
                        state = state.play(move)
                    playing.wait()
                if index == 0:
                    leader = page.locator("#boards li", has_text=names[0])
                    expect(leader).to_have_class("finished")
                    assert drawn(leader) == state.board
                    expect(page.locator("#boards li")).to_have_count(min(count, 6))
                    assert page.locator("#boards .whose").last.evaluate(WIDTH_IN_EMS) > 7.5
                    is_legible()
            expect(page.locator("#boards li")).to_have_count(0)
            if number == 1:
                expect(page.locator("#standings li").first).to_contain_text("+100")
                is_legible()
    expect(page.locator("#podium .name")).to_have_text(names[:3])
    eventually(lambda: page.evaluate("!document.getAnimations().length"))
    is_legible()
    page.set_viewport_size({"width": 320, "height": 568})
    for each in (path, f"/players?game=sprint&name={names[0]}"):
        expect(visit.open(site, each).locator("main")).to_contain_text("Championship")
        assert page.evaluate("document.documentElement.scrollWidth") == 320, each
