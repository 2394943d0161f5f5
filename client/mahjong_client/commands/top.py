"""`mahjong-race top`: print a leaderboard."""

import sys
from collections.abc import Sequence
from datetime import date
from typing import Unpack

from wcwidth import wcswidth

from mahjong_art.figures import counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client, Entry, Standing
from mahjong_client.api.client import Browsing
from mahjong_client.boards import Board, Kind, figures_of, remark_on
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.dailies import TODAY

_NAME_COLUMN = 1


def print_top(client: Client, kind: Kind, day: str, **browsing: Unpack[Browsing]) -> None:
    name = SCORECARDS[MAIN_GAME].title
    if kind == "daily":
        daily = client.daily(day)
        board, name = Board(kind, daily.date), f"{name} #{daily.number}"
    else:  # A week can be named by a day on which nothing was dealt.
        board = Board(kind, client.daily().date if day == TODAY else date.fromisoformat(day))
    page = board.page(client, **browsing)
    print(f"{name}, {board.title}: {counted(page.total, 'player')}")
    if page.entries:
        _print_table([("Rank", "Name", *board.wording.headings, ""), *map(_cells, page.entries)])
    elif page.total:
        print("No name on this board holds that text.")


def print_csv(client: Client, kind: Kind, day: str) -> None:
    # As bytes, or a Windows console's encoding would spoil the names.
    sys.stdout.buffer.write(client.board_csv(kind, day))


def _cells(row: Entry | Standing) -> tuple[str, ...]:
    return str(row.rank), row.name, *figures_of(row), remark_on(row)


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    # By cells on screen, not characters: 李雷 is four wide.
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - wcswidth(text))
            cells.append(text + padding if column == _NAME_COLUMN else padding + text)
        print("  ".join(cells).rstrip())
