"""A tournament's standings, a page at a time, with the player's own row always in view."""

import math
from collections.abc import Iterator
from functools import partial

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_client.api import LiveTournament, TournamentDetails
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.ui.controls import Button, side_by_side
from mahjong_client.ui.leaderboard_rows import draw_rank
from mahjong_client.ui.rows import RowLink, draw_nothing_here, draw_stripe
from mahjong_client.ui.screen import MARGIN, Screen
from mahjong_protocol.tournaments import Entrant, RoundScore

CARD = FRect(MARGIN, 124, 700, 532)
_ROWS, _ROW_HEIGHT = 10, 38
_ROUNDS_END, _ROUNDS_WIDTH, _WIDEST_ROUND = CARD.right - 92, 396, 56
_PAGING = FRect(CARD.right - 232, CARD.bottom - 48, 216, 36)


class StandingsCard:
    def __init__(self, screen: Screen, live: LiveTournament) -> None:
        self._screen = screen
        self._live = live
        self._page = 0
        self._everyone: list[Entrant] = []
        self._fetched_for: object = None

    def update(self) -> None:
        """The socket brings only the leaders, so the rest are fetched when they are on show."""
        live, context = self._live, self._screen.context
        self.turn_page(0)
        state = live.tournament.rounds_played, live.tournament.entrants, live.leaders
        if self._is_past_leaders() and state != self._fetched_for:
            self._fetched_for = state
            fetch = partial(context.session.client.tournament, live.tournament.code)
            context.tasks.start(fetch, self._keep, self._screen.show_error)

    def turn_page(self, pages: int) -> None:
        self._page = max(0, min(self._page + pages, self._page_count() - 1))

    def buttons(self, has_links: bool) -> list[Button]:
        buttons = list(self._links()) if has_links else []
        if (last := self._page_count() - 1) > 0:
            up, down = side_by_side(_PAGING, 2, gap=8)
            buttons += [
                Button(up, "↑ Higher", partial(self.turn_page, -1), enabled=self._page > 0),
                Button(down, "↓ Lower", partial(self.turn_page, 1), enabled=self._page < last),
            ]
        return buttons

    def draw(self, canvas: Canvas, has_links: bool) -> None:
        tournament, y = self._live.tournament, CARD.top + 32
        canvas.card(CARD)
        canvas.caption(counted(tournament.entrants, "player"), (CARD.left + 28, y))
        if not tournament.entrants:
            why = "Nobody entered." if tournament.is_over else "Nobody has joined yet."
            draw_nothing_here(canvas, CARD, why)
            return
        for index in range(tournament.rounds_played):
            canvas.caption(str(index + 1), (self._cell(CARD, index).centerx, y), "centre")
        canvas.caption("Points", (CARD.right - 26, y), "right")
        for index, (row, entrant) in enumerate(self._rows()):
            draw_stripe(canvas, row, index)
            self._draw_row(canvas, row, entrant)
        if has_links and tournament.rounds_played:
            advice = "Choose a round’s points to watch its replay."
            canvas.text(advice, (CARD.left + 28, _PAGING.centery), 15, theme.MUTED)

    def _draw_row(self, canvas: Canvas, row: FRect, entrant: Entrant) -> None:
        tournament, y = self._live.tournament, row.centery
        if entrant.name == self._screen.context.session.name:
            canvas.box(row, theme.tint(theme.GOLD, 36), theme.tint(theme.GOLD, 110), 10)
        if tournament.rounds_played:
            may_win = entrant.points > 0 and tournament.phase != "cancelled"
            draw_rank(canvas, entrant.rank, row.left + 26, y, may_win)
        else:
            canvas.dot((row.left + 26, y), 5, theme.JADE if entrant.here else theme.FAINT)
        is_missed = not entrant.here and not tournament.is_over and tournament.phase != "upcoming"
        tag = ("left" if entrant.has_left else "away") if is_missed else ""
        area = self._name_area(row)
        colour, fit = theme.FAINT if tag else theme.IVORY, area.width - (48 if tag else 12)
        width = canvas.text(entrant.name, (area.left + 6, y), 17, colour, fit=fit)
        canvas.text(tag, (area.left + 14 + width, y + 1), 13, theme.MUTED)
        for index, score in enumerate(entrant.rounds):
            _draw_score(canvas, self._cell(row, index), score)
        total = f"{entrant.points:,}"
        canvas.text(total, (CARD.right - 26, y), 18, theme.IVORY, Style.FIGURES, "right")

    def _links(self) -> Iterator[Button]:
        go, game = self._screen.navigator, self._live.tournament.game
        for row, entrant in self._rows():
            profile = partial(go.open_profile, entrant.name, game)
            yield RowLink(self._name_area(row), entrant.name, profile)
            for index, score in enumerate(entrant.rounds):
                if score.run_id:
                    label = f"{entrant.name} in round {index + 1}"
                    yield RowLink(
                        self._cell(row, index), label, partial(go.open_replay, score.run_id)
                    )

    def _rows(self) -> list[tuple[FRect, Entrant]]:
        known = self._everyone if self._is_past_leaders() else self._live.leaders
        shown, you = known[self._page * _ROWS :][:_ROWS], self._live.you
        first = FRect(CARD.left + 12, CARD.top + 54, CARD.width - 24, _ROW_HEIGHT - 2)
        rows = [(first.move(0, index * _ROW_HEIGHT), each) for index, each in enumerate(shown)]
        if you and all(each.name != you.name for each in shown):
            rows.append((first.move(0, _ROWS * _ROW_HEIGHT + 6), you))
        return rows

    def _cell(self, row: FRect, index: int) -> FRect:
        rounds = self._live.tournament.rounds_played
        width = min(_WIDEST_ROUND, _ROUNDS_WIDTH / max(1, rounds))
        return FRect(_ROUNDS_END - (rounds - index) * width, row.top, width, row.height)

    def _name_area(self, row: FRect) -> FRect:
        left = row.left + 46
        return FRect(left, row.top, self._cell(row, 0).left - left, row.height)

    def _is_past_leaders(self) -> bool:
        wanted = min(self._live.tournament.entrants, (self._page + 1) * _ROWS)
        return self._page > 0 and wanted > len(self._live.leaders)

    def _page_count(self) -> int:
        return math.ceil(self._live.tournament.entrants / _ROWS)

    def _keep(self, details: TournamentDetails) -> None:
        self._everyone = details.standings


def _draw_score(canvas: Canvas, cell: FRect, score: RoundScore) -> None:
    colour = theme.FAINT if score.dropped else theme.GOLD if score.place == 1 else theme.MUTED
    figure = str(score.points) if score.run_id else "–"
    width = canvas.text(figure, cell.center, 15, colour, Style.FIGURES, "centre")
    if score.dropped and score.run_id:
        stroke = FRect(cell.centerx - width / 2 - 2, cell.centery, width + 4, 1.5)
        canvas.box(stroke, theme.tint(theme.MUTED), theme.CLEAR, 0)
