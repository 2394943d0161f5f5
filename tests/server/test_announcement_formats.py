"""What Discord and Slack are sent, and which settings choose between them. Nothing is posted."""

import html
import re
import string
from datetime import date
from types import SimpleNamespace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.names import MAX_NAME_LENGTH
from mahjong_server.infra.settings import LONGEST_PUBLIC_URL, Settings, read_settings
from mahjong_server.infra.startup import StartupError
from mahjong_server.ops.admin.identity import LONGEST_NAME
from mahjong_server.ops.announcements.destination import destination_of
from mahjong_server.ops.announcements.messages import (
    Place,
    Podium,
    day_message,
    place_on_board,
    result_message,
)
from mahjong_server.ops.announcements.services import SERVICES
from tests.harness.webhooks import SECRET, SITE

DAY = date(2026, 3, 8)
discord, slack = SERVICES["discord"].payload, SERVICES["slack"].payload


def won_by(name):
    return day_message(DAY, [Podium("match", 1, [Place(1, name, "0:41.20")])]).on_server(name)


def shared_by(names, title="Cup"):
    tournament = SimpleNamespace(
        name=title, game="sprint", code="A" * 10, rounds_played=12, entrants=len(names)
    )
    return result_message(tournament, [SimpleNamespace(rank=1, name=n, points=900) for n in names])


def awkward_names(test):
    for name in ("@everyone", "<@123>", "<!channel>", "[a](https://b.example)", "# *A*_:x:_&lt;"):
        test = example(name)(test)
    return given(st.text(string.punctuation + "ab1 李", min_size=1, max_size=32))(test)


@awkward_names
def test_on_discord_a_name_is_text_and_mentions_nobody(name):
    payload = discord(won_by(name), SITE)
    lines = payload["content"].split("\n")
    for sent in (lines[1], lines[5].removeprefix("🥇 ").removesuffix(" · 0:41.20")):
        assert not set(re.sub(r"\\[^\w\s]|\\_", "", sent)) & set(string.punctuation)
        assert re.sub(r"\\(.)", r"\1", sent) == name
    assert (payload["allowed_mentions"], payload["flags"]) == ({"parse": []}, 4)


@awkward_names
def test_on_slack_a_name_is_text_and_mentions_nobody(name):
    payload = slack(won_by(name), SITE)
    _, body, link = (block["text"] for block in payload["blocks"])
    assert (body["type"], body["emoji"], payload["mrkdwn"]) == ("plain_text", False, False)
    assert link["text"] == f"<{SITE}|Race today’s deck>"
    for sent in (body["text"], payload["text"]):
        assert not re.search("[<>]|&(?!amp;|lt;|gt;)", sent)
        assert f"🥇 {name} · 0:41.20" in html.unescape(sent)


def test_a_name_from_right_to_left_leaves_its_figure_in_place():
    assert "\u2066🥇 שרה\u2069 · 0:41.20" in discord(won_by("שרה"), SITE)["content"]


@pytest.mark.parametrize("character", ["&", "*", "🀄"])
def test_the_longest_messages_fit(character):
    name = character * MAX_NAME_LENGTH
    places = [Place(rank, name, "23:59:59.99") for rank in (1, 2, 3)]
    day = day_message(DAY, [Podium(game, 1_000_000, places) for game in SOLO_GAMES])
    for message in (day, shared_by([name] * 200, title=character * 60)):
        message = message.on_server(character * LONGEST_NAME)
        link = "a" * LONGEST_PUBLIC_URL + message.path
        assert len(discord(message, link)["content"].encode("utf-16-le")) / 2 <= 2_000
        header, *sections = (block["text"]["text"] for block in slack(message, link)["blocks"])
        assert len(header) <= 150
        assert max(map(len, sections)) <= 3_000


@pytest.mark.parametrize(("game", "figure"), [("match", "0:45.20"), ("solitaire", "1,200 points")])
def test_a_place_shows_what_ranks_it(game, figure):
    entry = SimpleNamespace(
        rank=1, name="East", score=1_200, elapsed_ms=41_200, details={"final_ms": 45_200}
    )
    assert place_on_board(game, entry) == (1, "East", figure)


def test_a_wide_tie_names_a_few_and_counts_the_rest():
    content = discord(shared_by([f"P{n}" for n in range(10)]), SITE)["content"]
    assert "🥇 P5 · 900 points\nAnd 4 more, tied." in content


@pytest.fixture
def destination(monkeypatch):
    def from_settings(**settings):
        for name, value in ({"public_url": SITE} | settings).items():
            monkeypatch.setenv(f"MAHJONG_{name.upper()}", value)
        return destination_of(read_settings())

    return from_settings


@pytest.mark.parametrize(
    ("url", "title"),
    [
        (f"https://discord.com/api/webhooks/1/{SECRET}", "Discord"),
        (f' "HTTPS://ptb.DiscordApp.com/api/v10/webhooks/1/{SECRET}?thread_id=2"\r', "Discord"),
        ("https://hooks.slack.com/services/T0/B0/abc", "Slack"),
    ],
)
def test_the_address_tells_which_service_it_is(destination, url, title):
    assert destination(webhook_url=url).service.title == title


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"webhook_url": f"discord.com/api/webhooks/1/{SECRET}"}, "WEBHOOK_URL.*https://"),
        ({"webhook_url": f"https://chat.example:{SECRET}/"}, "WEBHOOK_URL.*https://"),
        ({"webhook_url": f"https://[{SECRET}]/"}, "WEBHOOK_URL.*https://"),
        ({"webhook_url": f"http://discord.com/api/webhooks/1/{SECRET}"}, "Discord's must look"),
        ({"webhook_url": f"https://discord.com/channels/1/{SECRET}"}, "Discord's must look"),
        ({"webhook_url": f"https://hooks.slack.com/triggers/{SECRET}"}, "Slack's must look"),
        ({"webhook_service": ""}, "set MAHJONG_WEBHOOK_SERVICE"),
        ({"webhook_service": "teams"}, "WEBHOOK_SERVICE.*discord"),
        ({"public_url": ""}, "needs MAHJONG_PUBLIC_URL"),
        ({"public_url": "club.example"}, "PUBLIC_URL.*https://"),
        ({"public_url": "https://club.example/?a=<b>"}, "PUBLIC_URL.*https://"),
    ],
)
def test_a_bad_setting_is_explained_without_the_address(destination, settings, cause):
    usual = {"webhook_url": f"https://chat.example/{SECRET}", "webhook_service": " Slack"}
    with pytest.raises(StartupError, match=cause) as refused:
        destination(**usual | settings)
    assert SECRET not in str(refused.value)


def test_the_settings_do_not_show_the_address(destination):
    chosen = destination(webhook_url=f"https://chat.example/{SECRET}", webhook_service="slack")
    settings = read_settings()
    assert SECRET not in f"{chosen} {settings} {settings.model_dump()} {settings.model_dump_json()}"
    with pytest.raises(ValueError, match="https://") as refused:
        Settings(webhook_url=SECRET)
    assert SECRET not in str(refused.value)


@pytest.mark.parametrize("typed", [SITE, f"{SITE}/", f"{SITE}/mahjong", f"{SITE}/mahjong/"])
def test_links_have_the_sub_path_once(typed):
    assert Settings(public_url=typed, root_path="/mahjong").site_url == f"{SITE}/mahjong"
