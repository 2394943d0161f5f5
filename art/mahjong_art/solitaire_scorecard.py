"""A Mahjong Solitaire result in words."""

from collections.abc import Mapping
from datetime import date

from mahjong_art.formatting import clock_text, counted, signed
from mahjong_engine.game import Setup
from mahjong_engine.solitaire.scoring import score_parts
from mahjong_engine.solitaire.weekdays import WEEKDAYS

_COUNTS = ("matches", "hints", "shuffles")


class SolitaireScorecard:
    title = "Mahjong Solitaire"
    pitch = "Take matching pairs of free tiles until the table is clear."
    reckoning = (
        "The highest score wins, and then the quickest time. "
        "Hints, shuffles and undone matches cost points."
    )
    remaining_heading = "Tiles left"
    headings: tuple[str, ...] = ("Hints", "Shuffles", "Time")
    ranked_by = "Score"

    def columns(self, elapsed_ms: int, details: Mapping[str, int]) -> tuple[str, ...]:
        return str(details["hints"]), str(details["shuffles"]), clock_text(elapsed_ms)

    def ranking_figure(self, score: int, elapsed_ms: int, details: Mapping[str, int]) -> str:
        return f"{score:,}"

    def itemised(self, elapsed_ms: int, details: Mapping[str, int]) -> list[tuple[str, str]]:
        if details["tiles_left"]:
            return [
                ("Time", clock_text(elapsed_ms)),
                *((name.capitalize(), str(details[name])) for name in _COUNTS),
                ("Tiles left", str(details["tiles_left"])),
            ]
        points = dict(score_parts(elapsed_ms, details))
        total = sum(points.values())
        labels = {
            "Base": "Table cleared",
            "Time": f"Time {clock_text(elapsed_ms)} · par {clock_text(details['par_ms'], 0)}",
            "Efficiency": f"Matches {details['matches']} · par {details['par_matches']}",
            "Hints": counted(details["hints"], "hint"),
            "Shuffles": counted(details["shuffles"], "shuffle"),
        }
        lines = [(label, points.pop(part, 0)) for part, label in labels.items()]
        return [
            *((label, signed(worth)) for label, worth in [*lines, *points.items()]),
            ("Points", f"{total:,}"),
        ]

    def time_ms(self, elapsed_ms: int, details: Mapping[str, int]) -> int:
        return elapsed_ms

    def moves_and_par(
        self, moves: int, deal_par: int | None, details: Mapping[str, int]
    ) -> tuple[int, int | None]:
        return details["matches"], details["par_matches"]

    def moves_text(self, moves: int) -> str:
        return "1 match" if moves == 1 else f"{moves:,} matches"

    def par_text(self, day: date, par: int) -> str:
        weekday = WEEKDAYS[day.weekday()]
        time = clock_text(2 * par * weekday.par_ms_per_tile, 0)
        return f"{weekday.difficulty} · Par {par} matches in {time}"

    def shared_lines(
        self, day: date | None, deal: Setup, score: int, elapsed_ms: int, details: Mapping[str, int]
    ) -> list[str]:
        table = f"{deal['layout']}, {counted(len(deal['places']), 'tile')}"
        feats = [f"{clock_text(elapsed_ms, 0)} against par {clock_text(details['par_ms'], 0)}"]
        if details["clean"]:
            feats.append("Clean hand")
        return [
            f"{day:%A} · {deal['difficulty']} · {table}" if day else table,
            " · ".join([*feats, counted(score, "point")]),
        ]
