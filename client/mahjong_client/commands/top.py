"""`mahjong-race top`: print a leaderboard."""

from collections.abc import Sequence

from wcwidth import wcswidth

from mahjong_art.figures import counted, day_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client
from mahjong_engine.registry import MAIN_GAME

_NAME_COLUMN = 1


def print_top(client: Client, day: str, limit: int, around: str | None) -> None:
    scorecard = SCORECARDS[MAIN_GAME]
    daily = client.daily(day)
    board = client.leaderboard(daily.date, limit=limit, around=around)
    players = counted(board.total, "player")
    print(f"{scorecard.title} #{daily.number}, {day_text(daily.date)}: {players}")
    rows = [
        (
            str(entry.rank),
            entry.name,
            *scorecard.columns(entry.elapsed_ms, entry.details),
            f"{entry.score:,}",
            "" if entry.ended == "played" else entry.ended,
        )
        for entry in board.entries
    ]
    if rows:
        _print_table([("Rank", "Name", *scorecard.headings, "Score", ""), *rows])


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    # By cells on screen, not characters: 李雷 is four wide.
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - wcswidth(text))
            cells.append(text + padding if column == _NAME_COLUMN else padding + text)
        print("  ".join(cells).rstrip())
