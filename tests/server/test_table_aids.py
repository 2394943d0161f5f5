"""What a table does and shows to help its players: passing, switches, offers and emotes."""

from dataclasses import replace

import pytest

from mahjong_engine.table import FUJIAN, HONG_KONG, TABLE_GAMES
from mahjong_protocol.table_aids import EMOTES, Switches, offers_in
from mahjong_protocol.table_stream import SendEmote, SetSwitches
from mahjong_server.infra import limits
from mahjong_server.play.tables import schedule
from mahjong_server.play.tables.schedule import deadline_of
from tests.engine.table_hands import rigged
from tests.harness.tables import THREE_GOLDS, Chair, deal_from, lay_table, look_often
from tests.harness.wire import refusal
from tests.server.test_table_rules import ANN, BO, CY, DI, SPECTATOR, TableInMemory

NO_CLAIM, CHOW, PUNG = "1199m 1147p 11478s", "3467m 1147p 11478s", "55m 114477p 11478s"
WIN = "34m 123456789p 11s"
each_game = pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def table_with(game, hands, people=(ANN, BO, CY, DI), **switches):
    """Bo has set these switches."""
    table = TableInMemory(game.name, people)
    table.start_from(rigged(game, hands))
    assert table.ask(BO, SetSwitches, **switches) == "ack"
    return table


def offering_5m(game, bos_hand, **settings):
    anns = "335779m 4466p 3345s" + " 66m 7s" * (game is FUJIAN)
    extra = " 666s" * (game is FUJIAN)
    others = {2: "2288m 2588p 22557s" + " 333p" * (game is FUJIAN), 3: "2288m 2599p 33448s"}
    table = table_with(game, {0: anns, 1: bos_hand + extra, **others}, **settings)
    assert table.play(ANN, "discard 5m") == "ack"
    return table


def seen_by_others(table, steps=50):
    """What they are shown over the next five seconds, while the discard is open and just after."""
    seen = []
    for _ in range(steps):
        prompt = table.prompt_after(100)
        seen.append([table.seen_by(viewer) for viewer in (ANN, CY, SPECTATOR)])
        if prompt > 2:
            return seen
    raise AssertionError("The table did not move on.")


def verbs(table, player):
    return [offer.verb for offer in table.seen_by(player).offers]


@each_game
def test_the_others_cannot_tell_no_claim_from_a_switch_or_a_quick_pass(game):
    unable, switched_off = offering_5m(game, NO_CLAIM), offering_5m(game, CHOW, no_chows=True)
    declining = offering_5m(game, PUNG)
    assert (verbs(unable, BO), verbs(switched_off, BO)) == ([], [])
    assert verbs(declining, BO) == ["pung", "pass"]
    assert declining.play(BO, "pass") == declining.play(BO, "pass") == "ack"
    assert declining.play(BO, "pung") == "conflict"
    assert declining.seen_by(BO).status == "You passed. Waiting for the others…"
    assert seen_by_others(unable) == seen_by_others(switched_off) == seen_by_others(declining)


def test_a_quick_pass_tells_nothing_beside_programs_that_pass_at_once():
    tables = offering_5m(FUJIAN, NO_CLAIM), offering_5m(FUJIAN, PUNG)
    tables[1].play(BO, "pass")
    for table in tables:
        assert table.play(CY, "pass") == table.play(DI, "pass") == "ack"
    assert seen_by_others(tables[0]) == seen_by_others(tables[1])


def test_the_table_waits_for_a_player_who_has_a_choice():
    table = offering_5m(FUJIAN, PUNG)
    assert table.prompt_after(600_000) == 2
    assert table.seen_by(BO).status == "You can pung or pass."
    table.play(BO, "pass")
    assert table.prompt_after(0) == 3


def test_a_pass_that_comes_after_the_servers_own_is_accepted():
    table = offering_5m(FUJIAN, NO_CLAIM)
    assert table.prompt_after(5_000) == 3
    assert table.play(CY, "pass", prompt=2) == "ack"


def test_pauses_vary_among_people_and_are_short_among_bots():
    def pause(seed, **settings):
        hand = offering_5m(FUJIAN, NO_CLAIM, **settings).hand
        return deadline_of(replace(hand, record=hand.record._replace(seed=str(seed))))

    pauses = sorted(map(pause, range(40)))
    assert 1_200 <= pauses[0] < pauses[20] < 1_800 < 3_000 < pauses[-1] <= 4_500
    table = offering_5m(FUJIAN, NO_CLAIM, people=(ANN, BO))
    table.hand = table.hand.after(0, "@handed-over", 0)
    assert table.prompt_after(schedule.PAUSE_ALONE_MS) == 3


@each_game
def test_always_win_takes_a_win_and_can_be_turned_off_in_time(game):
    table = offering_5m(game, WIN, always_win=True)
    assert (verbs(table, BO), table.seen_by(BO).status) == ([], "Taking the win for you…")
    table.ask(BO, SetSwitches)
    assert verbs(table, BO) == ["win", "chow", "pass"]
    table.ask(BO, SetSwitches, always_win=True)
    table.prompt_after(5_000)
    ending = table.seen_by(ANN).ending
    assert (ending.heading, ending.detail) == (f"{BO} wins", "On your discard")


def test_always_win_takes_a_self_drawn_win_too():
    table = table_with(HONG_KONG, {0: "345m 123456789p 11s"})
    assert table.prompt_after(10_000) == 1
    table.ask(ANN, SetSwitches, always_win=True)
    table.prompt_after(1_000)
    assert table.seen_by(ANN).ending.heading == "You win"


def test_no_chows_leaves_the_other_claims():
    assert verbs(offering_5m(FUJIAN, "3455m 1147p 11478s", no_chows=True), BO) == ["pung", "pass"]


def test_only_the_learners_switch_is_shown_to_others():
    table = table_with(FUJIAN, {})
    before = table.seen_by(ANN)
    table.ask(BO, SetSwitches, always_win=True, no_chows=True)
    assert table.seen_by(ANN) == before
    table.ask(BO, SetSwitches, learner=True)
    watched = table.seen_by(SPECTATOR)
    assert [sitter.learner for sitter in watched.sitters] == [False, True, False, False]
    assert (watched.switches, watched.offers, watched.waits) == (None, [], None)


def test_switches_change_only_so_often():
    table = table_with(FUJIAN, {})
    flips = range(1, limits.SWITCH_CHANGES_PER_HAND + 1)
    answers = [table.ask(BO, SetSwitches, learner=bool(flip % 2)) for flip in flips]
    assert answers == ["ack"] * (len(flips) - 1) + ["too_many"]


def test_a_chow_names_the_tiles_that_it_uses_and_then_who_fed_it():
    table = offering_5m(HONG_KONG, CHOW)
    chows = [(offer.tiles, offer.from_hand) for offer in table.seen_by(BO).offers[:-1]]
    assert chows == [
        (["3m", "4m", "5m"], ["3m", "4m"]),
        (["4m", "5m", "6m"], ["4m", "6m"]),
        (["5m", "6m", "7m"], ["6m", "7m"]),
    ]
    assert table.seen_by(BO).offers[0].description == "Chow with 3 and 4 characters"
    table.play(BO, "chow 4m")
    table.prompt_after(1_200)
    [meld] = table.seen_by(SPECTATOR).view["seats"][1]["melds"]
    assert (meld["fed_by"], meld["fed_tile"]) == (0, "5m")


@pytest.mark.parametrize(
    ("faces", "names"),
    [("american", {"5 sweet gum", "Bison"}), ("traditional", {"5 circles", "Red Dragon"})],
)
def test_moves_are_described_by_the_faces_that_the_table_shows(faces, names):
    view = table_with(HONG_KONG, {0: "34m 123456789p 11s 7z"}).seen_by(ANN).view
    view = {**view, "options": {**view["options"], "faces": faces}}
    described = {offer.description for offer in offers_in(view, Switches())}
    assert {f"Discard {name}" for name in names} < described


def test_each_discard_says_what_it_would_wait_for():
    table = table_with(HONG_KONG, {0: "34m 123456789p 11s 7z"})
    seen = table.seen_by(ANN)
    [(move, waits)] = [(offer.move, offer.waits) for offer in seen.offers if offer.waits]
    assert (seen.waits, move, waits.outlook) == (None, "discard 7z", "8 unseen")
    assert [(each.tile, each.unseen) for each in waits.tiles] == [("2m", 4), ("5m", 4)]
    table.play(ANN, move)
    assert table.seen_by(ANN).waits.tiles == waits.tiles


def test_emotes_are_fixed_limited_and_for_players_only():
    table = table_with(FUJIAN, {})
    assert table.ask(ANN, SendEmote, emote="<b>hi</b>") == "malformed"
    assert table.ask(SPECTATOR, SendEmote, emote="hello") == "not_seated"
    assert [table.ask(ANN, SendEmote, emote=key) for key in [*EMOTES][:4]] == [
        *["ack"] * 3,
        "too_many",
    ]
    assert table.ask(BO, SendEmote, emote="thanks") == "ack"
    shown = [(each.number, each.seat, each.text) for each in table.seen_by(SPECTATOR).emotes]
    assert shown == [(3, 0, "So close!"), (4, 1, "Thanks!")]
    answers = []
    for _ in range(limits.EMOTES_PER_HAND):
        table.now += limits.EMOTES_WINDOW_MS
        answers.append(table.ask(BO, SendEmote, emote="oops"))
    assert answers[-2:] == ["ack", "too_many"]


def test_switches_last_into_the_next_hand_and_stay_out_of_the_replay(start_server, monkeypatch):
    look_often(monkeypatch)
    deal_from(monkeypatch, THREE_GOLDS)
    one, other = start_server(), start_server()
    path, (ann, bo) = lay_table(one, "fujian", "Ann", "Bo")
    anns, bos = Chair(one, path, ann), Chair(other, path, bo)
    first = anns.table["hand"]
    assert anns.ask("switches", no_chows=True) == bos.ask("switches", learner=True) == "ack"
    assert anns.ask("switches", learner="yes") == "malformed"
    assert anns.ask("emote", emote="oops") == "ack"
    assert bos.when(lambda table: table["emotes"])["emotes"][0]["text"] == "Oops!"
    assert anns.ask("ready") == bos.ask("ready") == "ack"
    second = anns.when(lambda table: table["hand"] != first)
    assert second["switches"] == {"always_win": False, "no_chows": True, "learner": False}
    assert (second["sitters"][1]["learner"], second["emotes"]) == (True, [])
    assert one.get(f"/hands/{first}/replay").json()["moves"] == []


@on_sqlite
def test_a_learner_alone_is_sent_a_suggestion_for_their_own_turn(server, monkeypatch):
    deal_from(monkeypatch)
    path, players = lay_table(server, "hong-kong", "Ann", "Bo")
    ann, bo = (Chair(server, path, player) for player in players)
    assert bo.ask("switches", learner=True) == ann.ask("switches", learner=True) == "ack"
    suggestion = ann.when(lambda table: table["suggestion"])["suggestion"]
    assert suggestion["move"] == f"discard {suggestion['tile']}"
    assert ann.play(suggestion["move"]) == "ack"
    assert ann.at_prompt(2)["suggestion"] is None
    bo.at_prompt(2)
    assert not any((message.get("table") or {}).get("suggestion") for message in bo.heard)


@on_sqlite
def test_the_rules_are_served_with_presets_and_pictures(server):
    rules = server.get("/tables/hong-kong/rules").json()
    assert [preset["label"] for preset in rules["quick_play"]] == ["Maw Long", "Classic"]
    assert rules["reference"][0]["examples"][0]["groups"][0] == ["3m", "4m", "5m"]
    assert [
        preset["values"] for preset in server.get("/tables/fujian/rules").json()["quick_play"]
    ] == [{}]
    assert refusal(server.get("/tables/match/rules")) == (404, "no_such_game")
