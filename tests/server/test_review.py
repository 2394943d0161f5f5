"""Which runs are held as faster than a person, and which honest ones are not."""

from mahjong_engine.registry import SOLO_GAMES
from tests.harness.wire import moves_to_finish

SOLITAIRE = SOLO_GAMES["solitaire"]


def start_table(player):
    run = player.post("/runs", game="solitaire", mode="daily").raise_for_status().json()
    return run, list(SOLITAIRE.demo_moves(SOLITAIRE.start(run["deal"])))


def test_a_short_game_is_reviewed_and_pauses_are_not_its_moves(server, clock):
    script, person = server.join("Script"), server.join("Person")
    run, line = start_table(script)
    assert len(line) < 30
    assert script.play(run, clock, 52, line)["status"] == "held"

    run, line = start_table(person)
    on_a_bad_line = ["pause", "resume"] * 40
    result = person.play(run, clock, 10_000, [line[0], *on_a_bad_line, *line[1:]])
    assert (result["status"], result["rank"]) == ("ranked", 1)


def test_moves_made_offline_while_looking_are_not_held_but_a_whole_game_is(server, clock):
    offline, waiting, hasty = (server.join(name) for name in ("Offline", "Waiting", "Hasty"))
    runs = offline.daily(), waiting.daily()
    some = [*moves_to_finish(runs[0])[:20], "resign"]
    assert hasty.play(hasty.daily(), clock, 0, some)["status"] == "held"
    clock.advance(14_000)
    assert offline.play(runs[0], clock, 0, some)["status"] == "ranked"
    assert waiting.play(runs[1], clock, 0)["status"] == "held"
