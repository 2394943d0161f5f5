"""Makes each screen and puts it on the stack. No other module knows them all."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from mahjong_client.api import Client, Daily, LiveRoom, LiveTournament, Run
from mahjong_client.navigation import Navigator, ParentLobby
from mahjong_client.screens.account.choose_server import ChooseServerScreen
from mahjong_client.screens.account.connecting import ConnectingScreen
from mahjong_client.screens.account.delete import DeleteAccountScreen
from mahjong_client.screens.account.link_device import LinkDeviceScreen
from mahjong_client.screens.account.manage import AccountScreen
from mahjong_client.screens.account.settings import SettingsScreen
from mahjong_client.screens.account.sign_in import (
    InviteCodeScreen,
    JoinScreen,
    LinkCodeScreen,
    RecoveryCodeScreen,
)
from mahjong_client.screens.account.switch_player import SwitchPlayerScreen
from mahjong_client.screens.coach.screen import CoachScreen
from mahjong_client.screens.home.screen import HomeScreen
from mahjong_client.screens.layout_picker.screen import LayoutPickerScreen
from mahjong_client.screens.leaderboards.screen import LeaderboardScreen
from mahjong_client.screens.play.challenge import ChallengeScreen
from mahjong_client.screens.play.daily_intro import DailyIntroScreen
from mahjong_client.screens.play.ghosts import GhostPanel
from mahjong_client.screens.play.practice import PracticeScreen
from mahjong_client.screens.play.race import RaceScreen, TournamentRoundScreen
from mahjong_client.screens.play.screen import PlayScreen, open_live_run
from mahjong_client.screens.play.starting import StartingRunScreen
from mahjong_client.screens.play.tries import TryScreen
from mahjong_client.screens.profiles.screen import ProfileScreen
from mahjong_client.screens.progress.screen import ProgressScreen
from mahjong_client.screens.races.finder import RaceFinderScreen
from mahjong_client.screens.races.room import RaceRoomScreen
from mahjong_client.screens.replays.screen import ReplayScreen
from mahjong_client.screens.tables.finder import TableFinderScreen
from mahjong_client.screens.tables.lobby import TableLobbyScreen
from mahjong_client.screens.tables.play import TableScreen
from mahjong_client.screens.tables.replay import HandReplayScreen
from mahjong_client.screens.tables.standings import TableStandingsScreen
from mahjong_client.screens.tournaments.finder import TournamentFinderScreen
from mahjong_client.screens.tournaments.screen import TournamentScreen
from mahjong_client.screens.tutorial import TutorialScreen
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.screen import Screen, ScreenStack
from mahjong_engine.registry import MAIN_GAME, TABLE_GAMES
from mahjong_protocol.runs import TRY
from mahjong_protocol.tournaments import tournament_code


class StackNavigator(Navigator):
    def __init__(self, stack: ScreenStack, context: AppContext) -> None:
        self._stack = stack
        self._context = context

    def go_back(self) -> None:
        self._stack.pop()

    def go_home(self) -> None:
        self._stack.pop_to_first()

    def connect(self, address: str, room: str | None = None) -> None:
        self._stack.reset(ConnectingScreen(self._context, address, room))

    def start_at_home(self) -> None:
        self._stack.reset(HomeScreen(self._context))

    def open_choose_server(self) -> None:
        self._show(ChooseServerScreen(self._context))

    def open_join(self, error_text: str | None = None) -> None:
        self._show(JoinScreen(self._context, error_text))

    def open_invite_code(self, name: str, code: str = "") -> None:
        self._show(InviteCodeScreen(self._context, name, code))

    def open_recovery_code(self, name: str) -> None:
        self._show(RecoveryCodeScreen(self._context, name))

    def open_link_code(self, code: str = "") -> None:
        self._show(LinkCodeScreen(self._context, code))

    def open_link_device(self) -> None:
        self._show(LinkDeviceScreen(self._context))

    def open_switch_player(self) -> None:
        self._show(SwitchPlayerScreen(self._context))

    def open_settings(self) -> None:
        self._show(SettingsScreen(self._context))

    def open_account(self) -> None:
        self._show(AccountScreen(self._context))

    def open_delete_account(self) -> None:
        self._show(DeleteAccountScreen(self._context))

    def open_tutorial(self) -> None:
        self._show(TutorialScreen(self._context))

    def open_practice(self) -> None:
        self._show(PracticeScreen(self._context))

    def open_layout_picker(self, file: Path | None = None) -> None:
        self._show(LayoutPickerScreen(self._context, file))

    def open_daily_intro(self, daily: Daily, is_ranked: bool, game: str) -> None:
        self._show(DailyIntroScreen(self._context, daily, is_ranked, game))

    def start_run(self, fetch: Callable[[Client], Run]) -> None:
        self._show(StartingRunScreen(self._context, fetch))

    def open_run(self, run: Run, *, replace: bool = False) -> None:
        live = open_live_run(self._context, run)
        kind = TryScreen if run.mode == TRY else PlayScreen
        self._show(kind(self._context, live, GhostPanel(self._context, live)), replace)

    def open_try(self, game: str) -> None:
        self.start_run(lambda client: client.start_try(game=game))

    def open_challenge(self, run_id: str) -> None:
        self._show(ChallengeScreen(self._context, run_id))

    def open_race_finder(self, code: str | None = None) -> None:
        self._show(RaceFinderScreen(self._context, code))

    def open_table_finder(self) -> None:
        self._show(TableFinderScreen(self._context))

    def open_room(self, room: LiveRoom, *, replace: bool = False) -> None:
        kind = TableLobbyScreen if room.room.game in TABLE_GAMES else RaceRoomScreen
        self._show(kind(self._context, room), replace)

    def open_race(self, run: Run, room: LiveRoom) -> None:
        self._show(RaceScreen(self._context, run, room))

    def open_invitation(self, code: str) -> None:
        finder = TournamentFinderScreen if tournament_code(code) else RaceFinderScreen
        self._show(finder(self._context, code))

    def open_tournaments(self) -> None:
        self._show(TournamentFinderScreen(self._context))

    def open_tournament(self, live: LiveTournament, *, replace: bool = False) -> None:
        self._show(TournamentScreen(self._context, live), replace)

    def open_tournament_round(self, run: Run, live: LiveTournament) -> None:
        self._show(TournamentRoundScreen(self._context, run, live))

    def open_table(self, lobby: ParentLobby, *, replace: bool = False) -> None:
        self._show(TableScreen(self._context, lobby), replace)

    def open_leaderboard(
        self, game: str, day: date | None = None, *, around_me: bool = False
    ) -> None:
        self._show(LeaderboardScreen(self._context, day, around_me, game))

    def open_records(self, game: str) -> None:
        self._show(LeaderboardScreen(self._context, None, True, game, "single"))

    def open_table_standings(self, game: str) -> None:
        self._show(TableStandingsScreen(self._context, game))

    def open_profile(self, name: str, game: str = MAIN_GAME) -> None:
        self._show(ProfileScreen(self._context, name, game))

    def open_progress(self) -> None:
        self._show(ProgressScreen(self._context))

    def open_replay(self, run_id: str) -> None:
        self._show(ReplayScreen(self._context, run_id))

    def open_hand_replay(self, hand_id: str) -> None:
        self._show(HandReplayScreen(self._context, hand_id))

    def open_coach(self, run_id: str) -> None:
        self._show(CoachScreen(self._context, run_id))

    def _show(self, screen: Screen, replace: bool = False) -> None:
        (self._stack.replace if replace else self._stack.push)(screen)
