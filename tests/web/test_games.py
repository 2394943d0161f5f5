"""Each game on the same pages, with its par, its rewards and its bots."""

import re
from html import unescape

from tests.harness.rooms import begin_race, gather
from tests.harness.servers import DAY
from tests.harness.waiting import eventually
from tests.web.reading import words_of
from tests.web.solitaire import SOLITAIRE, clear_daily


def switch_on(page):
    switch = re.search('<nav id="games".*?</nav>', page.text, re.DOTALL)[0]
    return {name: unescape(to) for to, name in re.findall('href="([^"]+)"[^>]*>([^<]+)<', switch)}


def test_solitaire_ranks_by_score_and_charts_the_clock_on_pages_of_its_own(site, clock):
    clear_daily(site.join("Hasty"), clock, 20_000, hints=1)
    clear_daily(site.join("Careful"), clock, 50_000)
    racer = site.join("Racer")
    racer.play(racer.daily(), clock, 60_000)

    day = site.page("/", game="solitaire")
    assert 'data-headline="Careful leads with 1,000 points."' in day.text
    assert "Hasty 0% 1 0 0:20.00 840" in words_of(day)
    assert "Fastest 0:20" in words_of(day)
    assert "0:20 to 0:22 1 0:50 to 0:52 1" in words_of(day)
    for path in ("/", "/days", "/weeks/today", "/all-time"):
        solitaire, match = words_of(site.page(path, game="solitaire")), words_of(site.page(path))
        assert ("Careful" in solitaire, "Racer" in solitaire) == (True, False), path
        assert ("Careful" in match, "Racer" in match) == (False, True), path


def test_the_switch_keeps_the_day_and_the_solvers_line_opens_with_it(site, clock):
    par = site.get("/dailies/solitaire/today").json()["par"]
    site.today()
    line = "/mahjong/runs/par-2026-03-02-solitaire"
    assert f"Gentle · Par {par} matches" in words_of(site.page("/", game="solitaire"))
    assert line not in site.page("/", game="solitaire").text
    assert site.page(line).status_code == 403

    clock.advance(DAY)
    day = site.page("/days/2026-03-02", game="solitaire")
    assert switch_on(day) == {
        "Match": "/mahjong/days/2026-03-02",
        "Sprint": "/mahjong/days/2026-03-02?game=sprint",
        "Solitaire": "/mahjong/days/2026-03-02?game=solitaire",
    }
    assert f'href="{line}"' in day.text
    assert "<h1>The solver’s line</h1>" in site.page(line).text
    frames = site.get(line.removeprefix("/mahjong") + "/frames").json()["frames"]
    assert (len(frames) - 1, frames[-1]["remaining"]) == (par, 0)


def test_a_profile_shows_tickets_and_keeps_a_secret_achievement_until_it_is_won(site, clock):
    [secret] = [each for each in SOLITAIRE.rewards.achievements if each.is_secret]
    clear_daily(site.join("Slow"), clock, 600_000, hints=1)
    clear_daily(site.join("Quick"), clock, 10_000)
    slow, quick = (
        words_of(site.page("/players", game="solitaire", name=name)) for name in ("Slow", "Quick")
    )
    assert "Tickets 25 1 of 11 achievements" in slow
    assert secret.name not in slow
    assert f"{secret.name} {secret.task} Won on 2 Mar 2026" in quick
    assert "Tickets 0 " in words_of(site.page("/players", name="Quick"))


def test_a_bot_is_marked_on_its_profile_and_its_replay(site, clock):
    path, [host] = gather(site, "Host")
    host.post(f"{path}/bots", level="novice").raise_for_status()
    begin_race(path, [host], clock)
    racers = eventually(lambda: site.get(path).json()["round"]["players"])
    assert sorted(racer["bot"] for racer in racers) == [False, True]
    for racer in racers:
        for page in (
            site.page("/players", name=racer["name"]),
            site.page(f"/runs/{racer['run_id']}"),
        ):
            heading = re.search("<h1>.*</h1>", page.text)[0]
            assert (">Bot<" in heading) == racer["bot"]
