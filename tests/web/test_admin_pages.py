"""The host's page on a phone, under a sub-path, and the links that it hands out."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from mahjong_server.cli import main
from tests.web.accessibility import serious_faults
from tests.web.conftest import SUB_PATH, Site
from tests.web.playing import sign_in

pytestmark = pytest.mark.slow


@pytest.fixture
def club(sqlite_url, clock, running, monkeypatch):
    """A site that holds fast runs, and its admin."""
    monkeypatch.setenv("MAHJONG_DATABASE_URL", sqlite_url)
    settings = {"database_url": sqlite_url, "root_path": SUB_PATH}
    site = running(Site(clock, **settings))
    host = site.join("Host")
    with ThreadPoolExecutor() as elsewhere:
        elsewhere.submit(main, ["admin", "grant", "Host"]).result()
    return site, host


def press(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def require_usable(page):
    page.wait_for_load_state()
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_host_names_the_server_and_rules_on_a_held_run_beside_its_replay(club, clock, phone):
    site, host = club
    fast = site.join("Fast")
    fast.play(fast.daily(), clock, 1_000)
    sign_in(phone.page, site, host)
    page = phone.open(site, "/account")
    press(page, "The host’s page")
    page.get_by_label("The server’s name").fill("W" * 40)
    press(page, "Save the name")
    expect(page.locator(".brand")).to_have_text("W" * 40)
    expect(page).to_have_url(site.address("/admin"))
    require_usable(page)

    press(page, "Review them")
    press(page, "Review")
    press(page, "Watch it anyway")
    expect(page.locator("#board .tile").first).to_be_visible()
    require_usable(page)
    press(page, "Void…")
    expect(page.get_by_role("heading", name="Void Fast's run")).to_be_visible()
    press(page, "Void it")
    expect(page.locator("#outcome")).to_contain_text("is now void")
    for tab in ("Players", "Invitations", "Tournaments", "Log"):
        page.locator(".tabs").get_by_role("link", name=tab).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(tab)
        require_usable(page)
    expect(page.locator(".log li").first).to_contain_text("Voided a run by Fast")


def test_an_invitation_and_a_way_back_in_work_on_a_phone(club, visit, phone):
    site, host = club
    sign_in(visit.page, site, host)
    hosts = visit.open(site, "/admin/invitations")
    press(hosts, "Make a link")
    expect(hosts.locator("#outcome-qr svg")).to_be_visible()
    expect(hosts.get_by_role("button", name="Withdraw…")).to_have_count(1)
    page = phone.page
    page.goto(hosts.locator("#outcome code").inner_text())
    page.get_by_label("Name").fill("Mei")
    require_usable(page)
    press(page, "Continue")
    first_code = page.locator(".recovery code").inner_text()
    press(page, "I have kept it")
    expect(page.locator("#viewer-name")).to_have_text("Mei")
    hosts.reload()
    expect(hosts.get_by_text("None is waiting to be used")).to_be_visible()

    page.context.clear_cookies()
    visit.open(site, "/admin/players?search=me")
    for name in ("Manage Mei", "Make a link…", "Make the link"):
        press(hosts, name)
    page.goto(hosts.locator("#outcome code").inner_text())
    press(page, "Link this device")
    new_code = page.locator(".recovery code").inner_text()
    assert new_code != first_code
    assert site.post("/sessions", name="Mei", recovery_code=new_code).is_success
    assert [url for url in visit.requests if "#" in url] == []
