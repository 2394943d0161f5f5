"""A result in words, for any format of Match."""

from collections.abc import Mapping
from datetime import date

from mahjong_art.formatting import clock_text, counted
from mahjong_engine.game import Setup
from mahjong_engine.match.game import Match
from mahjong_engine.match.scoring import TILE_PENALTY_MS


class MatchScorecard:
    remaining_heading = "Tiles left"
    headings: tuple[str, ...] = ("Time", "Tiles left", "Final time")
    ranked_by = "Final time"

    def __init__(self, game: Match) -> None:
        goal = game.format.goal
        aim = f"Claim {goal} tiles as fast as you can." if goal else "Finish fast, and leave few."
        self.title = game.title
        self.pitch = f"Swap neighbouring tiles to line up melds. {aim}"
        self.reckoning = (
            f"The lowest final time wins: the clock, plus {TILE_PENALTY_MS // 1000} seconds for "
            f"each tile {f'short of {goal}' if goal else 'left'}."
        )

    def columns(self, elapsed_ms: int, details: Mapping[str, int]) -> tuple[str, ...]:
        return clock_text(elapsed_ms), str(details["tiles_left"]), clock_text(details["final_ms"])

    def ranking_figure(self, score: int, elapsed_ms: int, details: Mapping[str, int]) -> str:
        return clock_text(details["final_ms"])

    def itemised(self, elapsed_ms: int, details: Mapping[str, int]) -> list[tuple[str, str]]:
        tiles, final_ms = counted(details["tiles_left"], "tile"), details["final_ms"]
        return [
            ("Time", clock_text(elapsed_ms)),
            (
                f"{tiles} left × {TILE_PENALTY_MS // 1000} s",
                f"+{clock_text(final_ms - elapsed_ms)}",
            ),
            ("Final time", clock_text(final_ms)),
        ]

    def time_ms(self, elapsed_ms: int, details: Mapping[str, int]) -> int:
        return details["final_ms"]

    def moves_and_par(
        self, moves: int, deal_par: int | None, details: Mapping[str, int]
    ) -> tuple[int, int | None]:
        return moves, deal_par

    def moves_text(self, moves: int) -> str:
        return counted(moves, "swap")

    def par_text(self, day: date, par: int) -> str:
        return f"Par {self.moves_text(par)}"

    def shared_lines(
        self, day: date | None, deal: Setup, score: int, elapsed_ms: int, details: Mapping[str, int]
    ) -> list[str]:
        if not details["tiles_left"]:
            return [f"Time {clock_text(elapsed_ms)}"]
        figures = zip(self.headings, self.columns(elapsed_ms, details), strict=True)
        return [" · ".join(map(" ".join, figures))]
