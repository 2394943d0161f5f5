"""Four-player tables: watching one, and the record that it leaves."""

import pytest
from playwright.sync_api import expect

from tests.harness.tables import Chair, hurry, lay_table, play_on
from tests.harness.waiting import eventually
from tests.web.reading import crawl, pages_among, words_of

NAMES = ["<b>East</b>", "South", "West", "North"]

READ_HANDS = """runs => runs.map(run => [...run.children].map(
    tile => tile.src.match(/tiles\\/(.*)\\.svg$/)[1]))"""


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    hurry(monkeypatch)


def hands_on(page):
    return page.locator(".held > .run").evaluate_all(READ_HANDS)


def american(view):
    return [[f"american/{tile}" for tile in seat["hand"]] for seat in view["seats"]]


def signed(number):
    return f"{number:+}".replace("-", "−") if number else "0"


def test_a_hand_has_no_page_until_it_is_over_and_then_counts_everywhere(site):
    path, [player] = lay_table(site, "fujian", NAMES[0])
    with Chair(site, path, player) as chair:
        hand = f"/hands/{chair.table['hand']}"
        assert site.page(hand).status_code == site.get(f"{hand}/frames").status_code == 409
        view = play_on([chair])["view"]
    frames = eventually(lambda: site.get(f"{hand}/frames").json().get("frames"))
    assert frames[-1]["view"]["result"] == view["result"]
    assert all(seat["hand"] for frame in frames for seat in frame["view"]["seats"])

    found = crawl(site, "/mahjong/all-time?game=fujian")
    assert [address for address, answer in found.items() if answer.status_code != 200] == []
    assert not any(NAMES[0] in page.text for page in pages_among(found))
    assert f"/mahjong{hand}" in found
    payment, wins = signed(view["result"]["payments"][0]), int(view["result"]["winner"] == 0)
    standings = words_of(found["/mahjong/all-time?game=fujian"])
    assert f"1 {NAMES[0]} 100% 1 {wins} {payment} Download CSV" in standings
    profile = site.page("/players", game="fujian", name=NAMES[0])
    assert f"Points {payment} Rank 1" in words_of(profile)
    assert profile.text.count(">Bot<") == 3
    assert "No hands of" in words_of(site.page("/players", game="hong-kong", name=NAMES[0]))


def test_a_spectator_sees_backs_until_the_end_and_then_replays_it_face_up(site, visit):
    path, players = lay_table(site, "hong-kong", *NAMES, minimum_faan=0)
    chairs = [Chair(site, path, player) for player in players]
    first_hand = chairs[0].view["you"]["hand"]
    page = visit.open(site, path)
    expect(page.locator("#phase")).to_have_text("East to play")
    expect(page.locator(".plate .name")).to_have_text(NAMES)
    assert hands_on(page) == [["back"] * count for count in (14, 13, 13, 13)]

    view = play_on(chairs)["view"]
    for chair in chairs:
        chair.__exit__()
    expect(page.locator("#phase")).to_have_text("Hand 1 is over")
    assert hands_on(page) == american(view)

    page.get_by_role("link", name="Watch it again").click()
    result = view["result"]
    lines = [f"{line['label']}{signed(line['value'])}" for line in result["lines"]]
    expect(page.locator("#caption")).to_have_text("The deal")
    expect(page.locator("#score-lines div")).to_have_text([*lines, f"Total faan{result['total']}"])
    expect(page.locator("#payments dd")).to_have_text(list(map(signed, result["payments"])))
    assert hands_on(page)[0] == [f"american/{tile}" for tile in first_hand]
    page.get_by_role("button", name="To the end").click()
    assert hands_on(page) == american(view)
