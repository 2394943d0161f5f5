"""The boards in a real browser, under a sub-path. `visit` fails a test on any console error."""

import pytest
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
POLL_MS = 3_000


def names_on(page):
    return page.locator("#listing a.name")


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


@pytest.mark.slow
def test_a_visitor_browses_from_today_to_a_profile_and_the_standings(crowded_site, visit):
    everyone = crowded_site.board(limit=60)["entries"]
    names = [entry["name"] for entry in everyone]
    page = visit.open(crowded_site, "/")
    expect(names_on(page)).to_have_text(names[:25])
    expect(page.locator("#day time")).to_have_text("3 Mar, 01:00 CET")
    follow(page, "Lower")
    expect(names_on(page)).to_have_text(names[25:50])

    page.get_by_role("searchbox").fill(names[39].upper())
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Rank 40:").click()
    expect(names_on(page)).to_have_text(names[35:44])
    expect(page.locator("tr[aria-current]")).to_contain_text(f"{everyone[39]['percentile']}%")
    with page.expect_download() as download:
        follow(page, "Download CSV")
    assert len(download.value.path().read_text("utf-8").splitlines()) == 61

    follow(page, names[39])
    expect(page.get_by_role("heading", level=1)).to_have_text(names[39])
    follow(page, "Calendar")
    follow(page, "Previous month")
    page.get_by_role("link", name="28 February").click()
    expect(names_on(page)).to_have_text(crowded_site.standing("2026-02-28")[:25])

    follow(page, "Standings")
    for link, board in [
        ("Previous week", "weekly/2026-03-01"),
        ("All time", "all-time"),
        ("Ratings", "ratings"),
    ]:
        follow(page, link)
        entries = crowded_site.get(f"/leaderboards/match/{board}", limit=25).json()["entries"]
        expect(names_on(page)).to_have_text([entry["name"] for entry in entries])

    page.set_viewport_size({"width": 320, "height": 640})
    for link in ["Today", "Calendar", "Standings", "Rooms", "Games", "API reference"]:
        follow(page, link)
        page.wait_for_load_state()
        assert page.evaluate("document.documentElement.scrollWidth") == 320, link


def test_a_new_result_arrives_without_a_reload_or_a_loss_of_focus(site, clock, visit):
    slow, quick = site.join("Slow"), site.join(MARKUP)
    slow.play(slow.daily(), clock, 90_000)
    visit.page.clock.install()
    page = visit.open(site, "/")
    page.get_by_text("Show as a table").click()
    page.get_by_role("searchbox").fill("half typed")
    page.get_by_role("link", name="Watch Slow").focus()

    quick.play(quick.daily(), clock, 60_000)
    page.clock.fast_forward(POLL_MS)
    expect(names_on(page)).to_have_text([MARKUP, "Slow"])
    expect(page.get_by_role("status")).to_contain_text(f"{MARKUP} leads")
    expect(page.locator("#times tbody tr:visible")).to_have_count(2)
    expect(page.get_by_role("link", name="Watch Slow")).to_be_focused()
    expect(page.get_by_role("searchbox")).to_have_value("half typed")

    clock.set("2026-03-03T00:00:00Z")
    page.clock.fast_forward(POLL_MS)
    expect(page.get_by_role("heading", level=1)).to_have_text("Tuesday 3 March 2026")
    expect(names_on(page)).to_have_count(0)
