"""The coach's screen."""

from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage


class CoachScene(Scene):
    title = "Coach"

    def __init__(self, stage: Stage, run_id: str) -> None:
        super().__init__(stage)
        self._run_id = run_id
