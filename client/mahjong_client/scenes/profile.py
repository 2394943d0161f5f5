"""A player's page: streaks, rating, best days and history."""

from datetime import date
from functools import partial

from pygame import FRect

from mahjong_client.api import Profile
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.text import Style
from mahjong_client.scenes.boards import profile_cards as cards
from mahjong_client.scenes.boards.rows import RowLink, focus_in_column, pages_turned
from mahjong_client.scenes.replay import ReplayScene
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.events import Input
from mahjong_client.ui.scene import MARGIN, Scene
from mahjong_client.ui.stage import Stage
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.names import name_key
from mahjong_protocol.profiles import DayPlayed

_FOLLOW = FRect(PAGE.right - MARGIN - 140, 42, 140, 44)
_PAGING = FRect(cards.HISTORY.right - 246, cards.HISTORY.bottom - 58, 230, 42)


class ProfileScene(Scene):
    def __init__(self, stage: Stage, name: str, game: str = MAIN_GAME) -> None:
        super().__init__(stage)
        self.profile: Profile | None = None
        self._name, self._game = name, game
        self._pages: list[date | None] = [None]
        """The day before which each page of the history starts, down to the one on show."""

    def enter(self) -> None:
        self._load(self._pages)

    def controls(self) -> list[Button]:
        if (profile := self.profile) is None:
            retry = Button(FRect(540, 400, 200, 50), "Try again", self.enter, "primary")
            return [retry, self.back_button()] if self.trouble else [self.back_button()]
        controls: list[Button] = []
        if name_key(profile.name) != name_key(self.stage.session.name):
            label = "Unfollow" if profile.followed else "Follow"
            follow = partial(self._set_followed, not profile.followed)
            controls.append(
                Button(_FOLLOW, label, follow, "plain" if profile.followed else "chosen")
            )
        for index, played in enumerate(profile.bests):
            controls.append(self._link(cards.best_area(index), f"Best {index + 1}", played))
        for index, played in enumerate(profile.history[: cards.HISTORY_ROWS]):
            controls.append(
                self._link(cards.history_area(index), f"Daily #{played.number}", played)
            )
        has_newer, has_older = len(self._pages) > 1, len(profile.history) > cards.HISTORY_ROWS
        if has_newer or has_older:
            newer, older = side_by_side(_PAGING, 2, gap=10)
            controls.append(Button(newer, "↑ Newer", partial(self._turn, -1), enabled=has_newer))
            controls.append(Button(older, "↓ Older", partial(self._turn, 1), enabled=has_older))
        return [*controls, self.back_button()]

    def handle(self, event: Input, now: int) -> None:
        if pages := pages_turned(event):
            self._turn(pages)
        elif focus := focus_in_column(self.controls(), self.focus, event):
            self.focus = focus
        else:
            super().handle(event, now)

    def paint(self, canvas: Canvas, now: int) -> None:
        profile, x = self.profile, PAGE.centerx
        name = profile.name if profile else self._name
        canvas.text(name, (x, 56), 38, theme.IVORY, Style.DISPLAY, "centre", 820)
        if profile:
            joined = profile.joined_at.astimezone()
            since = f"Playing since {joined.day} {joined:%B %Y}"
            canvas.text(since, (x, 98), 16, theme.MUTED, align="centre")
            cards.draw_totals(canvas, profile)
            cards.draw_bests(canvas, profile.bests)
            cards.draw_history(canvas, profile.history[: cards.HISTORY_ROWS])

    def _link(self, area: FRect, label: str, played: DayPlayed) -> Button:
        return RowLink(area, label, lambda: self.stage.push(ReplayScene(self.stage, played.run_id)))

    def _turn(self, pages: int) -> None:
        history = self.profile.history if self.profile else []
        if pages > 0 and len(history) > cards.HISTORY_ROWS:
            self._load([*self._pages, history[cards.HISTORY_ROWS - 1].day])
        elif pages < 0 and len(self._pages) > 1:
            self._load(self._pages[:-1])

    def _set_followed(self, is_followed: bool) -> None:
        client = self.stage.session.client
        change = client.follow if is_followed else client.unfollow
        self.ask(partial(change, self._name), lambda _: self.enter())

    def _load(self, pages: list[date | None]) -> None:
        def show(profile: Profile) -> None:
            self.profile, self._pages = profile, pages

        # One more than fits, to learn whether there is an older page.
        fetch = partial(self.stage.session.client.profile, limit=cards.HISTORY_ROWS + 1)
        self.ask(partial(fetch, self._name, before=pages[-1]), show)
