"""A seat at a table outlasts a lost connection, a locked phone and a second tab."""

import pytest
from playwright.sync_api import expect

from tests.harness.tables import Chair, lay_table
from tests.web.seats import Seat, first_discard, hand_on, sit, with_bots

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("hurried_tables")]


def test_a_move_made_offline_outlives_a_reload_and_a_restart(start_site, site, phone):
    seat, path, _ = with_bots(phone, site, "hong-kong")
    page, face = seat.page, seat.latest["offers"][-1]["tiles"][0]
    site.stop()
    expect(page.locator(".play-link")).to_contain_text("Offline")
    for _ in range(2):
        seat.tile(face).tap()
    expect(page.locator(".own-hand button")).to_have_count(13)
    page.goto("about:blank")
    site = start_site(site.port)
    seat.heard.clear()
    phone.open(site, path)
    seat.when(lambda now: now["view"]["prompt"] > 1)
    assert first_discard(seat) == face
    page.goto("about:blank")
    phone.excuse("ERR_CONNECTION", "WebSocket")


def test_a_locked_phone_keeps_its_seat_and_a_second_tab_takes_it_only_until_asked(
    site, clock, phone
):
    path, [host, player] = lay_table(site, "hong-kong", "Host", "Mei")
    seat = sit(phone, site, path, player)
    page = seat.page
    expect(page.locator(".own-hand button")).to_have_count(13)
    held = hand_on(page)
    page.evaluate("dispatchEvent(new Event('pagehide'))")  # Its sockets go, as on locking.
    clock.advance(600_000)
    with Chair(site, path, host) as chair:
        chair.when(lambda table: table["can_hand_over"] == [1])
        assert chair.ask("hand_over", seat=1) == "ack"
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        chair.when(lambda table: table["sitters"][1]["stand_in"])
        chair.when(lambda table: not table["sitters"][1]["stand_in"])
        assert hand_on(page) == held

    second = page.context.new_page()
    second.goto(f"{page.url}?watch=1")
    expect(second.locator("#board .plate")).to_have_count(4)
    expect(page.locator(".play-cover")).to_be_hidden()
    Seat(second).tap("Play here")
    expect(second.locator(".own-hand button")).to_have_count(13)
    expect(page.locator(".play-cover")).to_contain_text("somewhere else")
    seat.tap("Play here")
    expect(second.locator(".play-cover")).to_contain_text("somewhere else")
    expect(page.locator(".play-cover")).to_be_hidden()
    second.close()
