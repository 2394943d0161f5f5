"""What all screens share: the session, preferences, sounds, background tasks and navigator."""

from collections.abc import Callable
from pathlib import Path

from mahjong_client.local.preferences import PreferencesFile
from mahjong_client.local.private_server import PrivateServer
from mahjong_client.local.session import ServerSession
from mahjong_client.navigation import Navigator
from mahjong_client.render.canvas import Point
from mahjong_client.render.sound import Sounds
from mahjong_client.ui.background_tasks import BackgroundTasks


class AppContext:
    session: ServerSession
    """Set by the screen that connects, before any that needs it."""

    def __init__(
        self,
        folder: Path,
        private: PrivateServer,
        make_navigator: Callable[["AppContext"], Navigator],
    ) -> None:
        self.preferences = PreferencesFile(folder)
        self.private_server = private
        self.sounds = Sounds(self.preferences.current.sound, self.preferences.current.volume)
        self.tasks = BackgroundTasks()
        self.navigator = make_navigator(self)
        self.pointer: Point = (-1, -1)
        self.is_closing = False
        self.is_minimised = False
        self.is_full_screen = self.preferences.current.full_screen
        """This window's own, since another may change the preference meanwhile."""
        self.after_sign_in: Callable[[Navigator], object] | None = None
        """Where to go from Home, once there is a player."""

    def flip_full_screen(self) -> None:
        self.is_full_screen = not self.is_full_screen
        with self.preferences.edit() as stored:
            stored.full_screen = self.is_full_screen
