"""Solitaire's solver and layout readers, as the server offers them."""

import pytest

from mahjong_client.api import Client, Refused
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.layout_files.reading import MAX_FILE_BYTES
from mahjong_server.infra import limits
from tests.harness.wire import refusal
from tests.web.solitaire import daily_table, losing_line, played

ROW = '<map name="Café"><row left="0" right="3" y="0"/></map>'
TOWER = '<map name="Tower"><tile x="0" y="0"/><tile x="0" y="0" z="1"/></map>'


def upload(server, content, name="mine.map"):
    return server.http.post("/solitaire/layouts", content=content, params={"name": name})


def test_a_program_with_no_name_is_hinted_rewound_and_shuffled(server):
    with Client(server.url) as client:
        dealt = client.deal("koi 3", game="solitaire")
        start = Solitaire().start(dealt.deal)
        safe = client.solitaire.hint(dealt, ["pause", "resume"])
        assert (safe.kind, safe.notice, start.play(safe.move).tiles_left) == ("safe", None, 70)

        moves = losing_line(start)
        lost = client.solitaire.hint(dealt, moves)
        assert lost.notice[0] == "This table cannot be cleared now"
        assert client.solitaire.hint(dealt, [*moves, lost.move]).kind == "safe"
        shuffle = client.solitaire.shuffle(dealt, moves[:5])
        assert played(start, [*moves[:5], shuffle]).shuffles == 1
        with pytest.raises(Refused, match="cannot be played"):
            client.solitaire.hint(dealt, ["undo"])
        with pytest.raises(Refused, match="Mahjong Match"):
            client.solitaire.hint(client.deal("game-0"), [])


def test_a_secret_dailys_hint_is_given_only_to_its_player_once_it_is_paid_for(server):
    player = server.join()
    run = daily_table(player)

    def ask(who, *moves):
        return who.post("/solitaire/hints", game="solitaire", run_id=run["id"], moves=moves)

    assert refusal(ask(player)) == refusal(ask(player, "hint")) == (403, "no_hints")
    with player.stream(run) as stream:
        stream.move(1, "hint")
        pair = ask(player, "hint").json()["move"]
        stream.move(2, pair)
        for moves in ["hint", pair], ["hint", pair, "hint"]:
            assert refusal(ask(player, *moves)) == (403, "no_hints")
    for other in server, server.join("West"):
        assert refusal(ask(other, "hint")) == (403, "run_hidden")


def test_a_file_is_read_dealt_as_the_window_deals_it_and_scored(server):
    with Client(server.url) as client:
        file = client.solitaire.read_layouts((ROW + TOWER).encode("cp1252"), "mine.map")
        [layout], [refused] = file.layouts, file.refusals
        assert refused.startswith('"Tower" is refused. The layout cannot be cleared')
        dealt = client.solitaire.deal(layout, 7)
        assert dealt.deal == deal_layout(Layout.of("Café", layout.places), "7")
        assert client.solitaire.hint(dealt, []).move == "take 0 3"
        # Longer than an ordinary body may be.
        moves = ["take 0 3", "undo"] * 1_000 + ["take 0 3", "take 1 2"]
        assert client.score_practice(dealt, moves, 1_000).score == 750


def test_a_file_or_a_deal_that_cannot_be_played_is_refused_with_its_cause(server):
    for content, cause in [
        (b"", "It is empty."),
        (b"PK\3\4\0\0", "unpack it"),
        (b"[" * 100_000, "nested"),
        (TOWER.encode(), "cannot be cleared"),
        (ROW.encode() * 201, "the limit is 200"),
    ]:
        answer = upload(server, content)
        assert refusal(answer) == (422, "unplayable_deal")
        assert cause in answer.json()["detail"]
    assert upload(server, ROW.encode().ljust(MAX_FILE_BYTES)).status_code == 200
    assert refusal(upload(server, b" " * (MAX_FILE_BYTES + 1))) == (413, "too_large")
    for places in [], [[0, 0, 0]], [[0, 0, 0], [0, 0, 1]], [[0, 0, 0], [10**30, 0, 0]]:
        answer = server.post("/solitaire/deals", name="Mine", places=places)
        assert refusal(answer) == (422, "unplayable_deal")
    answer = server.post("/solitaire/hints", game="solitaire", deal={"layout": 1}, moves=[])
    assert refusal(answer) == (422, "unplayable_deal")


def test_the_picker_leads_to_a_numbered_deal_or_says_how_to_type_one(server):
    def deal(**query):
        return server.http.get(f"{server.url}/play/solitaire/deal", params=query)

    for typed, seed in [
        (" #7 ", "great-wall+7"),
        ("Great Wall 7", "great-wall+7"),
        ("cat 9", "cat+9"),
    ]:
        assert deal(layout="great-wall", number=typed).headers["location"].endswith(f"seed={seed}")
    mistyped = deal(number="<seven>")
    assert mistyped.status_code == 422
    assert 'value="&lt;seven&gt;"' in mistyped.text
    assert deal(layout="chess").status_code == 404


def test_files_are_limited_in_time_and_in_number(server, monkeypatch):
    monkeypatch.setattr(limits, "LAYOUT_FILE_S", 0)
    monkeypatch.setattr(limits, "LAYOUT_FILES_PER_HOUR", 1)
    assert "Put it in a file of its own" in upload(server, ROW.encode()).json()["detail"]
    assert refusal(upload(server, ROW.encode())) == (429, "rate_limited")
