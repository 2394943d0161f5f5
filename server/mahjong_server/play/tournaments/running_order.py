"""Who is where in a round that is still being raced."""

from collections.abc import Mapping, Sequence
from typing import Literal

from mahjong_protocol.room_stream import RacerView
from mahjong_protocol.tournament_stream import Racer
from mahjong_server.play.races import places
from mahjong_server.play.tournaments.standings import earns_a_place, figure_of

_STATES: Sequence[Literal["finished", "racing", "out"]] = "finished", "racing", "out"


def running_order(
    game: str, racers: Sequence[places.Racer], boards: Mapping[str, RacerView]
) -> dict[int, Racer]:
    """By player: the finishers, then the rest by what they have left, then those who gave up."""

    def progress(racer: places.Racer) -> tuple[int, int]:
        if racer.ended is None:
            return 1, boards[racer.name].remaining
        return 0 if earns_a_place(racer) else 2, 0

    shown = sorted((racer for racer in racers if racer.name in boards), key=progress)
    return {
        racer.player_id: Racer.model_construct(
            place=place,
            name=racer.name,
            state=_STATES[progress(racer)[0]],
            figure=figure_of(game, racer) if racer.ended else str(boards[racer.name].remaining),
            remaining=boards[racer.name].remaining,
            view=boards[racer.name].view,
        )
        for place, racer in enumerate(shown, 1)
    }
