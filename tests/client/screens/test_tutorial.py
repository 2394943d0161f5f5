from mahjong_art.match_guide import LESSONS
from mahjong_client.screens.home.screen import HomeScreen


def test_the_tutorial_can_be_played_through(game):
    game.click("How to play")
    for lesson in LESSONS:
        game.see(lesson.title)
        assert not lesson.start().rounds
        for move in lesson.solution:
            game.swap(move)
        game.see(lesson.praise.split()[0])
        game.click("Done" if lesson is LESSONS[-1] else "Next")
    game.reach(HomeScreen)
