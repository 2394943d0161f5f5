"""What the page's own game makes of a deleted account's try, and of a resigned run."""

import pytest
from playwright.sync_api import expect

from tests.web.playing import result_sheet, sign_in

pytestmark = pytest.mark.slow


def test_a_deleted_accounts_namesake_is_told_that_the_run_is_not_ranked(site, visit):
    gone = site.join("Mei")
    gone.daily()
    gone.post("/me/deletion", recovery_code=gone.recovery_code)
    sign_in(visit.page, site, site.join("Mei"))
    page = visit.open(site, "/play/match/daily")
    expect(page.get_by_role("alert")).to_contain_text("A deleted account")
    expect(page.locator("#unranked")).to_be_visible()
    expect(page.locator("#ranked")).to_be_hidden()


def test_a_resigned_run_has_no_medal_among_its_neighbours(site, clock, visit):
    quitter, finisher = site.join("Quitter"), site.join("Finisher")
    quitter.play(quitter.daily(), clock, 1_000, ["a1b1", "resign"])
    finisher.play(finisher.daily(), clock, 60_000)
    sign_in(visit.page, site, quitter)
    sheet = result_sheet(visit.open(site, "/play/match/daily"))
    expect(sheet).to_contain_text("Finisher")
    expect(sheet.locator(".medal")).to_have_text(["1"])
