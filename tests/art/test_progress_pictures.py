from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from mahjong_art.progress_charts import charts_of
from mahjong_art.share_text import pace_picture
from mahjong_protocol.progress import Progress, ProgressRun


def test_an_even_pace_is_all_green_and_an_untouched_board_all_white():
    assert pace_picture([(1_000 * n, 36 - 3 * n) for n in range(13)]) == "🟩" * 10
    assert pace_picture([(0, 36)]) == "⬜" * 10
    assert pace_picture([(0, 36), (0, 0)]) == "🟩" * 10


def test_time_lost_to_an_undo_falls_where_the_run_was_held_up():
    steady = [(1_000 * n, 20 - 2 * n) for n in range(5)]
    onwards = [(9_000 + 1_000 * n, 10 - 2 * n) for n in range(6)]
    assert pace_picture([*steady, (5_000, 14), (8_000, 12), *onwards]) == "🟩🟩🟩🟩🟥🟩🟩🟩🟩🟩"


RUNS = st.builds(
    ProgressRun,
    finished_at=st.just(datetime(2026, 3, 2, tzinfo=UTC)),
    time_ms=st.none() | st.integers(0, 10**10),
    average_ms=st.none() | st.integers(0, 10**6),
    moves_per_second=st.none() | st.floats(0, 5_000),
    tiles_left=st.integers(0, 600),
)


@given(st.lists(RUNS, min_size=1, max_size=8))
def test_every_mark_lies_within_a_few_grid_lines_and_higher_means_more(runs):
    progress = Progress(game="match", runs=runs, best=None, best_run_id=None, older=None)
    fields = "time_ms", "average_ms", "moves_per_second", "tiles_left"
    for chart, field in zip(charts_of(progress), fields, strict=True):
        values = [getattr(run, field) for run in runs]
        assert [m.run for m in chart.marks] == [i for i, v in enumerate(values) if v is not None]
        assert all(0 <= mark.x <= 100 and 0 <= mark.y <= 100 for mark in chart.marks)
        heights = [mark.y for mark in sorted(chart.marks, key=lambda mark: -values[mark.run])]
        assert heights == sorted(heights)
        assert len(chart.levels) <= 6
