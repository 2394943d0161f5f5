"""Draws what is beside the standings: the countdown, the leaders' boards, or the podium."""

import math
from datetime import datetime

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_client.api import LiveTournament
from mahjong_client.games.game_view import GameView
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.qr_codes import draw_qr_code
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.invitations import Invitation
from mahjong_client.screens.shared.rivals import closing_text, draw_racer, status_of
from mahjong_client.screens.tournaments.start_times import countdown_text
from mahjong_client.ui.controls import side_by_side
from mahjong_client.ui.leaderboard_rows import draw_rank
from mahjong_client.ui.rows import draw_nothing_here
from mahjong_protocol.tournaments import Entrant

CARD = FRect(788, 124, 428, 532)
_X = CARD.centerx
_BOARDS = 4
_STEP_HEIGHTS = 200, 150, 112


def seconds_left(live: LiveTournament, instant: datetime | None) -> int | None:
    return max(0, math.ceil(live.seconds_until(instant))) if instant else None


def draw_countdown(canvas: Canvas, live: LiveTournament) -> None:
    tournament = live.tournament
    if (seconds := seconds_left(live, tournament.next_round_at)) is not None:
        caption = f"Round {tournament.rounds_played + 1} of {tournament.rounds} starts in"
        figure = countdown_text(seconds)
    else:
        caption = f"{tournament.status}, for at most"
        figure = countdown_text(max(1, seconds_left(live, tournament.gives_up_at) or 0))
    canvas.caption(caption, (_X, CARD.top + 44), "centre")
    canvas.text(figure, (_X, CARD.top + 104), 64, theme.GOLD, Style.FIGURES, "centre")


def draw_invitation(canvas: Canvas, invitation: Invitation, scanning_advice: str) -> None:
    code_y = CARD.top + 300
    if invitation.server:
        draw_qr_code(canvas, str(invitation), (_X, CARD.top + 286), 240)
        at, width = (_X, CARD.top + 428), CARD.width - 32
        canvas.text(scanning_advice, at, 15, theme.MUTED, align="centre", fit=width)
        code_y = CARD.top + 492
    canvas.caption("Code", (_X, code_y - 28), "centre")
    spaced = f"{invitation.code[:5]} {invitation.code[5:]}"
    canvas.text(spaced, (_X, code_y), 28, theme.IVORY, Style.BOLD, "centre")


def draw_last_round(canvas: Canvas, you: Entrant, entrants: int) -> None:
    score, top = you.rounds[-1], CARD.top + 176
    canvas.rule(CARD.left + 32, CARD.right - 32, top)
    canvas.caption(f"Your round {len(you.rounds)}", (_X, top + 40), "centre")
    canvas.text(score.figure, (_X, top + 90), 42, theme.IVORY, Style.FIGURES, "centre")
    earned = counted(score.points, "point") + (", dropped" if score.dropped else "")
    line = f"Place {score.place} · {earned}" if score.place else "No points"
    canvas.text(
        line, (_X, top + 138), 19, theme.JADE if score.place else theme.MUTED, align="centre"
    )
    canvas.caption("Overall", (_X, top + 210), "centre")
    canvas.text(
        f"{you.rank} of {entrants}", (_X, top + 260), 42, style=Style.FIGURES, align="centre"
    )
    canvas.text(counted(you.points, "point"), (_X, top + 308), 19, theme.MUTED, align="centre")


def draw_boards(canvas: Canvas, live: LiveTournament, game_view: type[GameView], name: str) -> None:
    y = CARD.top + 32
    canvas.caption(live.tournament.status, (CARD.left + 24, y))
    if (race := live.race) is None:
        return
    canvas.caption(f"{race.finished} of {race.racers} finished", (CARD.right - 24, y), "right")
    columns = side_by_side(CARD.inflate(-48, 0), 2)
    for index, racer in enumerate(race.leaders[:_BOARDS]):
        area = columns[index % 2].move_to(top=CARD.top + 54 + index // 2 * 222, height=210)
        draw_racer(canvas, area, status_of(racer), game_view, racer.name == name)
    y = CARD.bottom - 24
    if you := race.you:
        own = you.figure if you.state == "out" else f"{you.place}. You · {you.figure}"
        canvas.text(own, (CARD.left + 24, y), 16, theme.GOLD, Style.BOLD, fit=190)
    if (seconds := seconds_left(live, live.tournament.closes_at)) is not None:
        canvas.text(closing_text(seconds), (CARD.right - 24, y), 15, theme.CORAL, align="right")


def draw_podium(canvas: Canvas, live: LiveTournament) -> None:
    tournament = live.tournament
    podium = [entrant for entrant in live.leaders[: len(_STEP_HEIGHTS)] if entrant.points]
    if tournament.phase == "cancelled" or not podium:
        draw_nothing_here(canvas, CARD, tournament.status)
        return
    at, width = (_X, CARD.top + 56), CARD.width - 40
    canvas.text(tournament.status, at, 30, theme.GOLD, Style.DISPLAY, "centre", width)
    second, first, third = side_by_side(CARD.inflate(-40, 0), 3, gap=8)
    floor = CARD.bottom - 96
    for entrant, column in zip(podium, (first, second, third), strict=False):
        height = _STEP_HEIGHTS[entrant.rank - 1]
        step, x = FRect(column.left, floor - height, column.width, height), column.centerx
        fill = theme.tint(theme.GOLD, 54) if entrant.rank == 1 else (255, 255, 255, 20)
        canvas.box(step, fill, theme.HAIRLINE, 10)
        canvas.text(
            entrant.name, (x, step.top - 22), 18, theme.IVORY, Style.BOLD, "centre", step.width
        )
        draw_rank(canvas, entrant.rank, x, step.top + 32)
        canvas.text(
            f"{entrant.points:,}", (x, step.top + 74), 26, style=Style.FIGURES, align="centre"
        )
        if entrant.rank == 1:
            canvas.tile("7z", (x, step.top - 82), 48, angle=8)
    if you := live.you:
        own = f"You came {you.rank} of {tournament.entrants}, with {counted(you.points, 'point')}."
        canvas.text(own, (_X, floor + 48), 17, theme.MUTED, align="centre")
