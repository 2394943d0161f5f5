"""“Try again from here”: practice that starts at a position in a finished run."""

from functools import partial

from mahjong_client.ui.scene import Scene

TRY_AGAIN = "Try again from here"


def try_again(scene: Scene, run_id: str, move: int) -> None:
    """`move` is the one to make again, numbered from 1 as in the run's log."""
    # The screens form a ring: a game leads to its result, that to here, and this to a game.
    from mahjong_client.scenes.playing import open_run

    stage = scene.stage
    retry = partial(stage.session.client.retry, run_id, move)
    scene.ask(retry, lambda run: stage.push(open_run(stage, run)))
