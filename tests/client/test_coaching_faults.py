from mahjong_client.api import Client


def test_the_coach_marks_a_bots_run_in_its_heading_and_its_legend(game, server):
    with Client(server.url) as client:
        client.join("Tin", bot=True)
        run = client.start_practice("lantern 1", game="solitaire")
        with client.play(run) as live:
            live.play("resign")
            live.wait()
    game.navigator.open_coach(run.id)
    screen = game.see("LONGEST PAUSES")
    assert screen.count("Tin (bot)") == screen.count("Tin") > 1
