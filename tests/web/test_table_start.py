"""Starting a four-player game on a phone, against bots or with friends."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.accessibility import serious_faults
from tests.web.playing import sign_in
from tests.web.seats import Seat, sit

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("hurried_tables")]

MARKUP = "<b>East</b> & ../.."


def test_one_tap_deals_a_newcomer_in_with_the_preset_that_they_chose(site, small_phone):
    page = small_phone.open(site, "/play")
    seat = Seat(page)
    page.get_by_role("link", name="Play Hong Kong").tap()
    classic = page.get_by_role("button", name="Classic")
    expect(classic).to_be_in_viewport(ratio=1)
    assert serious_faults(page) == []
    name = page.get_by_label("Name").input_value()
    classic.tap()
    expect(page.locator(".own-hand button")).to_have_count(14)
    table = seat.latest
    assert table["view"]["options"]["minimum_faan"] == 3
    assert table["sitters"][0]["name"] == name
    assert [sitter["level"] for sitter in table["sitters"]] == [None, *["novice"] * 3]

    room, context = page.url, page.context
    page.close()
    seat = Seat(page := context.new_page())
    page.goto(site.address("/play/hong-kong"))
    page.goto(room)
    seat.tap("Keep your recovery code")
    code = page.get_by_role("dialog").locator("code").inner_text()
    assert site.http.post("/sessions", json={"name": name, "recovery_code": code}).is_success
    seat.tap("I have kept it")
    expect(page.locator(".keep-code")).to_have_count(0)
    assert code not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    page.go_back()
    page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.get_by_role("link", name="Back to table").tap()
    page.get_by_role("link", name="Leave").tap()
    page.get_by_role("dialog").get_by_role("button", name="Leave").tap()
    page.wait_for_url("**/play/hong-kong")
    expect(page.get_by_role("link", name="Back to table")).to_have_count(0)


def test_a_newcomer_who_never_looked_is_shown_their_code_before_they_can_sign_out(site, phone):
    page = phone.open(site, "/play/fujian")
    name = page.get_by_label("Name").input_value()
    page.locator(".quick").tap()
    expect(page.locator(".keep-code")).to_be_visible()
    phone.open(site, "/account")
    code = page.get_by_role("dialog").locator("code").inner_text()
    assert site.http.post("/sessions", json={"name": name, "recovery_code": code}).is_success


def test_a_name_that_is_taken_is_refused_beside_its_field_and_another_then_plays(site, phone):
    site.join("Mei")
    page = phone.open(site, "/play/fujian")
    page.get_by_label("Name").fill("mei")
    page.locator(".quick").tap()
    expect(page.locator(".fault")).to_be_in_viewport()
    page.get_by_label("Name").fill("Lan")
    page.get_by_label("Expert bots").tap()
    page.locator(".quick").tap()
    expect(page.locator(".at-table .plate .name").first).to_have_text("Lan")
    expect(page.locator(".at-table .plate .name").last).to_contain_text("Expert")
    phone.excuse("status of 409")


def test_a_host_sets_the_seats_and_options_and_a_guest_sees_them(site, phone, small_phone):
    sign_in(phone.page, site, site.join("Host"))
    host = Seat(phone.open(site, "/play/hong-kong"))
    host.tap("Private table")
    host.page.wait_for_url("**/rooms/*")
    path = host.page.url.removeprefix(site.address(""))
    expect(host.page.locator("#invitation code")).to_have_text(site.address(path))
    guest = sit(small_phone, site, path, site.join(MARKUP))
    guest.tap("Ready")

    host.tap("Classic")
    expect(guest.page.get_by_label("Minimum faan")).to_have_value("3")
    host.page.get_by_label("Turn timer").select_option(label="30 s")
    expect(guest.page.get_by_label("Turn timer")).to_have_value("30")
    expect(guest.page.get_by_label("Turn timer")).to_be_disabled()
    for label in (f"Move {MARKUP} up", "Novice", "Expert"):
        host.tap(label)
    expect(guest.page.locator("#members .name")).to_have_text(
        [MARKUP, "Host", "Novice Bot 1", "Expert Bot 1"]
    )
    expect(guest.page.get_by_role("button", name="Move")).to_have_count(0)
    assert serious_faults(host.page) == serious_faults(guest.page) == []
    assert guest.page.evaluate("document.documentElement.scrollWidth") == 320

    for seat in (guest, host):
        seat.tap("Ready")
    expect(guest.page.locator(".own-turn")).to_be_visible()
    expect(guest.page.locator(".at-table .timer")).to_have_text(re.compile(r"Time[123]\d"))
    expect(host.page.locator(".at-table .in-turn .name")).to_have_text(MARKUP)
    expect(guest.page).to_have_title("Your turn · Hong Kong")
    expect(host.page).to_have_title("Hong Kong")
