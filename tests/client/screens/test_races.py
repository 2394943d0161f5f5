import pytest

from mahjong_client.api import Client
from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_client.screens.home.screen import HomeScreen
from mahjong_client.screens.play.race import RaceScreen
from mahjong_client.screens.races.room import RaceRoomScreen
from mahjong_client.screens.replays.screen import ReplayScreen
from mahjong_engine.match.careless import careless_moves
from tests.harness.servers import ProcessServer


def race_by_sdk(client, room):
    room.wait_until(lambda: room.run)
    with client.play(room.run) as live:
        for move in careless_moves(live.state):
            live.play(move)
        return live.wait()


@pytest.mark.slow
def test_two_windows_and_an_sdk_player_race_through_a_restart_and_a_rematch(
    sqlite_url, running, open_game, tmp_path, monkeypatch, stock_deals
):
    stock_deals(sqlite_url)
    server = running(ProcessServer(database_url=sqlite_url, review_rate=0))
    host = open_game(server.url).join("Host")
    host.click("Live race")
    host.click("Private room")
    host.reach(RaceRoomScreen)
    invitation = host.screen.invitation
    monkeypatch.setenv("MAHJONG_DATA_DIR", str(tmp_path / "guest"))
    guest = open_game(server.url).join("Guest")
    guest.click("Live race")
    guest.click("Code or invitation")
    guest.type(str(invitation).lower())
    with Client(server.url) as client:
        client.join("Program")
        with client.enter_room(invitation.code) as room:
            room.ready()
            for game in (host, guest):
                game.click("Ready")
            for game in (host, guest):
                game.reach(RaceScreen)
            assert host.board.state == guest.board.state
            host.play(8)
            guest.see(f"{host.board.state.tiles_left} 1. Host")

            server.kill()
            # The program's own line, so that only the time tells the two apart.
            line = list(careless_moves(guest.board.state))
            for move in line[:10]:
                guest.swap(move)
            server.start()
            race_by_sdk(client, room)
            host.see("The race closes in")
            for move in line[10:]:
                guest.swap(move)
            guest.reach(RaceRoomScreen)
            host.click("Resign")
            host.click("Resign")
            host.see("RACE 1 · A TIME")
            room.wait_until(lambda: room.room.phase == "lobby")
            first = room.room.round.players
            assert [racer.name for racer in first] == ["Program", "Guest", "Host"]
            host.see("The server was interrupted")
            assert [racer.rating for racer in first] == [None] * 3
            first_deal, before = room.run.deal, {it.name: it for it in room.room.members}
            host.click("Watch Guest")
            host.until(lambda _: isinstance(host.screen, ReplayScreen))
            host.click("← Back")

            room.ready()
            for game in (host, guest):
                game.click("Rematch")
            for game in (guest, host):
                game.reach(RaceScreen)
                game.play()
            room.wait_until(lambda: room.run)
            assert room.run.deal != first_deal
            race_by_sdk(client, room)
            guest.see("RACE 2 · A TIME")
            room.wait_until(lambda: room.room.phase == "lobby")
            gains = {
                it.name: (it.wins - before[it.name].wins, it.points - before[it.name].points)
                for it in room.room.members
            }
            assert gains == {"Guest": (1, 2), "Host": (0, 1), "Program": (0, 0)}
            assert [entry.played for entry in client.standings("ratings").entries] == [1, 1, 1]

            host.click("← Leave")
            room.wait_until(lambda: room.room.host == "Guest")


@pytest.mark.slow
def test_hosting_asks_first_and_its_invitation_leads_a_friend_in(
    open_game, data_dir, tmp_path, monkeypatch, stock_private_server
):
    stock_private_server(data_dir)
    stock_private_server(tmp_path / "guest")
    # Another loopback address stands in for the network: only an open server answers there.
    monkeypatch.setattr(
        "mahjong_client.screens.shared.hosting.network_address", lambda: "127.0.0.2"
    )
    host = open_game().join("Host")
    host.click("Live race")
    host.click("Host for friends")
    host.click("Not now")
    assert not host.context.private_server.is_open_to_network
    host.click("Host for friends")
    host.click("Open it")
    host.see("http://127.0.0.2:")

    monkeypatch.setenv("MAHJONG_DATA_DIR", str(tmp_path / "guest"))
    guest = open_game().join("Alone")
    guest.click("Live race")
    guest.click("Code or invitation")
    guest.type(f"Come and race! {host.screen.invitation}")
    guest.reach(JoinScreen)
    guest.type("Friend")
    guest.see("0 OF 2 READY")
    host.see("Friend")

    host.click("← Leave")
    host.click("Stop hosting")
    host.reach(HomeScreen)
    guest.see("Reconnecting…")


@pytest.mark.slow
def test_a_host_adds_and_removes_bots_and_one_click_races_three(game):
    game.click("Live race")
    game.click("Private room")
    game.click("+ Steady bot")
    game.see("Steady Bot 1 BOT")
    game.click("Remove Steady Bot 1")
    game.see("0 OF 1 READY")
    game.click("← Leave")
    game.click("Novice bots")
    assert "4 OF 4 READY" in game.see("Get ready")
    assert game.see("YOU ARE").count(" BOT") == 3
