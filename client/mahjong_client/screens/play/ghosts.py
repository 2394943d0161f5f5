"""The sidebar of a daily or practice run: a ghost to race, and the choice of which."""

from bisect import bisect_right
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pygame import FRect

from mahjong_art.formatting import clock_text, counted
from mahjong_client.api import Client, Ghost, LiveRun, Refused, Run
from mahjong_client.api.live_run import timed_run_of
from mahjong_client.games.game_view import SIDEBAR, GameView
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_engine.game import View
from mahjong_engine.timed import TimedRun

_INNER = SIDEBAR.inflate(-32, 0)
_BUTTON_PITCH = 36


class GhostChoice(NamedTuple):
    """One of the recorded runs that the player can choose to race against."""

    ghost: Ghost
    boards: list[tuple[int, View]]
    """By time. Empty in a ranked run, on another deal, or while the server hides the moves."""

    @property
    def key(self) -> str:
        return f"friend:{self.ghost.name}" if self.ghost.kind == "friend" else self.ghost.kind

    @property
    def label(self) -> str:
        names = {"leader": f"Leader: {self.ghost.name}", "best": "Your best"}
        return names.get(self.ghost.kind, self.ghost.name)

    @property
    def racer(self) -> str:
        return self.label if self.ghost.kind == "best" else self.ghost.name

    def remaining_at(self, ms: int) -> int:
        pace = self.ghost.pace
        return pace[bisect_right(pace, ms, key=lambda point: point[0]) - 1][1]

    def board_at(self, ms: int) -> View:
        return self.boards[bisect_right(self.boards, ms, key=lambda board: board[0]) - 1][1]


def _ghosts_of(client: Client, run: Run) -> list[Ghost]:
    """In a retry, the run that it was made from comes first."""
    ghosts = client.ghosts(run.id)
    with suppress(Refused):  # That run may have been deleted.
        if run.retry_of and (first := client.challenge(run.retry_of).ghost):
            return [first, *(ghost for ghost in ghosts if not _stands_for(first, ghost))]
    return ghosts


def _stands_for(first: Ghost, other: Ghost) -> bool:
    return other.run_id == first.run_id or (other.kind, other.name) == (first.kind, first.name)


def _fetch(client: Client, live: LiveRun) -> list[GhostChoice]:
    ghost_choices, game = [], timed_run_of(live).game
    at_the_start = game.remaining(game.start(live.run.deal))
    for ghost in _ghosts_of(client, live.run):
        if ghost.pace[0][1] != at_the_start:  # A deal of another size makes no race.
            continue
        ghost_choices.append(GhostChoice(ghost, []))
        if ghost.same_deal and not live.run.ranked:
            with suppress(Refused):
                run = client.run(ghost.run_id)
                timed = TimedRun.begin(game, run.deal)
                ghost_choices[-1].boards.append((-1, game.view(timed.state, None)))
                for move, ms in zip(run.moves, run.times_ms, strict=True):
                    timed = timed.replay([(move, ms)])
                    ghost_choices[-1].boards.append((ms, game.view(timed.state, None)))
    return ghost_choices


class GhostPanel:
    def __init__(self, context: AppContext, live: LiveRun) -> None:
        self._context = context
        self._live = live
        self._ghost_choices: list[GhostChoice] = []
        self._keeps_to_first = live.run.retry_of is not None
        """Whoever follows a link has come for its ghost, whichever they usually race."""
        self._is_covered = GAME_UIS[live.run.game].covers_sidebar(live.state)
        # A run is no worse for having no ghosts, so a failure here passes in silence.
        fetch = partial(_fetch, context.session.client, live)
        if self._keeps_to_first or not self._is_covered:
            context.tasks.start(fetch, self._ghost_choices.extend, lambda _: None)

    def buttons(self) -> list[Button]:
        if self._is_covered or not self._ghost_choices:
            return []
        chosen = self._chosen()
        choices: list[tuple[str, str | None]] = [("Race a ghost", self._ghost_choices[0].key)]
        if chosen:
            choices = [
                *((choice.label, choice.key) for choice in self._ghost_choices),
                ("No ghost", None),
            ]
        top = SIDEBAR.bottom - 12 - _BUTTON_PITCH * len(choices)
        return [
            Button(
                FRect(_INNER.left, top + _BUTTON_PITCH * index, _INNER.width, _BUTTON_PITCH - 4),
                label,
                partial(self._choose, key),
                "chosen" if chosen and key == chosen.key else "plain",
            )
            for index, (label, key) in enumerate(choices)
        ]

    def draw(self, canvas: Canvas, game_view: GameView, now: int) -> None:
        choice = self._chosen()
        if choice is None:
            game_view.draw_sidebar(canvas)
            return
        run, left, top = timed_run_of(self._live), _INNER.left + 4, SIDEBAR.top
        elapsed_ms, full = run.elapsed_ms(now), choice.ghost.pace[0][1]
        theirs, own = choice.remaining_at(elapsed_ms), run.game.remaining(run.state)
        lead, colour = _lead(theirs - own)
        if self._is_covered:
            line = f"{lead} · racing {choice.ghost.name}"
            canvas.text(line, (34, 70), 14, colour, Style.BOLD, fit=300)
            return
        canvas.card(SIDEBAR)
        canvas.caption(
            "Ghost" if choice.ghost.same_deal else "Ghost · another deck", (left, top + 32)
        )
        canvas.text(lead, (left, top + 68), 22, colour, Style.BOLD)
        racers = [(choice.racer, theirs, theme.GOLD), ("You", own, theme.JADE)]
        for y, (name, remaining, bar) in zip((top + 106, top + 148), racers, strict=True):
            canvas.text(name, (left, y), 15, theme.MUTED, fit=146)
            canvas.text(
                str(remaining), (_INNER.right - 4, y), 16, style=Style.FIGURES, align="right"
            )
            canvas.meter(FRect(left, y + 14, _INNER.width - 8, 6), remaining / full, bar)
        if choice.boards:
            board = choice.board_at(elapsed_ms if run.move_count else -1)
            game_view.draw_thumbnail(
                canvas, board, FRect(_INNER.left, top + 182, _INNER.width, 176)
            )
        else:
            pace, left_over = clock_text(choice.ghost.elapsed_ms, 1), choice.ghost.pace[-1][1]
            pace += f", leaving {left_over}" if left_over else ""
            canvas.paragraph(f"It finishes in {pace}.", (left, top + 200), _INNER.width - 8, 15)

    def _chosen(self) -> GhostChoice | None:
        if self._keeps_to_first and self._ghost_choices:
            return self._ghost_choices[0]
        wanted = self._context.preferences.current.ghost
        if wanted is None or not self._ghost_choices:
            return None
        return next(
            (choice for choice in self._ghost_choices if choice.key == wanted),
            self._ghost_choices[0],
        )

    def _choose(self, key: str | None) -> None:
        self._keeps_to_first = False
        with self._context.preferences.edit() as stored:
            stored.ghost = key


def _lead(tiles: int) -> tuple[str, theme.Colour]:
    if tiles == 0:
        return "Level", theme.IVORY
    if tiles > 0:
        return f"{counted(tiles, 'tile')} ahead", theme.JADE
    return f"{counted(-tiles, 'tile')} behind", theme.CORAL
