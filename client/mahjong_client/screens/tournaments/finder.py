"""The list of tournaments, and the ways into one: by code, by link, or by creating it."""

from dataclasses import dataclass
from functools import partial

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_client.api import TournamentList
from mahjong_client.api.live_run import monotonic_ms
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.entering import enter_tournament, follow_invitation
from mahjong_client.screens.shared.hosting import can_host, offer_hosting
from mahjong_client.screens.tournaments.create import CreateTournamentScreen
from mahjong_client.screens.tournaments.start_times import start_text
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button, Control, side_by_side
from mahjong_client.ui.rows import draw_nothing_here, row_in
from mahjong_client.ui.screen import BODY, Screen
from mahjong_client.ui.tabs import GAME_LABELS, tabs
from mahjong_client.ui.text_field import TextField
from mahjong_protocol.tournaments import MOST_ENTRANTS, ListedTournament

_OWN = FRect(BODY.topleft, (400, BODY.height))
_LIST = FRect(488, BODY.top, 728, BODY.height)
_ROWS, _ROW_HEIGHT = 7, 68
_REFRESH_MS = 3_000
_LISTS = {False: "Coming up", True: "Results"}
_ABOUT = (
    f"Up to {MOST_ENTRANTS} players race a fresh deck in each round, for points by place. "
    "Rounds start by themselves, and people can join late."
)


@dataclass(kw_only=True)
class _TournamentButton(Button):
    tournament: ListedTournament

    def draw_face(self, canvas: Canvas, colour: theme.Colour) -> None:
        shown, y = self.tournament, self.area.centery
        left, right = self.area.left + 18, self.area.right - 18
        when = start_text(shown.starts_at)
        is_on = shown.phase != "upcoming" and not shown.is_over
        status = when if shown.phase == "upcoming" else shown.status
        tone = theme.JADE if is_on else theme.IVORY
        taken = canvas.text(status, (right, y - 12), 16, tone, align="right", fit=260)
        canvas.text(
            self.label, (left, y - 12), 18, colour, Style.BOLD, fit=right - left - taken - 16
        )
        aside = when if shown.is_over else "You are in" if shown.joined else ""
        tone = theme.MUTED if shown.is_over else theme.GOLD
        taken = canvas.text(aside, (right, y + 14), 14, tone, align="right")
        facts = [
            GAME_LABELS.get(shown.game, shown.game),
            shown.format,
            counted(shown.entrants, "player"),
            *(["weekly"] if shown.weekly else []),
            *([] if shown.public else ["by link"]),
        ]
        canvas.text(
            " · ".join(facts), (left, y + 14), 14, theme.MUTED, fit=right - left - taken - 16
        )


class TournamentFinderScreen(Screen):
    title = "Tournaments"

    def __init__(self, context: AppContext, code: str | None = None) -> None:
        super().__init__(context)
        self._invitation = TextField(row_in(_OWN, 66, 54), "Code or link", self._join_typed)
        self._listed: TournamentList | None = None
        self._shows_past = False
        self._page = self._refresh_at = 0
        if code:
            enter_tournament(self, code, joins=True)

    def enter(self) -> None:
        self._refresh_at = 0

    def update(self, now: int) -> None:
        if now >= self._refresh_at:
            self._refresh_at = now + _REFRESH_MS
            # Beside `run_task`, so that a refresh never cancels a join. Older results stay put.
            if self.accepts_input and not (self._shows_past and self._page):
                fetch = self.context.session.client.tournaments
                self.context.tasks.start(fetch, partial(setattr, self, "_listed"), self.show_error)

    def ms_until_redraw(self, now: int) -> int:
        return self._refresh_at - monotonic_ms()

    def controls(self) -> list[Control]:
        has_text = bool(self._invitation.text.strip())
        controls: list[Control] = [
            self._invitation,
            Button(row_in(_OWN, 132, 50), "Join", self._join_typed, enabled=has_text),
            Button(
                row_in(_OWN, 262, 54), "Create one", self._create, "primary", self._may_create()
            ),
        ]
        if can_host(self.context):
            host = partial(offer_hosting, self, self._return_here)
            controls.append(Button(row_in(_OWN, 550, 50), "Host for friends", host))
        first_tab = row_in(_LIST, 24, 42).move_to(width=140)
        controls += tabs(first_tab, _LISTS, self._shows_past, self._choose_list)
        for index, shown in enumerate(self._tournaments()[self._page * _ROWS :][:_ROWS]):
            area = row_in(_LIST, 82 + index * (_ROW_HEIGHT + 8), _ROW_HEIGHT)
            open_it = partial(enter_tournament, self, shown.code, joins=False)
            controls.append(_TournamentButton(area, shown.name, open_it, tournament=shown))
        if self._page or self._has_more():
            up, down = side_by_side(FRect(_LIST.right - 272, first_tab.top, 240, 42), 2, gap=8)
            controls.append(
                Button(up, "↑ Back", partial(self.turn_page, -1), enabled=self._page > 0)
            )
            controls.append(
                Button(down, "↓ More", partial(self.turn_page, 1), enabled=self._has_more())
            )
        return [*controls, self.back_button()]

    def turn_page(self, pages: int) -> None:
        if pages < 0 or self._has_more():
            self._page = max(0, self._page + pages)
        listed, client = self._listed, self.context.session.client
        if self._shows_past and listed and listed.next and not self._has_rows_after(self._page):
            self.run_task(partial(client.tournaments, before=listed.next), self._add_older)

    def paint(self, canvas: Canvas, now: int) -> None:
        canvas.card(_OWN)
        canvas.card(_LIST)
        left, top, width = _OWN.left + 32, _OWN.top, _OWN.width - 64
        canvas.caption("Join", (left, top + 42))
        canvas.caption("New tournament", (left, top + 238))
        about = _ABOUT if self._may_create() else "On this server, only admins create tournaments."
        canvas.paragraph(about, (left, top + 346), width, 16)
        if can_host(self.context):
            advice = "Only you can reach your private server. Hosting lets friends nearby in."
            canvas.paragraph(advice, (left, top + 496), width, 16)
        if self._listed and not self._tournaments():
            why = "None has finished yet." if self._shows_past else "No tournament is coming up."
            draw_nothing_here(canvas, _LIST, why)

    def _tournaments(self) -> list[ListedTournament]:
        if self._listed is None:
            return []
        return self._listed.past if self._shows_past else self._listed.current

    def _has_rows_after(self, page: int) -> bool:
        return len(self._tournaments()) > (page + 1) * _ROWS

    def _has_more(self) -> bool:
        has_older = self._shows_past and self._listed is not None and self._listed.next is not None
        return has_older or self._has_rows_after(self._page)

    def _may_create(self) -> bool:
        return self._listed is None or self._listed.may_create

    def _add_older(self, older: TournamentList) -> None:
        assert self._listed
        self._listed = older.model_copy(update={"past": self._listed.past + older.past})

    def _choose_list(self, shows_past: bool) -> None:
        self._shows_past, self._page = shows_past, 0

    def _create(self) -> None:
        self.stack.push(CreateTournamentScreen(self.context))

    def _return_here(self, _: object) -> None:
        self.context.after_sign_in = lambda navigator: navigator.open_tournaments()

    def _join_typed(self) -> None:
        follow_invitation(self, self._invitation.text, self.navigator.open_invitation)
