"""The card that shows the tickets and achievements won by a ranked daily."""

from datetime import date
from typing import NamedTuple

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_art.result_words import purse_text
from mahjong_client.api import Client, Result, Run
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.render.tiles import medal_surface, ticket_surface
from mahjong_engine.registry import SOLO_GAMES
from mahjong_protocol.profiles import Award

_WIDTH, _HEAD, _PITCH = 290, 132, 50


class RewardsPanel(NamedTuple):
    tickets: int
    """Including those from achievements."""
    purse: str
    streak: int
    awards: list[Award]

    @classmethod
    def fetch(cls, client: Client, run: Run, day: date, result: Result) -> "RewardsPanel":
        profile = client.profile(run.player, game=run.game, limit=0)
        awards = [award for award in profile.achievements if award.won_on == day]
        rewards = SOLO_GAMES[run.game].rewards
        paid = rewards.paid_for(day.weekday(), result.elapsed_ms, result.details, profile.streak)
        tickets = paid + sum(award.tickets for award in awards)
        return cls(tickets, purse_text(run.game, profile.tickets), profile.streak, awards)

    def draw(self, canvas: Canvas, beside: FRect) -> None:
        height = _HEAD + (48 + _PITCH * len(self.awards) if self.awards else 0)
        card = FRect(beside.right + 16, beside.top, _WIDTH, height)
        left, right, top = card.left + 24, card.right - 24, card.top
        canvas.box(card, theme.SOLID, theme.tint(theme.GOLD, 90), 22)
        canvas.image(ticket_surface(canvas.pixels(60)), (left + 28, top + 52))
        won = f"+{counted(self.tickets, 'ticket')}"
        canvas.text(won, (left + 72, top + 52), 26, theme.GOLD, Style.BOLD)
        totals = f"{self.purse} · {self.streak:,}-day streak"
        canvas.text(totals, (left, top + 102), 16, theme.MUTED, fit=right - left)
        if self.awards:
            canvas.rule(left, right, top + _HEAD - 4)
            canvas.caption("Achievements won", (left, top + _HEAD + 20))
        for index, award in enumerate(self.awards):
            y = top + _HEAD + 60 + _PITCH * index
            canvas.image(medal_surface(award.tier, canvas.pixels(44)), (left + 18, y))
            canvas.text(award.name, (left + 48, y), 16, style=Style.BOLD, fit=154)
            canvas.text(f"+{award.tickets}", (right, y), 16, theme.GOLD, Style.FIGURES, "right")
