"""What is said of any game's result, in the window and in the browser."""

from datetime import date
from typing import Any, NamedTuple, Protocol

from mahjong_art.scorecards import SCORECARDS
from mahjong_engine.game import Setup, SoloGame
from mahjong_engine.registry import MAIN_GAME

HEADINGS = {"played": "Finished", "resigned": "Resigned", "expired": "Run expired"}
NOT_KEPT = "Practice with no name is not kept."


class Outcome(Protocol):
    """A run's result."""

    @property
    def status(self) -> str: ...
    @property
    def ended(self) -> str: ...
    @property
    def score(self) -> int: ...
    @property
    def elapsed_ms(self) -> int: ...
    @property
    def rank(self) -> int | None: ...
    @property
    def details(self) -> dict[str, int]: ...


class SharedDaily(NamedTuple):
    game: str
    day: date
    number: int
    deal: Setup


def saved_note(result: Outcome) -> str:
    if result.status == "held":
        return (
            "Saved, but held off the board for review: "
            "these moves came faster than this server expects of a person."
        )
    if result.status == "ranked" and result.ended != "played":
        return "Saved. It ranks below every finished run."
    return "Saved"


def standing_text(result: Outcome, players: int) -> str:
    return f"Rank {result.rank:,} of {players:,}" if result.rank else result.status.capitalize()


def shared_text(
    daily: SharedDaily, result: Outcome, players: int, streak: int, site: str | None
) -> str:
    """A few lines to paste anywhere. They give no tile, move or seed away."""
    scorecard, standing = SCORECARDS[daily.game], [standing_text(result, players)]
    if result.ended != "played":
        standing.append(result.ended)
    if streak:
        standing.append(f"{streak:,}-day streak")
    figures = result.score, result.elapsed_ms, result.details
    lines = [
        f"{scorecard.title} #{daily.number}",
        *scorecard.shared_lines(daily.day, daily.deal, *figures),
        " · ".join(standing),
    ]
    if site:
        query = "" if daily.game == MAIN_GAME else f"?game={daily.game}"
        lines.append(f"{site}/days/{daily.day}{query}")
    return "\n".join(lines)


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
