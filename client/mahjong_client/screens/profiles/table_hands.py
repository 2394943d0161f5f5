"""Drawing a player's standing and hands under one four-player rule set."""

from collections.abc import Sequence

from pygame import FRect

from mahjong_art.formatting import signed
from mahjong_client.render import theme
from mahjong_client.render.canvas import Canvas
from mahjong_client.render.text import Style
from mahjong_client.screens.profiles import cards
from mahjong_client.ui.player_rows import draw_name
from mahjong_client.ui.rows import draw_nothing_here, draw_stripe
from mahjong_protocol.tables import HandPlayed, TableProfile

_HAND, _OUTCOME, _OTHERS = 130, 206, 450
_NAME_WIDTH = 176


def hand_area(index: int) -> FRect:
    return cards.history_area(index, cards.BODY)


def draw_standing(canvas: Canvas, profile: TableProfile) -> None:
    rank = "–" if profile.rank is None else f"#{profile.rank:,}"
    share = f"{profile.wins / profile.played:.0%} of hands" if profile.played else "None yet"
    totals = [
        ("Rank", rank, "In this server’s standings"),
        ("Points", signed(profile.points), "All payments, added up"),
        ("Hands", f"{profile.played:,}", "That count for the standings"),
        ("Wins", f"{profile.wins:,}", share),
    ]
    cards.draw_figure_cards(canvas, totals)


def draw_hands(canvas: Canvas, hands: Sequence[HandPlayed]) -> None:
    canvas.card(cards.BODY)
    headings = hand_area(0).move(0, -48)
    canvas.caption("Hands", (headings.left + 12, headings.centery))
    if not hands:
        draw_nothing_here(canvas, cards.BODY, "No hand played under these rules yet.")
        return
    canvas.caption("Outcome", (headings.left + _OUTCOME, headings.centery))
    canvas.caption("Played with", (headings.left + _OTHERS, headings.centery))
    canvas.caption("Payment", (headings.right - 16, headings.centery), "right")
    canvas.rule(headings.left, headings.right, headings.bottom + 2)
    for index, hand in enumerate(hands):
        draw_stripe(canvas, hand_area(index), index)
        _draw_hand(canvas, hand, hand_area(index))
    advice = "Choose a hand to watch its replay."
    if not all(hand.counted for hand in hands):
        advice += " A payment in brackets does not count for the standings."
    canvas.text(advice, (headings.left + 12, cards.PAGING.centery), 15, theme.MUTED)


def _draw_hand(canvas: Canvas, hand: HandPlayed, row: FRect) -> None:
    left, y = row.left, row.centery
    canvas.text(cards.short_day(hand.ended_at.astimezone()), (left + 12, y), 16, theme.MUTED)
    canvas.text(f"#{hand.number}", (left + _HAND, y), 17, style=Style.FIGURES)
    if hand.winner == hand.seat:
        canvas.text("Won", (left + _OUTCOME, y), 16, theme.GOLD, Style.BOLD)
    else:
        outcome = "Drawn" if hand.winner is None else f"{hand.players[hand.winner].name} won"
        canvas.text(outcome, (left + _OUTCOME, y), 16, fit=_OTHERS - _OUTCOME - 16)
    others = [player for seat, player in enumerate(hand.players) if seat != hand.seat]
    for place, player in enumerate(others):
        at = left + _OTHERS + place * (_NAME_WIDTH + 12), y
        draw_name(canvas, player.name, player.bot, at, _NAME_WIDTH, 16, theme.MUTED)
    colour = theme.JADE if hand.payment > 0 else theme.CORAL if hand.payment else theme.MUTED
    payment = signed(hand.payment) if hand.counted else f"({signed(hand.payment)})"
    canvas.text(payment, (row.right - 16, y), 17, colour, Style.FIGURES, "right")
