"""A run's result. It says “Saved” only once the server has."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import LiveRun, Result, Run
from mahjong_client.api.live_run import monotonic_ms, timed_run_of
from mahjong_client.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.scenes.leaderboard import LeaderboardScene
from mahjong_client.scenes.replay import ReplayScene
from mahjong_client.sharing import share_text
from mahjong_client.ui import clipboard
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.scene import Scene
from mahjong_client.ui.stage import Stage

_CARD = FRect(350, 70, 580, 670)
_INNER = _CARD.inflate(-88, 0)
_HEADINGS = {"played": "Finished", "resigned": "Resigned", "expired": "Run expired"}
_DEAF_MS = 400


class ResultScene(Scene):
    is_overlay = True
    is_listening = False

    def __init__(self, stage: Stage, live: LiveRun, reopen: Callable[[Run], None]) -> None:
        super().__init__(stage)
        self._live = live
        self._reopen = reopen
        self._shared: str | None = None
        self._listens_at = monotonic_ms() + _DEAF_MS
        if timed_run_of(live).ended == "played":
            stage.sounds.play(Cue.FINISH)

    def update(self, now: int) -> None:
        # Fast hands are still moving when the game ends, and must not press a button by chance.
        self.is_listening = now >= self._listens_at

    def rest_ms(self, now: int) -> int:
        return 1_000 if self.is_listening else self._listens_at - now

    def controls(self) -> list[Button]:
        run, result, client = self._live.run, self._live.result, self.stage.session.client
        if run.day:
            again = partial(client.start_daily, run.day, game=run.game)
            onwards = ("Leaderboard", self._show_board)
        else:
            again = partial(client.start_practice, run.seed, game=run.game)
            fresh = partial(client.start_practice, game=run.game)
            onwards = ("New deck", partial(self.ask, fresh, self._reopen))
        first, second, third = side_by_side(
            FRect(_INNER.left, _CARD.bottom - 144, _INNER.w, 54), 3, 12
        )
        can_go_on = result is not None and not self.is_busy
        extras: list[tuple[str, Callable[[], None]]] = [("Replay", self._watch)]
        if run.day:
            extras.append(("Share", self._share))
        areas = side_by_side(FRect(_INNER.left, _CARD.bottom - 78, _INNER.w, 44), len(extras), 12)
        return [
            Button(first, *onwards, "primary", can_go_on),
            Button(second, "Play again", partial(self.ask, again, self._reopen), enabled=can_go_on),
            Button(third, "Home", self.back),
            *(
                Button(area, label, action, enabled=can_go_on)
                for (label, action), area in zip(extras, areas, strict=True)
            ),
        ]

    def back(self) -> None:
        self.stage.go_home()

    def paint(self, canvas: Canvas, now: int) -> None:
        result = self._live.result or self._estimate(now)
        left, right, x, top = _INNER.left, _INNER.right, _CARD.centerx, _CARD.top
        canvas.box(_CARD, theme.SOLID, theme.tint(theme.GOLD, 90), 22)
        canvas.text(_HEADINGS[result.ended], (x, top + 62), 44, style=Style.DISPLAY, align="centre")
        *parts, total = SCORECARDS[self._live.run.game].itemised(result.elapsed_ms, result.details)
        y = top + 136
        for label, value in parts:
            canvas.text(label, (left, y), 19, theme.MUTED)
            canvas.text(value, (right, y), 21, style=Style.FIGURES, align="right")
            y += 40
        canvas.rule(left, right, y - 12)
        canvas.text(total[0], (left, y + 18), 20, style=Style.BOLD)
        canvas.text(total[1], (right, y + 18), 26, style=Style.FIGURES, align="right")
        figures = [("Score", f"{result.score:,}"), ("Rank", self._rank(result))]
        wells = side_by_side(FRect(left, top + 280, _INNER.width, 124), 2)
        for (name, figure), well in zip(figures, wells, strict=True):
            canvas.box(well, theme.WELL, radius=14)
            canvas.caption(name, (well.centerx, well.top + 28), "centre")
            size, colour = (24, theme.MUTED) if figure.isalpha() else (46, theme.GOLD)
            canvas.text(
                figure, (well.centerx, well.top + 76), size, colour, Style.FIGURES, "centre"
            )
        note, colour = self._note()
        canvas.paragraph(note, (x, top + 446), _INNER.width, 17, colour, "centre")

    def _estimate(self, now: int) -> Result:
        run = timed_run_of(self._live)
        score = run.score(now)
        return Result(
            status="unranked",
            ended=run.ended or "expired",
            score=score.points,
            elapsed_ms=run.elapsed_ms(now),
            rank=None,
            **score.details,
        )

    def _rank(self, result: Result) -> str:
        if self._live.result is None:
            return "…"
        return f"#{result.rank:,}" if result.rank else result.status.capitalize()

    def _note(self) -> tuple[str, theme.Colour]:
        live = self._live
        if live.result is None:
            if live.status in ("connecting", "online"):
                return "Saving…", theme.MUTED
            cause = live.trouble or "The server is out of reach."
            return f"Not saved yet. {cause} Your moves are kept, and timed on arrival.", theme.GOLD
        if self._shared:
            return self._shared, theme.JADE
        if live.result.status == "held":
            return (
                "Saved, but held off the board for review: "
                "these moves came faster than this server expects of a person."
            ), theme.CORAL
        if live.result.status == "ranked" and live.result.ended != "played":
            return "✓ Saved. It ranks below every finished run.", theme.JADE
        return "✓ Saved", theme.JADE

    def _watch(self) -> None:
        self.stage.push(ReplayScene(self.stage, self._live.run.id))

    def _share(self) -> None:
        run, result = self._live.run, self._live.result
        if run.day and result:
            self.ask(partial(share_text, self.stage.session, run, run.day, result), self._copy)

    def _copy(self, text: str) -> None:
        if clipboard.copy(text):
            self._shared = "✓ Copied, with no spoilers. Paste it anywhere."
        else:
            saved = save_download(f"{self._live.run.game}-{self._live.run.day}.txt", text.encode())
            self._shared = f"There is no clipboard here. {saved}"

    def _show_board(self) -> None:
        is_on_board = bool(self._live.result and self._live.result.rank)
        self.stage.unwind_to(1)
        self.stage.push(LeaderboardScene(self.stage, self._live.run.day, is_on_board))
