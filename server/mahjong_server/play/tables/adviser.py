"""Suggesting a discard to a learner whose turn it is."""

from mahjong_protocol.table_aids import Suggestion
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.tables.bot_choice import advise_learner
from mahjong_server.play.tables.hand import Hand


class Adviser:
    """Keeps one table's latest suggestion. The worker is given the seat's view and nothing else."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._prompt: tuple[int, int] | None = None
        self._suggestion: Suggestion | None = None

    def suggestion_for(self, hand: Hand | None) -> Suggestion | None:
        return self._suggestion if hand and hand.prompt_key == self._prompt else None

    async def prepare(self, hand: Hand) -> bool:
        """Returns whether there is a new suggestion to send."""
        state, game, seat = hand.state, hand.record.game, hand.state.turn
        is_wanted = state.phase == "turn" and seat in hand.people and hand.switches_of(seat).learner
        if not is_wanted or hand.prompt_key == self._prompt:
            return False
        advice = await self._worker.run(advise_learner, game.view(state, seat), game.rules_version)
        self._prompt = hand.prompt_key
        self._suggestion = Suggestion(**advice._asdict()) if advice else None
        return True
