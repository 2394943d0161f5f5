"""What is said of any game's result, in the window and in the browser."""

from typing import Any, Protocol

from mahjong_art.formatting import clock_text, counted
from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.game import SoloGame

HEADINGS = {"played": "Finished", "resigned": "Resigned", "expired": "Run expired"}
WON = "You won"
TRY_INVITATION = "A fresh deck each time, as often as you like."
NOT_KEPT = "Practice with no name is not kept."


class Ending(Protocol):
    """A run's result, or its row on a board."""

    @property
    def ended(self) -> str: ...
    @property
    def score(self) -> int: ...


class Outcome(Ending, Protocol):
    """A run's result."""

    @property
    def status(self) -> str: ...
    @property
    def elapsed_ms(self) -> int: ...
    @property
    def rank(self) -> int | None: ...
    @property
    def details(self) -> dict[str, int]: ...


def saved_note(result: Outcome) -> str:
    if result.status == "held":
        return (
            "Saved, but held off the board for review: "
            "these moves came faster than this server expects of a person."
        )
    if result.status == "ranked" and result.ended != "played":
        return "Saved. It ranks below every finished run."
    return "Saved"


def score_text(result: Ending) -> str:
    """A run that was not played out earns nothing, whatever its position was worth."""
    return f"{result.score:,}" if result.ended == "played" else "–"


def standing_text(result: Outcome, players: int) -> str:
    return f"Rank {result.rank:,} of {players:,}" if result.rank else result.status.capitalize()


def try_place_text(rank: int, players: int, is_best_today: bool) -> str:
    place = f"{rank:,} of {players:,}"
    return f"Rank {place} today" if is_best_today else f"Your best today is rank {place}"


def race_place_text(place: int, racers: int) -> str:
    """
    >>> [race_place_text(place, 24) for place in (1, 2, 3, 4, 11, 22)]
    ['1st of 24', '2nd of 24', '3rd of 24', '4th of 24', '11th of 24', '22nd of 24']
    """
    suffix = "th" if 11 <= place % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{suffix} of {racers}"


def best_figure(game: str, result: Outcome) -> str:
    """What ranks a result: its time, or its points and then its time."""
    time = clock_text(SCORECARDS[game].time_ms(result.elapsed_ms, result.details))
    return f"{counted(result.score, 'point')} in {time}" if _goes_by_points(game) else time


def new_best_text(game: str, result: Outcome, old_best: Outcome | None) -> str:
    if old_best is None:
        return "Your first finish, and a best to beat"
    return f"New best, by {_gap_text(game, result, old_best)}"


def short_of_best_text(game: str, result: Outcome, best: Outcome) -> str:
    gap = _gap_text(game, result, best)
    return f"{gap} off your best" if gap else "Level with your best"


def average_text(average_ms: int, beat_best_by_ms: int | None) -> str:
    average = f"Average of five {clock_text(average_ms)}"
    if beat_best_by_ms is None:
        return average
    return f"{average}, a new best by {_seconds_text(beat_best_by_ms)}"


def against_par_text(made: str, over_par: int | None, tiles_left: int = 0) -> str:
    """
    >>> [against_par_text("58 swaps", over) for over in (-4, 0, 3, None)]
    ['58 swaps, 4 under par', '58 swaps, level with par', '58 swaps, 3 over par', '58 swaps']
    >>> against_par_text("58 swaps", -4, tiles_left=9)
    '58 swaps, 4 under par, but 9 tiles left'
    """
    if over_par is None:
        return made
    if over_par > 0:
        return f"{made}, {over_par:,} over par"
    against = f"{-over_par:,} under par" if over_par else "level with par"
    # Par leaves no tile, so this run had less to do.
    return f"{made}, {against}" + (
        f", but {counted(tiles_left, 'tile')} left" if tiles_left else ""
    )


def streak_text(days: int) -> str:
    return f"{days:,}-day streak" if days else "No streak yet"


def today_text(game: str, result: Outcome | None, players: int) -> str:
    """Where a player stands who has begun today's ranked run."""
    if result is None:
        return "Your ranked run is still open."
    if result.rank is None:
        is_held = result.status == "held"
        return "Your run is held for review." if is_held else "Your run does not count today."
    place = f"#{result.rank:,} of {players:,}"
    if result.ended != "played":
        return f"Not played out. You are {place}."
    figure = SCORECARDS[game].ranking_figure(result.score, result.elapsed_ms, result.details)
    return f"You are {place}, with {figure}."


def purse_text(game: str, tickets: int) -> str:
    """Each game has a purse of its own.

    >>> purse_text("solitaire", 1_025)
    '1,025 in Solitaire'
    """
    return f"{tickets:,} in {SCORECARDS[game].title.removeprefix('Mahjong ')}"


def resigning_cost(game: SoloGame[Any], is_ranked: bool) -> str:
    if is_ranked:
        fate = "rank below every finished run" if game.ranks_unfinished else "not be ranked"
        return f"It will {fate}, and it was your one ranked try today."
    if game.can_pause:
        return "It will score nothing. To finish it later, choose Leave instead."
    return "Every tile still out is counted, and the clock runs on while you decide."


def clock_rule(can_pause: bool, looking_ms: int | None) -> str:
    """When the clock starts. Only a ranked run has a limit on looking."""
    if can_pause:
        return "The clock starts with the deal, and stops whenever you pause or leave."
    if looking_ms is None:
        return "The clock starts at your first move."
    return f"The clock starts at your first move, or after {looking_ms // 1000} seconds of looking."


def stakes_text(is_ranked: bool) -> str:
    return "This is your one ranked try today." if is_ranked else "This run is not ranked."


def _goes_by_points(game: str) -> bool:
    return SCORECARDS[game].ranked_by == "Score"


def _gap_text(game: str, one: Outcome, other: Outcome) -> str:
    """Empty if they are level."""
    if _goes_by_points(game) and one.score != other.score:
        return counted(abs(one.score - other.score), "point")
    ours, theirs = (SCORECARDS[game].time_ms(r.elapsed_ms, r.details) for r in (one, other))
    return _seconds_text(abs(ours - theirs)) if ours != theirs else ""


def _seconds_text(ms: int) -> str:
    """Cut as a clock is, but never to nothing.

    >>> [_seconds_text(ms) for ms in (4, 47, 4_290, 83_459)]
    ['0.004 s', '0.047 s', '4.2 s', '1:23.4']
    """
    if ms >= 60_000:
        return clock_text(ms, decimals=1)
    return f"{ms // 100 / 10} s" if ms >= 100 else f"{ms / 1000} s"
