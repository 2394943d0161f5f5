"""The one way in which a screen opens another. `screens/navigator.py` implements it."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Protocol

from mahjong_client.api import Client, Daily, LiveRoom, LiveTournament, Run
from mahjong_engine.registry import MAIN_GAME


class ParentLobby(Protocol):
    """What the screen of a four-player table needs from the lobby that opened it."""

    live: LiveRoom
    keeps_place: bool
    games_shown: int

    def show_rules(self) -> None: ...

    def get_ready(self) -> None: ...


class Navigator(Protocol):
    """Each `open_` puts a screen on top of the current one, or with `replace` in its place."""

    def go_back(self) -> None:
        """Close the top screen."""

    def go_home(self) -> None:
        """Close every screen above Home."""

    def connect(self, address: str, room: str | None = None) -> None:
        """Close every screen and connect to a server. Once signed in, `open_invitation(room)`.

        `address` may hold an invitation or a way back in, whose form then opens.
        """

    def start_at_home(self) -> None:
        """Close every screen and make a new Home the first."""

    def open_choose_server(self) -> None: ...

    def open_join(self, error_text: str | None = None) -> None: ...

    def open_invite_code(self, name: str, code: str = "") -> None: ...

    def open_recovery_code(self, name: str) -> None: ...

    def open_link_code(self, code: str = "") -> None: ...

    def open_link_device(self) -> None: ...

    def open_switch_player(self) -> None: ...

    def open_settings(self) -> None: ...

    def open_account(self) -> None: ...

    def open_delete_account(self) -> None: ...

    def open_tutorial(self) -> None: ...

    def open_practice(self) -> None: ...

    def open_layout_picker(self, file: Path | None = None) -> None: ...

    def open_daily_intro(self, daily: Daily, is_ranked: bool, game: str) -> None: ...

    def start_run(self, fetch: Callable[[Client], Run]) -> None:
        """Show a waiting screen while `fetch` gets a run, and then play it."""

    def open_run(self, run: Run, *, replace: bool = False) -> None: ...

    def open_challenge(self, run_id: str) -> None: ...

    def open_try(self, game: str) -> None:
        """Start a try at a game that keeps records."""

    def open_race_finder(self, code: str | None = None) -> None: ...

    def open_table_finder(self) -> None: ...

    def open_room(self, room: LiveRoom, *, replace: bool = False) -> None: ...

    def open_race(self, run: Run, room: LiveRoom) -> None: ...

    def open_invitation(self, code: str) -> None:
        """Join the room or the tournament that has this code."""

    def open_tournaments(self) -> None: ...

    def open_tournament(self, live: LiveTournament, *, replace: bool = False) -> None: ...

    def open_tournament_round(self, run: Run, live: LiveTournament) -> None: ...

    def open_table(self, lobby: ParentLobby, *, replace: bool = False) -> None: ...

    def open_leaderboard(
        self, game: str, day: date | None = None, *, around_me: bool = False
    ) -> None: ...

    def open_records(self, game: str) -> None: ...

    def open_table_standings(self, game: str) -> None: ...

    def open_profile(self, name: str, game: str = MAIN_GAME) -> None: ...

    def open_progress(self) -> None: ...

    def open_replay(self, run_id: str) -> None: ...

    def open_hand_replay(self, hand_id: str) -> None: ...

    def open_coach(self, run_id: str) -> None: ...
