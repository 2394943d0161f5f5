"""What the window makes of runs that were not played out."""

from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from tests.harness.rooms import begin_race, gather, room_when
from tests.harness.servers import ThreadServer


def medals_drawn(game, monkeypatch):
    colours = []
    with monkeypatch.context() as patched:
        patched.setattr(
            Canvas, "dot", lambda _, at, radius, colour: colours.append((radius, colour))
        )
        game.text()
    return [colour for radius, colour in colours if radius == 14]


def test_those_who_quit_get_no_medal_on_the_board_or_in_a_race(
    sqlite_url, clock, running, open_home, monkeypatch
):
    server = running(ThreadServer(clock, database_url=sqlite_url))
    path, racers = gather(server, "First", "Second")
    for racer, run in zip(racers, begin_race(path, racers, clock), strict=True):
        racer.play(run, clock, 1_000, ["a1b1", "resign"])
    room_when(server, path, "lobby")
    racers[0].play(racers[0].daily(), clock, 60_000)
    racers[1].play(racers[1].daily(), clock, 1_000, ["a1b1", "resign"])
    game = open_home(server, "East")
    game.see("Second")
    assert medals_drawn(game, monkeypatch) == [theme.GOLD]

    game.click("Live race")
    game.click("Code or invitation")
    game.type(path.rsplit("/", 1)[1])
    assert "Resigned" in game.see("Not rated")
    assert medals_drawn(game, monkeypatch) == []


def test_a_deleted_accounts_namesake_is_told_that_the_run_is_not_ranked(server, open_home):
    gone = server.join("East")
    gone.daily()
    gone.post("/me/deletion", recovery_code=gone.recovery_code)
    game = open_home(server, "East")
    game.see("A deleted account")
    game.click("Play again, unranked")
    game.see("This run is not ranked.")
