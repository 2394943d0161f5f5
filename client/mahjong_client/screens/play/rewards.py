"""The card that shows the tickets and achievements won by a ranked daily."""

from pygame import FRect

from mahjong_art.formatting import counted
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.render.tiles import medal_surface, ticket_surface
from mahjong_protocol.scorecards import Reward

_WIDTH, _HEAD, _PITCH = 290, 132, 50


def draw_reward(canvas: Canvas, reward: Reward, beside: FRect) -> None:
    height = _HEAD + (48 + _PITCH * len(reward.achievements) if reward.achievements else 0)
    card = FRect(beside.right + 16, beside.top, _WIDTH, height)
    left, right, top = card.left + 24, card.right - 24, card.top
    canvas.box(card, theme.SOLID, theme.tint(theme.GOLD, 90), 22)
    canvas.image(ticket_surface(canvas.pixels(60)), (left + 28, top + 52))
    won = f"+{counted(reward.tickets, 'ticket')}"
    canvas.text(won, (left + 72, top + 52), 26, theme.GOLD, Style.BOLD)
    totals = f"{reward.purse} · {reward.streak:,}-day streak"
    canvas.text(totals, (left, top + 102), 16, theme.MUTED, fit=right - left)
    if reward.achievements:
        canvas.rule(left, right, top + _HEAD - 4)
        canvas.caption("Achievements won", (left, top + _HEAD + 20))
    for index, award in enumerate(reward.achievements):
        y = top + _HEAD + 60 + _PITCH * index
        canvas.image(medal_surface(award.tier, canvas.pixels(44)), (left + 18, y))
        canvas.text(award.name, (left + 48, y), 16, style=Style.BOLD, fit=154)
        canvas.text(f"+{award.tickets}", (right, y), 16, theme.GOLD, Style.FIGURES, "right")
