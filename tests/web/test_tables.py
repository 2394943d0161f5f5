"""The four-player games' rules on the site, and the record that a table leaves there."""

import re

import pytest

from mahjong_engine.registry import TABLE_GAMES
from tests.harness.tables import Chair, hurry, lay_table, play_on
from tests.harness.waiting import eventually
from tests.web.reading import crawl, pages_among, signed, words_of

MARKUP = "<b>East</b>"


@pytest.mark.slow
def test_a_hand_has_no_page_until_it_is_over_and_then_counts_everywhere(site, monkeypatch):
    hurry(monkeypatch)
    path, [player] = lay_table(site, "fujian", MARKUP)
    with Chair(site, path, player) as chair:
        hand = f"/hands/{chair.table['hand']}"
        assert site.page(hand).status_code == site.get(f"{hand}/frames").status_code == 409
        view = play_on([chair])["view"]
    frames = eventually(lambda: site.get(f"{hand}/frames").json().get("frames"))
    assert frames[-1]["view"]["result"] == view["result"]
    assert all(seat["hand"] for frame in frames for seat in frame["view"]["seats"])

    found = crawl(site, "/mahjong/all-time?game=fujian")
    assert [address for address, answer in found.items() if answer.is_error] == []
    assert not any(MARKUP in page.text for page in pages_among(found))
    assert f"/mahjong{hand}" in found
    payment, wins = signed(view["result"]["payments"][0]), int(view["result"]["winner"] == 0)
    standings = words_of(found["/mahjong/all-time?game=fujian"])
    assert f"1 {MARKUP} 100% 1 {wins} {payment} Download CSV" in standings
    profile = site.page("/players", game="fujian", name=MARKUP)
    assert f"Points {payment} Rank 1" in words_of(profile)
    assert profile.text.count(">Bot<") == 3
    assert "No hands of" in words_of(site.page("/players", game="hong-kong", name=MARKUP))


@pytest.mark.parametrize("game", TABLE_GAMES)
def test_the_rules_page_has_every_line_and_a_picture_of_every_example(site, game):
    page = site.page(f"/rules/{game}")
    sections = site.get(f"/tables/{game}/rules").json()["reference"]
    assert all(line in words_of(page) for section in sections for line in section["lines"])
    examples = [example for section in sections for example in section["examples"]]
    tiles = [tile for example in examples for group in example["groups"] for tile in group]
    assert re.findall(r'data-tile="(\w+)"', page.text) == tiles != []


def test_the_rules_begin_with_a_tables_own_and_outlast_it(site):
    room = site.join("Host").post("/rooms", game="hong-kong", options={"cap": 13}).json()
    assert "Faan cap 13" in words_of(site.page("/rules/hong-kong", room=room["code"]))
    for game, code in ("fujian", room["code"]), ("hong-kong", "<gone>"):
        page = site.page(f"/rules/{game}", room=code)
        assert (page.status_code, "Back to the table" in page.text) == (200, False)


def test_a_table_has_no_daily_so_that_address_leads_to_its_game(site):
    assert site.page("/play/fujian/daily").headers["location"] == "/mahjong/play/fujian"
