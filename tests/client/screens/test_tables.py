import threading
from contextlib import ExitStack

import pygame
import pytest

from mahjong_art.formatting import signed
from mahjong_client.api import Client
from mahjong_client.screens.tables.finder import TableFinderScreen
from mahjong_client.screens.tables.play import TableScreen
from mahjong_engine.registry import TABLE_GAMES
from tests.client.games.table.test_table_input import KEYS
from tests.harness.relay import Relay
from tests.harness.servers import ThreadServer
from tests.harness.tables import QUICK_SEEDS, THREE_GOLDS, best_move, deal_from, hurry, look_often
from tests.harness.waiting import eventually

SHORT_WINS = {"fujian": "s43", "hong-kong": "s27"}
"""The first seat wins these, a few moves after the restart."""


@pytest.fixture
def server(sqlite_url, running, clock, monkeypatch):
    hurry(monkeypatch)
    look_often(monkeypatch)
    monkeypatch.setattr("mahjong_client.games.table.animation.CALL_MS", 0)
    return running(ThreadServer(clock, database_url=sqlite_url))


class Program:
    """A player who uses the SDK."""

    def __init__(self, url, name, code):
        self._open = ExitStack()
        self.client = self._open.enter_context(Client(url))
        self.client.join(name)
        self.room = self._open.enter_context(self.client.enter_room(code))
        self.live = self._open.enter_context(self.room.table())
        self._thread = threading.Thread(target=self._play, daemon=True)

    def play_along(self):
        self.room.ready()
        self._thread.start()

    def _play(self):
        live = self.live
        while True:
            live.wait_until(lambda: live.moves or live.status == "closed", timeout=None)
            if live.status == "closed":
                return
            if live.moves and (table := live.table).view["you"]["moves"]:
                live.play(best_move(table.view), seen=table)

    def stop(self):
        self._open.close()


def click_for(game, rules, label):
    """Each rule set's card on the finder screen has the same buttons."""
    game.reach(TableFinderScreen)
    buttons = [button for button in game.screen.controls() if button.label == label]
    game.click_at(buttons[list(TABLE_GAMES).index(rules)].area.center)


def shown_table(game):
    return game.until(lambda _: isinstance(game.screen, TableScreen) and game.screen.shown)


def make_move(game, move, by_mouse):
    verb, _, tile = move.partition(" ")
    shown = game.screen.shown
    if verb == "discard" and by_mouse:
        placed_tiles = shown.animation.placed_tiles.items()
        own = (p for (side, part, *_), p in placed_tiles if side == 0 and part in ("hand", "drawn"))
        game.click_at(next(placed.at for placed in own if placed.tile == tile))
        game.app.frame()
    elif verb == "discard":
        while not (shown.table_input.picked and shown.table_input.picked[2] == tile):
            game.press(pygame.K_LEFT)
        game.press(pygame.K_RETURN)
    else:
        has_choice = sum(each.startswith(verb) for each in shown.moves) > 1
        game.click(verb.capitalize()) if by_mouse else game.press(KEYS[verb])
        if has_choice:
            game.click(move.capitalize())


def play(game, count=999):
    """By mouse and by keyboard in turn, until the hand ends. Returns the moves."""
    shown, moves = shown_table(game), []

    def is_needed():
        if shown.live.table is not shown.table:
            game.app.frame()
        return shown.moves or shown.table.view["result"]

    while len(moves) < count and eventually(is_needed) and shown.moves:
        moves.append(best_move(shown.table.view))
        make_move(game, moves[-1], by_mouse=len(moves) % 2)
    return moves


@pytest.mark.parametrize("rules", TABLE_GAMES)
@pytest.mark.slow
def test_the_window_two_programs_and_a_bot_play_through_a_reconnect_and_a_restart(
    rules, server, open_game, running, clock, monkeypatch
):
    deal_from(monkeypatch, SHORT_WINS[rules])
    relay = running(Relay(server.port))
    game = open_game(relay.address).join("Host")
    game.click("Four-player")
    click_for(game, rules, "Private table")
    game.click("←")
    game.see("1 hand")
    code = game.screen.live.room.code
    programs = [running(Program(server.url, name, code)) for name in ("South", "West")]
    game.see("West")
    game.click("+ Expert bot")
    game.see("Expert Bot 1 BOT")
    for program in programs:
        program.play_along()
    game.click("Ready")
    moves = play(game, 3)

    eventually(lambda: game.screen.live.offers)
    relay.cut()
    game.see("Reconnecting…")
    moves += play(game, 1)
    relay.mend()
    moves += play(game, 2)
    assert len(moves) == 6

    server.stop()
    game.see("Reconnecting…")
    running(ThreadServer(clock, server.port, database_url=server.database_url))
    moves += play(game)

    table, screen = game.screen.shown.table, game.see("You win")
    result = table.view["result"]
    for line in result["lines"]:
        assert f"{line['label']} {line['value']}" in screen
    for sitter, payment in zip(table.sitters, result["payments"], strict=True):
        assert f"{sitter.name}{' BOT' * sitter.bot} {signed(payment)}" in screen
    stored = programs[0].client.hand(table.hand)
    own = [move for move, seat in zip(stored.moves, stored.actors, strict=True) if seat == 0]
    assert [move for move in own if move != "pass"] == [move for move in moves if move != "pass"]

    game.click("Replay")
    game.click("Pause")
    assert all(seat["hand"] for seat in game.screen.playback.views[0]["seats"])
    game.press(pygame.K_END)
    game.see("THE SCORE")
    game.click("← Back")
    game.click("Final scores")
    game.see("You win the game")
    game.click("To the lobby")
    game.click("← Leave")
    click_for(game, rules, "Standings")
    game.see(f"Host 1 1 {signed(result['payments'][0])}")


def test_bots_are_two_clicks_from_home_and_a_move_from_the_last_hand_is_refused(game, monkeypatch):
    deal_from(monkeypatch, QUICK_SEEDS["hong-kong"])
    game.click("Four-player")
    click_for(game, "hong-kong", "Play against bots")
    shown = shown_table(game)
    opening = shown.table
    game.see("Not waiting")
    game.click("Show waits")
    assert "Not waiting" not in game.see("Off")
    play(game)
    game.see("Next hand")
    game.press(pygame.K_SPACE)
    assert shown.live.is_saved
    assert shown.live.table.hand == opening.hand
    game.press(pygame.K_RETURN)
    game.see("Hand 2 of 4")
    game.until(lambda _: shown.moves)
    before = shown.table.view
    shown.live.play(opening.view["you"]["moves"][-1], seen=opening)
    eventually(lambda: shown.live.rejection)
    game.see(shown.live.rejection.message)
    assert shown.table.view == before
    assert play(game, 1)


def test_a_closed_window_comes_back_to_its_seat_and_gives_way_to_a_newer_one(
    game, server, open_game
):
    game.click("Four-player")
    click_for(game, "fujian", "Play against bots")
    play(game, 1)
    eventually(lambda: game.screen.live.offers and game.screen.live.table.view["prompt"] > 2)
    view, code = game.screen.live.table.view, game.stack.below_top.live.room.code
    game.stop()
    game = open_game(server.url)
    assert shown_table(game).table.view == view

    with Client(server.url, game.context.session.client.token) as client:
        with client.enter_room(code) as room, room.table():
            game.see("Opened elsewhere")
        game.click("Play here")
        assert shown_table(game).table.view == view
        game.click("Leave")
        game.click("Leave")
        game.see("Four-player")
        eventually(lambda: not client.rooms())


def test_the_host_sets_the_table_and_hands_an_absent_seat_to_a_bot(game, server, clock):
    game.click("Four-player")
    click_for(game, "hong-kong", "Private table")
    game.see("Turn timer")
    game.click("Classic")
    game.until(lambda _: game.screen.live.room.options["minimum_faan"] == 3)
    game.click("60 s")
    game.until(lambda _: game.screen.live.room.options["turn_seconds"] == 60)
    guest, path = server.join("Guest"), f"/rooms/{game.screen.live.room.code}"
    guest.post(f"{path}/join").raise_for_status()
    game.click("Move Guest up")
    game.see("DEALS FIRST  Guest")
    for name in ("Novice Bot 1", "Novice Bot 2"):
        game.click("+ Novice bot")
        game.see(name)
    game.click("Remove Novice Bot 2")
    game.click("+ Expert bot")
    guest.post(f"{path}/ready").raise_for_status()
    game.click("Ready")
    assert "TIME" in game.see("Guest to discard")
    game.click("Rules")
    game.click("At this table")
    game.see("Minimum faan: 3")
    game.click("Close")

    game.screen.live.hand_over(0)  # Too soon, and the refusal must not hide the offer later.
    game.see("only an absent player")
    clock.advance(20_000)
    game.click("Let a bot play for Guest")
    game.see("Guest BOT")
    assert play(game, 1)


def test_a_hand_is_won_at_the_deal_and_a_slow_host_takes_the_seat_back(
    game, server, clock, running, monkeypatch
):
    deal_from(monkeypatch, THREE_GOLDS)
    monkeypatch.setattr("mahjong_server.play.tables.schedule.STAND_IN_GRACE_MS", 3_000)
    game.click("Four-player")
    click_for(game, "fujian", "Private table")
    game.click("+ Novice bot")
    game.see("Novice Bot 1")
    guest = running(Program(server.url, "Guest", game.screen.live.room.code))
    game.see("Guest")
    game.click("+ Novice bot")
    guest.play_along()
    game.click("Ready")
    assert "Three Golds 20" in game.see("with Three Golds At the deal")
    guest.live.wait_until(lambda: guest.live.table)
    guest.live.ready()
    game.click("Next hand")
    game.see("Hand 2 of 4")
    shown = game.screen.shown
    while game.until(lambda _: shown.moves) and shown.table.view["offer"]:
        game.press(pygame.K_SPACE, mod=pygame.KMOD_SHIFT)

    moves = shown.moves
    clock.advance(60_000)
    guest.live.wait_until(lambda: 0 in guest.live.table.can_hand_over)
    guest.live.hand_over(0)
    game.click("A bot is playing for you. Take the seat back")
    guest.live.wait_until(lambda: not guest.live.table.sitters[0].stand_in)
    game.see("Keys:")
    assert shown.moves == moves


def test_a_code_typed_under_live_race_leads_to_its_table_and_watchers_see_no_tiles(game, server):
    with Client(server.url) as client:
        client.join("Host")
        with client.enter_room(client.open_room(game="fujian", public=True).code) as room:
            game.click("Live race")
            game.click("Code or invitation")
            game.type(room.room.code)
            game.see("First dealer Seat 1")
            room.wait_until(lambda: len(room.room.members) == 2)
            game.click("← Leave")
            room.wait_until(lambda: len(room.room.members) == 1)
            room.fill_with_bots("novice")
            room.ready()
            game.click("Four-player")
            game.click("Watch")
            game.see("You are watching")
            placed_tiles = game.screen.shown.animation.placed_tiles.values()
            assert [placed.tile for placed in placed_tiles if placed.part == "hand"] == [None] * 65
            assert [each.label for each in game.screen.controls()] == ["Rules", "Leave", "Emotes"]


def test_a_table_for_friends_opens_with_the_preset_that_was_chosen(game):
    game.click("Four-player")
    game.click("Classic")
    click_for(game, "hong-kong", "Private table")
    game.see("Turn timer")
    game.until(lambda _: game.screen.live.room.options["minimum_faan"] == 3)


def test_quick_play_offers_classic_and_a_learner_is_shown_a_discard(game):
    game.click("Four-player")
    game.click("Classic")
    click_for(game, "hong-kong", "Play against bots")
    shown = shown_table(game)
    assert shown.table.view["options"]["minimum_faan"] == 3
    for code in pygame.K_s, pygame.K_3:
        game.press(code)
    game.click("No chows")
    game.press(pygame.K_s)
    assert "LEARNER" in game.see("Suggested: discard the underlined tile")
    game.until(lambda _: shown.table.switches.no_chows)

    game.click("Leave")
    game.click("Leave")
    click_for(game, "fujian", "Play against bots")
    game.see("Suggested:")
    assert shown_table(game).table.switches == shown.table.switches


def test_emotes_are_sent_by_key_or_mouse_and_can_be_muted(game, server, running):
    game.click("Four-player")
    click_for(game, "fujian", "Private table")
    game.see("First dealer")
    guest = running(Program(server.url, "Guest", game.screen.live.room.code))
    game.see("Guest")
    game.screen.live.fill_with_bots("novice")
    guest.room.ready()
    game.click("Ready")
    shown = shown_table(game)
    shown.live.seconds_until = lambda _: 0  # Or an emote would fade while a slow machine looks.
    guest.live.wait_until(lambda: guest.live.table)
    guest.live.emote("hello")
    game.see("Hello!")
    game.click("Emotes")
    game.click("Mute")
    game.click("Thanks!")
    game.until(lambda screen: "Thanks!" in screen and "Hello!" not in screen)
    for code in pygame.K_e, pygame.K_4:
        game.press(code)
    guest.live.wait_until(lambda: guest.live.table.emotes[-1].text == "Oops!")
