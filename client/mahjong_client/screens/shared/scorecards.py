"""Fetches a result's words at once, and again with the solver's par if they lack one."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import Scorecard
from mahjong_client.ui.context import AppContext


def fetch_scorecard(
    context: AppContext,
    run_id: str,
    show: Callable[[Scorecard], None],
    on_failure: Callable[[Exception], None],
) -> None:
    fetch = partial(context.session.client.scorecard, run_id)

    def show_first(scorecard: Scorecard) -> None:
        show(scorecard)
        if scorecard.can_solve_par:  # The words are whole without it, so a failure is silent.
            context.tasks.start(partial(fetch, solve_par=True), show, lambda _: None)

    context.tasks.start(fetch, show_first, on_failure)
