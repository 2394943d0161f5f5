"""A tournament as it happens. It opens each of the player's rounds at “go”."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from mahjong_client.api import LiveTournament
from mahjong_client.games.registry import GAME_UIS
from mahjong_client.local.downloads import save_download
from mahjong_client.render import theme
from mahjong_client.render.canvas import PAGE, Canvas
from mahjong_client.render.sound import Cue
from mahjong_client.render.text import Style
from mahjong_client.screens.shared.entering import enter_tournament
from mahjong_client.screens.shared.hosting import address_for_others, scanning_advice
from mahjong_client.screens.shared.invitation_dialog import InvitationDialog
from mahjong_client.screens.shared.invitations import Invitation
from mahjong_client.screens.shared.rivals import RivalsPanel
from mahjong_client.screens.tournaments import panels
from mahjong_client.screens.tournaments.scoring_dialog import ScoringDialog
from mahjong_client.screens.tournaments.standings import StandingsCard
from mahjong_client.screens.tournaments.start_times import start_text
from mahjong_client.ui import clipboard
from mahjong_client.ui.confirm_dialog import ConfirmDialog
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.controls import Button
from mahjong_client.ui.screen import MARGIN, Screen
from mahjong_client.ui.tabs import GAME_LABELS
from mahjong_protocol.tournament_words import CANCEL_DETAIL, CANCEL_QUESTION

_FIRST_BUTTON = FRect(MARGIN, 680, 167, 54)
_MAIN_BUTTON = FRect(panels.CARD.left, 675, panels.CARD.width, 64)
_SCORING = FRect(PAGE.right - MARGIN - 160, 42, 160, 44)
_TICKS = 5
_SOON_S = 300
_LEAVE_DETAIL = "You keep any points, and can join again until it is over."
_AWAY_DETAIL = "You stay in the standings, but miss any round that starts while you are away."


class TournamentScreen(Screen):
    def __init__(self, context: AppContext, live: LiveTournament) -> None:
        super().__init__(context)
        self.live = live
        self._standings = StandingsCard(self, live)
        self._invitation = Invitation(address_for_others(context), live.tournament.code)
        self._seconds: int | None = None
        self._raced_run_id: str | None = None
        self._notice: str | None = None
        self._phase = live.tournament.phase

    def leave(self) -> None:
        self.live.close()
        if self.context.is_closing and self._is_due_to_race():
            with self.context.preferences.edit() as stored:
                sign_ins = stored.sign_ins(self.context.session.server)
                sign_ins.interrupted_room = self.live.tournament.code

    def back(self) -> None:
        if self._is_due_to_race():
            self._ask("Step away?", _AWAY_DETAIL, "Stay", "Step away", self.navigator.go_back)
        else:
            super().back()

    def update(self, now: int) -> None:
        self._standings.update()
        seconds = panels.seconds_left(self.live, self.live.tournament.next_round_at)
        if seconds and seconds <= _TICKS and seconds != self._seconds:
            self.context.sounds.play(Cue.TICK)
        self._seconds = seconds
        if self._phase != self.live.tournament.phase:
            self._phase, self._notice, self.focus = self.live.tournament.phase, None, None
        if run := self.live.take_run():
            self._raced_run_id = run.id
            self.context.sounds.play(Cue.GO)
            self.navigator.open_tournament_round(run, self.live)

    def dismisses_dialogs(self) -> bool:
        run = self.live.run
        return run is not None and run.id != self._raced_run_id

    def ms_until_redraw(self, now: int) -> int:
        tournament = self.live.tournament
        instant = tournament.next_round_at or tournament.gives_up_at or tournament.closes_at
        return int(1000 * self.live.seconds_until(instant)) % 1000 + 1 if instant else 1_000

    def turn_page(self, pages: int) -> None:
        self._standings.turn_page(pages)

    def controls(self) -> list[Button]:
        scoring = partial(self.show_dialog, ScoringDialog(self.context, self.live.scoring))
        return [
            *self._main_button(),
            *(
                Button(_FIRST_BUTTON.move(index * (_FIRST_BUTTON.width + 10), 0), label, action)
                for index, (label, action) in enumerate(self._actions().items())
            ),
            *self._standings.buttons(has_links=self._may_look_away()),
            Button(_SCORING, "Points and ties", scoring),
            self.back_button(),
        ]

    def paint(self, canvas: Canvas, now: int) -> None:
        live, tournament, x = self.live, self.live.tournament, PAGE.centerx
        canvas.text(tournament.name, (x, 54), 36, theme.IVORY, Style.DISPLAY, "centre", 800)
        facts = [GAME_LABELS[tournament.game], tournament.format, start_text(tournament.starts_at)]
        facts += ["weekly"] if tournament.weekly else []
        canvas.text(" · ".join(facts), (x, 96), 16, theme.MUTED, align="centre")
        self._standings.draw(canvas, has_links=self._may_look_away())
        self._paint_panel(canvas)
        offline = "Reconnecting… Your points are kept." if live.status == "offline" else None
        warning = live.trouble or offline or tournament.note
        if not self.error_text and (line := self._notice or warning or live.advice):
            colour = theme.JADE if self._notice else theme.GOLD if warning else theme.MUTED
            canvas.text(line, (x, 768), 16, colour, align="centre", fit=1220)

    def _paint_panel(self, canvas: Canvas) -> None:
        live, tournament = self.live, self.live.tournament
        game_view = GAME_UIS[tournament.game].game_view
        canvas.card(panels.CARD)
        if tournament.is_over:
            panels.draw_podium(canvas, live)
        elif tournament.phase == "racing":
            panels.draw_boards(canvas, live, game_view, self.context.session.name)
        else:
            game_view.prepare(canvas)
            RivalsPanel.prepare(canvas, game_view)
            panels.draw_countdown(canvas, live)
            if live.you and live.you.rounds and live.you.rounds[-1].run_id:
                panels.draw_last_round(canvas, live.you, tournament.entrants)
            else:
                panels.draw_invitation(canvas, self._invitation, scanning_advice(self.context))

    def _main_button(self) -> list[Button]:
        live, tournament = self.live, self.live.tournament
        if tournament.is_over:
            if tournament.next_code is None:
                return []
            go = partial(enter_tournament, self, tournament.next_code, joins=False, replace=True)
            return [Button(_MAIN_BUTTON, "The next one →", go, "primary")]
        if self._is_entered():
            leave = partial(self._request, live.leave)
            ask = partial(self._ask, "Leave it?", _LEAVE_DETAIL, "Stay", "Leave", leave)
            return [Button(_MAIN_BUTTON, "Leave the tournament", ask)]
        has_room = live.you is not None or tournament.entrants < tournament.capacity
        label, join = "Join again" if live.you else "Join", partial(self._request, live.join)
        return [Button(_MAIN_BUTTON, label, join, "primary", has_room)]

    def _actions(self) -> dict[str, Callable[[], object]]:
        tournament, client = self.live.tournament, self.context.session.client
        actions: dict[str, Callable[[], object]] = {"Copy link": self._copy}
        if self._invitation.server and not tournament.is_over:
            actions["QR code"] = self._show_qr_code
        if tournament.phase == "upcoming":
            actions["Add to calendar"] = partial(self._save, client.tournament_calendar, "ics")
        if tournament.rounds_played:
            actions["Save as CSV"] = partial(self._save, client.tournament_csv, "csv")
        if self.live.may_cancel and not tournament.is_over:
            cancel = partial(self._request, partial(client.cancel_tournament, tournament.code))
            ask = partial(self._ask, CANCEL_QUESTION, CANCEL_DETAIL)
            actions["Cancel it"] = partial(ask, "Keep it", "Cancel it", cancel)
        return actions

    def _is_entered(self) -> bool:
        return self.live.you is not None and not self.live.you.has_left

    def _may_look_away(self) -> bool:
        """A replay or a profile would hide “go”."""
        return self.live.tournament.is_over or not self._is_entered()

    def _is_due_to_race(self) -> bool:
        tournament = self.live.tournament
        is_far_off = tournament.phase == "upcoming" and (self._seconds or 0) > _SOON_S
        return self._is_entered() and not (tournament.is_over or is_far_off)

    def _request(self, command: Callable[[], object]) -> None:
        self._notice = None
        self.run_task(command, lambda _: None)

    def _ask(self, question: str, detail: str, no: str, yes: str, do: Callable[[], object]) -> None:
        self.show_dialog(ConfirmDialog(self.context, question, detail, no, yes, do))

    def _save(self, fetch: Callable[[str], bytes], suffix: str) -> None:
        tournament = self.live.tournament
        name = f"tournament-{tournament.starts_at.astimezone():%Y-%m-%d}.{suffix}"
        self.run_task(
            lambda: save_download(name, fetch(tournament.code)), partial(setattr, self, "_notice")
        )

    def _copy(self) -> None:
        link = str(self._invitation)
        self._notice = f"Copied {link}" if clipboard.copy(link) else f"The link is {link}"

    def _show_qr_code(self) -> None:
        live, link = self.live, str(self._invitation)
        self.show_dialog(
            InvitationDialog(
                self.context, live.tournament.name, link, lambda: live.tournament.phase
            )
        )
