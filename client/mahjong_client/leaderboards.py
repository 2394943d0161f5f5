"""Each game's leaderboards, in words that the window and the terminal share."""

from datetime import date, timedelta
from functools import cache
from typing import Literal, NamedTuple, TypeAlias, Unpack

from mahjong_art import record_words
from mahjong_art.formatting import clock_text, day_text
from mahjong_art.result_words import score_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client, Entry, Leaderboard, RecordBoard, Result, Standing, Standings
from mahjong_client.api.client import PageOptions
from mahjong_engine.registry import RACE_GAMES, RECORD_GAMES, SOLO_GAMES
from mahjong_protocol.profiles import DayPlayed
from mahjong_protocol.records import ALL_TIME, Record, RecordKind

LeaderboardKind: TypeAlias = Literal[
    "daily", "weekly", "all-time", "ratings", "single", "average", "best-single", "best-average"
]
LeaderboardPage: TypeAlias = Leaderboard | Standings | RecordBoard
LeaderboardRow: TypeAlias = Entry | Standing | Record

RECORD_BOARDS: dict[LeaderboardKind, tuple[RecordKind, LeaderboardKind]] = {
    "single": ("single", "best-single"),
    "average": ("average", "best-average"),
    "best-single": ("single", "single"),
    "best-average": ("average", "average"),
}
"""What each ranks, and its twin. The first two are of a day, and the others of all time."""

_SUM = "The sum of a player’s scores in ranked dailies played to the end"
_TIES = "A tie goes to whoever got there first."


class LeaderboardLabels(NamedTuple):
    """The tab, headings and explanations of one kind of leaderboard."""

    tab: str
    headings: tuple[str, ...]
    """The columns after the name."""
    ranked_by: str
    reckoning: str
    when_empty: str
    is_dated: bool = False


def result_headings(game: str) -> tuple[str, ...]:
    return (*SCORECARDS[game].headings, "Score")


def result_figures(game: str, result: Entry | DayPlayed | Result) -> tuple[str, ...]:
    return (*SCORECARDS[game].columns(result.elapsed_ms, result.details), score_text(result))


@cache
def leaderboards_of(game: str) -> dict[LeaderboardKind, LeaderboardLabels]:
    scorecard = SCORECARDS[game]
    unfinished = " Unfinished runs come last." if SOLO_GAMES[game].ranks_unfinished else ""
    boards: dict[LeaderboardKind, LeaderboardLabels] = {
        "daily": LeaderboardLabels(
            "Day",
            (*result_headings(game), "Ahead of"),
            scorecard.ranked_by,
            scorecard.reckoning + unfinished,
            "No one has finished this daily.",
            is_dated=True,
        ),
        "weekly": LeaderboardLabels(
            "Week",
            ("Days", "Points", "Ahead of"),
            "Points",
            f"{_SUM}, Monday to Sunday. {_TIES}",
            "No one has finished a daily in this week.",
            is_dated=True,
        ),
        "all-time": LeaderboardLabels(
            "All-time",
            ("Days", "Points", "Ahead of"),
            "Points",
            f"{_SUM}. {_TIES}",
            "No one has finished a daily yet.",
        ),
    }
    if game in RACE_GAMES:
        boards["ratings"] = LeaderboardLabels(
            "Ratings",
            ("Races", "Rating", "Ahead of"),
            "Rating",
            "From finishing places in live races, by openskill. "
            "A rating starts at 1,000, and is cautious until its player has raced often.",
            "No one has finished a live race yet.",
        )
    for kind, (record, _) in RECORD_BOARDS.items() if game in RECORD_GAMES else ():
        figure = record_words.FIGURE_HEADINGS[record]
        boards[kind] = LeaderboardLabels(
            record.capitalize(),
            (figure, "Ahead of"),
            figure,
            record_words.RECKONINGS[record],
            record_words.WHEN_EMPTY[record],
            is_dated=kind == record,
        )
    return boards


LEADERBOARD_TEXTS = leaderboards_of(RECORD_GAMES[0])
"""A game that keeps records has every kind of board."""


def csv_of(client: Client, kind: LeaderboardKind, day: date | str, game: str) -> bytes:
    if kind not in RECORD_BOARDS:
        return client.board_csv(kind, day, game=game)
    period = day if LEADERBOARD_TEXTS[kind].is_dated else ALL_TIME
    return client.board_csv(RECORD_BOARDS[kind][0], period, game=game)


class LeaderboardChoice(NamedTuple):
    """Names one leaderboard: its game, its kind and its day."""

    kind: LeaderboardKind
    day: date
    """Picks the day or the week. The other boards ignore it."""
    game: str

    @property
    def wording(self) -> LeaderboardLabels:
        return leaderboards_of(self.game)[self.kind]

    @property
    def first_day(self) -> date:
        return self.day - timedelta(self.day.weekday()) if self.kind == "weekly" else self.day

    @property
    def title(self) -> str:
        if self.kind in RECORD_BOARDS:
            period = day_text(self.day) if self.wording.is_dated else "All time"
            return f"{record_words.BOARD_NAMES[RECORD_BOARDS[self.kind][0]]} · {period}"
        return {
            "daily": day_text(self.day),
            "weekly": f"Week of {day_text(self.first_day)}",
            "all-time": "All-time standings",
            "ratings": "Race ratings",
        }[self.kind]

    @property
    def csv_name(self) -> str:
        period = f"-{self.first_day}" if self.wording.is_dated else ""
        return f"{self.game}-{self.kind}{period}.csv"

    def page(self, client: Client, **browsing: Unpack[PageOptions]) -> LeaderboardPage:
        if self.kind == "daily":
            return client.leaderboard(self.day, game=self.game, **browsing)
        if self.kind in ("weekly", "all-time", "ratings"):
            return client.standings(self.kind, self.day, game=self.game, **browsing)
        period = self.day if self.wording.is_dated else ALL_TIME
        return client.record_board(RECORD_BOARDS[self.kind][0], period, game=self.game, **browsing)


def figures_of(game: str, row: LeaderboardRow) -> tuple[str, ...]:
    """A value for each of its board's headings."""
    if isinstance(row, Entry):
        return (*result_figures(game, row), f"{row.percentile}%")
    if isinstance(row, Record):
        return clock_text(row.score), f"{row.percentile}%"
    return f"{row.played:,}", f"{row.score:,}", f"{row.percentile}%"


def remark_on(row: LeaderboardRow) -> str:
    return row.ended if isinstance(row, Entry) and row.ended != "played" else ""
