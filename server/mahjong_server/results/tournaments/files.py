"""A tournament's CSV and iCalendar files. `site` is the server's address, with no last slash."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from mahjong_engine.registry import RACE_GAMES
from mahjong_protocol.tournaments import Entrant, tournament_path
from mahjong_server.infra.clock import to_datetime
from mahjong_server.play.tournaments.views import TournamentView
from mahjong_server.results.leaderboards.export import csv_file

_ROUND_HEADINGS = "place", "points", "result", "replay"
_USUAL_ROUND = timedelta(minutes=5)
_YEARS_OF_CLOCK_CHANGES = timedelta(days=3_653)


def results_csv(view: TournamentView, site: str) -> str:
    numbers = range(1, view.tournament.rounds_played + 1)
    by_round = [f"Round {number} {heading}" for number in numbers for heading in _ROUND_HEADINGS]
    headings = ["Rank", "Player", "Points", "Dropped round", *by_round]
    return csv_file(headings, (_cells(entrant, site) for entrant in view.standings.values()))


def calendar_file(view: TournamentView, site: str, now: int) -> bytes:
    """A weekly one repeats at its local hour. Each week's file updates the same event."""
    from icalendar import Calendar, Event  # Slow to load, and seldom needed.

    row, tournament = view.row, view.tournament
    link, event = site + tournament_path(row.code), Event()
    start = to_datetime(row.starts_at)
    if tournament.weekly:
        start = datetime.fromisoformat(row.local_start).replace(tzinfo=ZoneInfo(row.zone))
        event.add("rrule", {"freq": "weekly"})
    if tournament.phase == "cancelled" and tournament.weekly:
        event.add("exdate", start)
    elif tournament.phase == "cancelled":
        event.add("status", "CANCELLED")
    event.add("uid", row.series)
    event.add("dtstamp", to_datetime(now))
    event.add("dtstart", start)
    event.add("duration", row.rounds * (_USUAL_ROUND + timedelta(milliseconds=row.break_ms)))
    event.add("summary", row.name)
    event.add("description", f"{RACE_GAMES[row.game].title}: {tournament.format}.\n{link}")
    event.add("url", link)
    calendar = Calendar()
    calendar.add("prodid", "-//Mahjong Race//Tournaments//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    first_day = start.date() - timedelta(days=1)
    calendar.add_missing_timezones(first_day, first_day + _YEARS_OF_CLOCK_CHANGES)
    content: bytes = calendar.to_ical()
    return content


def _cells(entrant: Entrant, site: str) -> list[object]:
    dropped = next((n for n, score in enumerate(entrant.rounds, 1) if score.dropped), None)
    cells: list[object] = [entrant.rank, entrant.name, entrant.points, dropped]
    for score in entrant.rounds:
        replay = score.run_id and f"{site}/runs/{score.run_id}"
        cells += [score.place, score.points, score.figure, replay]
    return cells
