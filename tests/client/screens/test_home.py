from mahjong_client.screens.account.settings import SettingsScreen
from mahjong_client.screens.account.sign_in import JoinScreen
from mahjong_client.screens.home.buttons import GAME_ROUTES, SMALL_ROUTES
from mahjong_client.screens.layout_picker.screen import LayoutPickerScreen
from mahjong_client.screens.play.practice import PracticeScreen
from mahjong_client.screens.progress.screen import ProgressScreen
from mahjong_client.screens.races.finder import RaceFinderScreen
from mahjong_client.screens.tables.finder import TableFinderScreen
from mahjong_client.screens.tournaments.finder import TournamentFinderScreen
from mahjong_client.screens.tutorial import TutorialScreen


def test_a_refused_first_run_leads_home_where_every_route_opens_in_one_click(server, open_game):
    game = open_game(server.url, lambda go: go.start_run(lambda c: c.retry("none", 1)))
    game.reach(JoinScreen)
    game.type("East")
    game.see("That cannot be played")
    game.click("Home")
    screens = [
        RaceFinderScreen,
        TournamentFinderScreen,
        PracticeScreen,
        LayoutPickerScreen,
        TableFinderScreen,
        ProgressScreen,
        TutorialScreen,
        SettingsScreen,
    ]
    for route, screen in zip([*GAME_ROUTES, *SMALL_ROUTES], screens, strict=True):
        game.click(route.label)
        assert type(game.screen) is screen
        game.navigator.go_home()
