"""What is worth saying of a result, beyond its figures."""

from collections.abc import Mapping

from mahjong_art.challenge_words import verdict_text
from mahjong_art.record_words import ABANDONED
from mahjong_art.result_words import (
    against_par_text,
    average_text,
    new_best_text,
    short_of_best_text,
)
from mahjong_art.scorecards import SCORECARDS
from mahjong_protocol.records import TryReport
from mahjong_protocol.runs import TRY, Result
from mahjong_protocol.scorecards import Remark
from mahjong_server.play.runs.record import RunRecord
from mahjong_server.results.progress.service import BestComparison


def on_best(game: str, result: Result, compared: BestComparison | None) -> Remark | None:
    if compared is None:
        return None
    if compared.old_best is None or compared.is_new_best:
        return Remark(text=new_best_text(game, result, compared.old_best), is_good=True)
    return Remark(text=short_of_best_text(game, result, compared.old_best))


def on_ghost(
    ghost: RunRecord | None, score: int, elapsed_ms: int, player_id: int | None = None
) -> Remark | None:
    """For a retry that was played out, against the run that it was made from."""
    if ghost is None or (theirs := ghost.result) is None or theirs.ended != "played":
        return None
    has_beaten = (score, -elapsed_ms) > (theirs.score, -theirs.elapsed_ms)
    figure = SCORECARDS[ghost.game].ranking_figure(theirs.score, theirs.elapsed_ms, theirs.details)
    name = None if ghost.player_id == player_id else ghost.player_name
    return Remark(text=verdict_text(name, figure, has_beaten), is_good=has_beaten)


def on_abandoning(record: RunRecord) -> Remark | None:
    return Remark(text=ABANDONED) if record.mode == TRY and not record.has_been_played_out else None


def on_average(report: TryReport) -> Remark | None:
    if report.average_ms is None:
        return None
    by_ms = next((best.by_ms for best in report.new_bests if best.kind == "average"), None)
    return Remark(text=average_text(report.average_ms, by_ms), is_good=by_ms is not None)


def lacks_par(game: str, deal_par: int | None, details: Mapping[str, int]) -> bool:
    return SCORECARDS[game].moves_and_par(0, deal_par, details)[1] is None


def on_par(game: str, moves: int, deal_par: int | None, details: Mapping[str, int]) -> Remark:
    scorecard = SCORECARDS[game]
    made, par = scorecard.moves_and_par(moves, deal_par, details)
    over = None if par is None else made - par
    text = against_par_text(scorecard.moves_text(made), over, details["tiles_left"])
    return Remark(text=text, is_good=over is not None and over <= 0 and not details["tiles_left"])
