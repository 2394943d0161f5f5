"""The four leaderboards, in words that the window and the terminal share."""

from datetime import date, timedelta
from typing import Literal, NamedTuple, TypeAlias, Unpack

from mahjong_art.figures import day_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_client.api import Client, Entry, Leaderboard, Standing, Standings
from mahjong_client.api.client import Browsing
from mahjong_engine.registry import MAIN_GAME

Kind: TypeAlias = Literal["daily", "weekly", "all-time", "ratings"]
BoardPage: TypeAlias = Leaderboard | Standings

_SCORECARD = SCORECARDS[MAIN_GAME]
_SUM = "The sum of a player’s scores in ranked dailies played to the end"
_TIES = "A tie goes to whoever got there first."


class Wording(NamedTuple):
    tab: str
    headings: tuple[str, ...]
    """The columns after the name."""
    ranked_by: str
    reckoning: str
    when_empty: str
    is_dated: bool = False


WORDING: dict[Kind, Wording] = {
    "daily": Wording(
        "Day",
        (*_SCORECARD.headings, "Score", "Ahead of"),
        _SCORECARD.headings[-1],
        f"One ranked try each, by {_SCORECARD.headings[-1].lower()} and then by who finished "
        "first. Resigned and expired runs come last.",
        "No one has finished this daily.",
        is_dated=True,
    ),
    "weekly": Wording(
        "Week",
        ("Days", "Points", "Ahead of"),
        "Points",
        f"{_SUM}, Monday to Sunday. {_TIES}",
        "No one has finished a daily in this week.",
        is_dated=True,
    ),
    "all-time": Wording(
        "All-time",
        ("Days", "Points", "Ahead of"),
        "Points",
        f"{_SUM}. {_TIES}",
        "No one has finished a daily yet.",
    ),
    "ratings": Wording(
        "Ratings",
        ("Races", "Rating", "Ahead of"),
        "Rating",
        "From finishing places in live races, by openskill. "
        "A rating starts at 1,000, and is cautious until its player has raced often.",
        "No one has finished a live race yet.",
    ),
}


class Board(NamedTuple):
    kind: Kind
    day: date
    """Picks the day or the week. The other boards ignore it."""

    @property
    def wording(self) -> Wording:
        return WORDING[self.kind]

    @property
    def first_day(self) -> date:
        return self.day - timedelta(self.day.weekday()) if self.kind == "weekly" else self.day

    @property
    def title(self) -> str:
        return {
            "daily": day_text(self.day),
            "weekly": f"Week of {day_text(self.first_day)}",
            "all-time": "All-time standings",
            "ratings": "Race ratings",
        }[self.kind]

    @property
    def csv_name(self) -> str:
        period = f"-{self.first_day}" if self.wording.is_dated else ""
        return f"{MAIN_GAME}-{self.kind}{period}.csv"

    def page(self, client: Client, **browsing: Unpack[Browsing]) -> BoardPage:
        if self.kind == "daily":
            return client.leaderboard(self.day, **browsing)
        return client.standings(self.kind, self.day, **browsing)


def figures_of(row: Entry | Standing) -> tuple[str, ...]:
    """A value for each of its board's headings."""
    if isinstance(row, Entry):
        own = _SCORECARD.columns(row.elapsed_ms, row.details)
    else:
        own = (f"{row.played:,}",)
    return (*own, f"{row.score:,}", f"{row.percentile}%")


def remark_on(row: Entry | Standing) -> str:
    return row.ended if isinstance(row, Entry) and row.ended != "played" else ""
