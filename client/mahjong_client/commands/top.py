"""`mahjong-race top`: print a leaderboard."""

import sys
from collections.abc import Sequence
from datetime import date
from typing import Unpack

from wcwidth import wcswidth

from mahjong_art.formatting import counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client
from mahjong_client.api.client import PageOptions
from mahjong_client.errors import LocalError
from mahjong_client.leaderboards import (
    LeaderboardChoice,
    LeaderboardKind,
    LeaderboardRow,
    csv_of,
    figures_of,
    leaderboards_of,
    remark_on,
)
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.dailies import TODAY

_NAME_COLUMN = 1


def print_top(
    client: Client,
    kind: LeaderboardKind,
    day: str,
    game: str = MAIN_GAME,
    **browsing: Unpack[PageOptions],
) -> None:
    _require_board(game, kind)
    name, par = SCORECARDS[game].title, ""
    if kind == "daily":
        daily = client.daily(day, game=game)
        board, name = LeaderboardChoice(kind, daily.date, game), f"{name} #{daily.number}"
        par = f" ({SCORECARDS[game].par_text(daily.date, daily.par)})" if daily.par else ""
    else:  # A week can be named by a day on which nothing was dealt.
        within = client.daily(game=game).date if day == TODAY else date.fromisoformat(day)
        board = LeaderboardChoice(kind, within, game)
    page = board.page(client, **browsing)
    print(f"{name}, {board.title}{par}: {counted(page.total, 'player')}")
    if page.entries:
        rows = [_cells(game, row) for row in page.entries]
        _print_table([("Rank", "Name", *board.wording.headings, ""), *rows])
    elif page.total:
        print("No name on this board holds that text.")


def print_csv(client: Client, kind: LeaderboardKind, day: str, game: str = MAIN_GAME) -> None:
    _require_board(game, kind)
    # As bytes, or a Windows console's encoding would spoil the names.
    sys.stdout.buffer.write(csv_of(client, kind, day, game))


def _require_board(game: str, kind: LeaderboardKind) -> None:
    if kind not in leaderboards_of(game):
        others = ", ".join(leaderboards_of(game))
        raise LocalError(f"{SCORECARDS[game].title} has no {kind} board. Its boards are {others}.")


def _cells(game: str, row: LeaderboardRow) -> tuple[str, ...]:
    return str(row.rank), row.name, *figures_of(game, row), remark_on(row)


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    # By cells on screen, not characters: 李雷 is four wide.
    widths = [max(map(wcswidth, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = []
        for column, (text, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - wcswidth(text))
            cells.append(text + padding if column == _NAME_COLUMN else padding + text)
        print("  ".join(cells).rstrip())
