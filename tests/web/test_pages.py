"""The pages as they leave the server."""

import csv
import re
from html import unescape
from urllib.parse import urlencode

import pytest
from sqlalchemy import select

from mahjong_art.guides import GUIDES
from mahjong_server.infra.storage.schema import dailies
from tests.harness.databases import execute
from tests.harness.servers import DAY
from tests.harness.wire import moves_to_finish, refusal
from tests.web.reading import crawl, pages_among, words_of
from tests.web.solitaire import clear_daily

PICTURED = {
    face
    for guide in GUIDES.values()
    for tiles, *_ in (*guide.reminders, *guide.melds, *guide.near_misses)
    for face in tiles
}
OWN_TILES = r"/mahjong/(play/\w+|rules/(solitaire|fujian|hong-kong))"
"""Pages with deals or examples of their own."""
AWKWARD_NAMES = ['"><script>alert(1)</script>', "{{ 7 * 7 }}", "..", "a/b?c=d&e#f", "' onload='x"]


def previewed(page, field):
    return unescape(re.search(f'property="og:{field}" content="([^"]*)"', page.text)[1])


@pytest.mark.slow
def test_under_a_sub_path_every_link_stays_there_and_works_and_names_stay_text(site, clock):
    for name in AWKWARD_NAMES:
        player = site.join(name)
        player.play(player.daily(), clock, 60_000)
    clock.advance(DAY)
    player.play(player.daily(), clock, 70_000)
    clear_daily(player, clock, 70_000)
    clock.advance(DAY)
    site.join("<script>alert(2)").post("/rooms", game="match", public=True)
    found = crawl(site, "/mahjong/")
    assert [address for address in found if not address.startswith("/mahjong/")] == []
    assert [address for address, answer in found.items() if answer.is_error] == []
    for name in AWKWARD_NAMES:
        assert previewed(found[f"/mahjong/players?{urlencode({'name': name})}"], "title") == name
    for page in pages_among(found):
        assert not re.search(r"<script>|<style| style=|' onload", page.text), page.url
        policy = page.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy
        assert page.headers["x-content-type-options"] == "nosniff"
    assert f"mahjong-race --server {site.url}/mahjong<" in found["/mahjong/join"].text


def test_nothing_on_the_site_shows_todays_deal_until_it_is_revealed(site, clock, sqlite_url):
    player, racing = site.join("Done"), site.join("Racing")
    run = player.daily()
    table, _ = clear_daily(player, clock, 60_000)
    seeds = dict(execute(sqlite_url, select(dailies.c.game, dailies.c.seed)))
    player.play(run, clock, 60_000)
    racing.daily()
    frames = f"/runs/{run['id']}/frames"
    clock.set("2026-03-03T00:59:59Z")

    found = crawl(site, "/mahjong/")
    assert found[f"/mahjong/runs/{run['id']}"].status_code == 403
    assert found[f"/mahjong/runs/{table['id']}"].status_code == 403
    assert "3 Mar, 01:00 UTC" in found[f"/mahjong/runs/{run['id']}"].text
    for page in pages_among(found):
        assert not any(seed in page.text for seed in seeds.values())
        if page.url.path.endswith("/tutorial"):  # Its boards and moves are the lessons' own.
            continue
        assert not set(re.findall(r"\w+", page.text)) & set(moves_to_finish(run))
        without_icons = re.sub("<path [^>]*>", "", page.text)
        faces = re.findall(r"\b[1-9][mpsz]\b", without_icons)
        assert "".join(table["deal"]["faces"]) not in "".join(faces)
        if re.fullmatch(OWN_TILES, page.url.path):
            assert "".join(run["deal"]["deck"]) not in "".join(faces)
        else:
            assert sum(face not in PICTURED for face in faces) <= 4  # A few are ornaments.
    assert refusal(site.get(frames)) == (403, "run_hidden")
    assert refusal(site.join("Idle").get(frames)) == (403, "run_hidden")
    assert player.get(frames).headers["cache-control"] == "no-store"

    clock.advance(1_000)
    assert seeds["match"] in site.page("/days/2026-03-02").text
    assert site.page(f"/runs/{run['id']}").status_code == site.get(frames).status_code == 200


def test_frames_follow_the_runs_clock_to_its_expiry_and_never_hold_the_pile(site, clock):
    player = site.join()
    run = player.practice()
    with player.stream(run) as stream:
        stream.move(1, "c5d5")
        clock.advance(1_500)
        stream.move(2, "c5c4")
        assert site.get(f"/runs/{run['id']}/frames").json()["result"] is None
        clock.advance(DAY)
        stream.until("result")
    frames = site.get(f"/runs/{run['id']}/frames").json()["frames"]
    assert [(frame["move"], frame["at_ms"], frame["remaining"]) for frame in frames] == [
        (None, 0, 136),
        ("c5d5", 0, 136),
        ("c5c4", 1_500, 133),
        ("expire", 3_600_000, 133),
    ]
    assert set(frames[0]["view"]) == {"board", "tiles_left"}


def test_a_bad_address_gets_a_page_while_the_api_keeps_its_problem_documents(site):
    for address, status in {
        "/nowhere": 404,
        "/mahjong/nowhere": 404,
        "/days/2026-03-03": 404,
        "/days/yesterday": 422,
        "/days?month=0001-01": 404,
        "/days?month=March": 422,
        "/weeks/9999-12-31": 404,
        "/?after=nonsense": 422,
        "/?search=%00": 422,
        "/?game=chess": 404,
        "/ratings?game=solitaire": 404,
        "/players": 404,
        "/players?name=%00": 404,
        "/runs/unknown": 404,
        "/hands/unknown": 404,
        "/days?game=fujian": 404,
        "/players?game=chess": 404,
        "/rooms?code=nonsense": 404,
        "/static/any/..%2Fsite.py": 404,
    }.items():
        page = site.page(address)
        assert (page.status_code, page.headers["content-type"][:9]) == (status, "text/html")
        assert "content-security-policy" in page.headers
    assert refusal(site.page("/mahjong/api/v1/nowhere")) == (404, "not_found")
    assert "is not on this board" in site.page("/", around="Nobody").text


def test_an_invitation_in_any_case_previews_with_a_real_picture(site):
    code = site.join("Host").post("/rooms", game="match").json()["code"]
    page = site.page(f"/mahjong/rooms/{code.lower()}")
    assert previewed(page, "title") == f"Race Host in room {code}"
    assert previewed(page, "url") == site.address(f"/rooms/{code}")
    assert site.http.get(previewed(page, "image")).content.startswith(b"\x89PNG")
    assert "Nobody is here" not in page.text
    assert site.http.head(page.url).status_code == 200
    assert code not in site.page("/rooms").text


def test_a_board_that_has_not_changed_is_not_sent_again(site, clock):
    known = {"Known-Edition": re.search('data-edition="([^"]+)"', site.page("/").text)[1]}
    assert site.http.get(site.url, headers=known).status_code == 204
    player = site.join()
    player.play(player.daily(), clock, 60_000)
    assert site.http.get(site.url, headers=known).status_code == 200


def test_the_api_reference_has_every_route_and_the_schema_has_no_page(site):
    paths, reference = site.page("/openapi.json").json()["paths"], site.page("/docs").text
    assert [path for path in paths if not path.startswith("/api/")] == ["/healthz"]
    assert [path for path in paths if f"<code>{path}</code>" not in reference] == []
    linked = set(re.findall('href="#([^"]+)"', reference))
    assert linked <= set(re.findall(' id="([^"]+)"', reference))


def test_a_pasted_invitation_leads_to_its_room_and_a_wrong_one_is_refused_beside_its_field(site):
    code = site.join("Host").post("/rooms", game="match").json()["code"]
    address = site.address(f"/rooms/{code}")
    for typed in (f" {code.lower()} ", address, f"Race me ({address}/?from=chat) at six"):
        answer = site.page("/mahjong/rooms", code=typed)
        assert (answer.status_code, answer.headers["location"]) == (303, f"/mahjong/rooms/{code}")
    refused = site.page("/mahjong/rooms", code='"><b>')
    assert refused.status_code == 404
    assert re.search('value="&#34;&gt;&lt;b&gt;"[^>]* aria-invalid="true"', refused.text)


def test_the_calendar_names_a_winner_only_once_nobody_can_overtake(site, clock):
    player = site.join("Early")
    player.play(player.daily(), clock, 60_000)
    clock.set("2026-03-03T00:59:59Z")
    assert "2 March Leading so far Early" in words_of(site.page("/days"))
    clock.advance(1_000)
    assert "2 March Winner Early" in words_of(site.page("/days"))


def test_a_pages_csv_has_the_pages_headings_and_figures(site, clock):
    player = site.join("=Sum")
    run = player.daily()
    player.play(run, clock, 60_000)
    clear_daily(player, clock, 60_000)
    for path in ("/days/today", "/days/today?game=solitaire", "/weeks/today", "/all-time"):
        page = site.page(path).text
        link = unescape(re.search('href="([^"]+)" download', page)[1])
        headings, row = csv.reader(site.page(link).content.decode("utf-8-sig").splitlines())
        shown = re.search('id="listing".*?</table>', page, re.DOTALL)[0]
        cells = [re.sub("<[^>]*>", "", cell).strip() for cell in re.split("</t[hd]>", shown)]
        count = shown.count('scope="col"')
        assert headings[1:count] == cells[1:count]
        assert row[:2] == ["1", "'=Sum"]
        figures = [cell.replace(",", "") for cell in cells[count + 2 : 2 * count] if cell]
        assert row[2 : 2 + len(figures)] == figures != []


def test_a_search_is_carried_to_other_days_and_boards(site, clock):
    player = site.join("A&B")
    for _ in range(2):
        player.play(player.daily(), clock, 60_000)
        clock.advance(DAY)
    for path, link in [("/days/2026-03-03", "Previous day"), ("/weeks/today", "All time")]:
        page = site.page(path, search="a&").text
        onward = re.search(f'href="([^"]+)"(?: aria-label="|>){link}', page)[1]
        assert 'name="search" value="a&amp;"' in site.page(unescape(onward)).text
