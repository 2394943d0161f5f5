"""“Try again from here”: practice that starts at a position in a finished run."""

from functools import partial

from mahjong_client.ui.screen import Screen

TRY_AGAIN = "Try again from here"


def try_again(screen: Screen, run_id: str, move: int) -> None:
    """`move` is the one to make again, numbered from 1 as in the run's log."""
    retry = partial(screen.context.session.client.retry, run_id, move)
    screen.run_task(retry, screen.navigator.open_run)
