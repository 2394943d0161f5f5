"""The stack of scenes, and what they all share."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from mahjong_client.preferences import PreferencesFile
from mahjong_client.private_server import PrivateServer
from mahjong_client.render.canvas import Point
from mahjong_client.render.sound import Sounds
from mahjong_client.session import Session
from mahjong_client.ui.errands import Errands

if TYPE_CHECKING:
    from mahjong_client.ui.scene import Scene


class Stage:
    session: Session
    """Set by the scene that connects, before any that needs it."""

    def __init__(
        self,
        folder: Path,
        private: PrivateServer,
        connecting: Callable[["Stage", str, str | None], "Scene"],
    ) -> None:
        self.preferences = PreferencesFile(folder)
        self.private_server = private
        self.sounds = Sounds(self.preferences.current.sound)
        self.errands = Errands()
        self.pointer: Point = (-1, -1)
        self.is_closing = False
        self.is_minimised = False
        self.first_stop: Callable[[Stage], object] | None = None
        """Where to go from Home, once there is a player."""
        self.scenes: list[Scene] = []
        self._connecting = connecting

    @property
    def scene(self) -> "Scene":
        return self.scenes[-1]

    def push(self, scene: "Scene") -> None:
        if self.scenes:
            self.scene.cover()
        self.scenes.append(scene)
        scene.enter()

    def pop(self) -> None:
        if len(self.scenes) > 1:
            self.unwind_to(len(self.scenes) - 1)
            self.scene.enter()

    def replace(self, scene: "Scene") -> None:
        self.unwind_to(len(self.scenes) - 1)
        self.push(scene)

    def start_over(self, scene: "Scene") -> None:
        self.unwind_to(0)
        self.push(scene)

    def go_home(self) -> None:
        self.unwind_to(1)
        self.scene.enter()

    def connect(self, address: str, room: str | None = None) -> None:
        """Start afresh on a server, and go on into `room` once signed in."""
        self.start_over(self._connecting(self, address, room))

    def unwind_to(self, depth: int) -> None:
        while len(self.scenes) > depth:
            self.scenes.pop().leave()
