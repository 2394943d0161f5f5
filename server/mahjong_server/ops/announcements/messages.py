"""What each announcement says, in no service's markup."""

import unicodedata
from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple, TypeAlias

from mahjong_art.formatting import counted, day_text
from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol.leaderboards import Entry
from mahjong_protocol.tournaments import Entrant, Tournament, tournament_path

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_NAMED = 6  # A whole field can share a tournament's places, and messages have a limit.


class Name(str):
    """Text that somebody typed, which must never be read as markup."""


Line: TypeAlias = Sequence[str]


class Message(NamedTuple):
    title: str
    lines: Sequence[Line]
    link_label: str
    path: str

    def on_server(self, name: str | None) -> "Message":
        return self._replace(lines=[[Name(name)], *self.lines]) if name else self

    def body(self, escape_name: Callable[[str], str]) -> str:
        def shown(part: str) -> str:
            return _isolated(escape_name(part)) if isinstance(part, Name) else part

        return "\n".join(" · ".join(map(shown, line)) for line in self.lines)


class Place(NamedTuple):
    rank: int
    name: str
    figure: str


class Podium(NamedTuple):
    game: str
    players: int
    places: Sequence[Place]


def place_on_board(game: str, entry: Entry) -> Place:
    scorecard = SCORECARDS[game]
    figure = scorecard.ranking_figure(entry.score, entry.elapsed_ms, entry.details)
    is_time = scorecard.ranked_by in scorecard.headings
    return Place(entry.rank, entry.name, figure if is_time else counted(entry.score, "point"))


def day_message(day: date, podiums: Sequence[Podium]) -> Message:
    lines: list[Line] = [[day_text(day)]]
    for game, players, places in podiums:
        lines += [[], [SCORECARDS[game].title, counted(players, "player")], *map(_line, places)]
    return Message("Yesterday’s podium", lines, "Race today’s deck", f"/play/{MAIN_GAME}/daily")


def start_message(tournament: Tournament) -> Message:
    label = "Join in, or watch" if tournament.rounds > 1 else "Watch"
    lines = _heading(tournament, tournament.format)
    return Message("A tournament has begun", lines, label, tournament_path(tournament.code))


def result_message(tournament: Tournament, standings: Sequence[Entrant]) -> Message:
    places = [
        Place(each.rank, each.name, counted(each.points, "point"))
        for each in standings
        if each.rank in MEDALS and each.points
    ]
    lines = [*_heading(tournament, counted(tournament.rounds_played, "round")), []]
    lines += [_line(place) for place in places[:_MOST_NAMED]] or [["Nobody scored."]]
    if unnamed := places[_MOST_NAMED:]:
        lines.append([f"And {len(unnamed)} more, tied."])
    path = tournament_path(tournament.code)
    return Message("A tournament is over", lines, "Standings and replays", path)


def trial_message() -> Message:
    lines = [["Each day’s podium, and each public tournament, will be posted here."]]
    return Message("A test from Mahjong Race", lines, "Visit the server", "/")


def _heading(tournament: Tournament, rounds: str) -> list[Line]:
    game, players = SCORECARDS[tournament.game].title, counted(tournament.entrants, "player")
    return [[Name(tournament.name)], [game, rounds, players]]


def _line(place: Place) -> Line:
    return [Name(f"{MEDALS[place.rank]} {place.name}"), place.figure]


def _isolated(name: str) -> str:
    """Or a name written from right to left would pull the figure after it to its other side."""
    is_right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return f"\u2066{name}\u2069" if is_right_to_left else name
