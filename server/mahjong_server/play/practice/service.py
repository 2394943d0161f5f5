"""Deals practice games for anyone, and gives hints where they are allowed."""

from typing import Any

from mahjong_engine import MoveError, UnplayableSeed
from mahjong_engine.advice import AdvisingGame
from mahjong_engine.game import Setup, SoloGame
from mahjong_protocol.practice import Deal, Hint, HintRequest, Plan, Position
from mahjong_protocol.problems import Code
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import long_wait
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.games import check_own_deal, draw_deal, solo_game
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.service import Player


def practice_deal(game: SoloGame[Any], seed: str | None) -> Deal:
    try:
        seed, setup = (seed, game.deal(seed)) if seed else draw_deal(game)
    except UnplayableSeed as error:
        raise Problem(Code.UNPLAYABLE_SEED, str(error)) from None
    return Deal(game=game.name, rules_version=game.rules_version, seed=seed, deal=dict(setup))


class PracticeService:
    def __init__(self, run_service: RunService, worker: Worker) -> None:
        self._run_service = run_service
        self._worker = worker

    async def open_deal(
        self, asked: Position, viewer: Player | None
    ) -> tuple[SoloGame[Any], Setup]:
        """The rules and deal of a position, unless that deal is still being competed on."""
        if asked.deal is not None:
            game = solo_game(asked.game)
            check_own_deal(game, asked.deal)
            return game, asked.deal
        if asked.run_id is None:
            game = solo_game(asked.game)
            return game, practice_deal(game, asked.seed).deal
        record = await self._run_service.show(asked.run_id, viewer)
        is_past = record.result is not None and await self._run_service.may_see(None, record)
        if not (is_past or self._run_service.on_the_wire(record).hints_allowed):
            detail = (
                "There is no help in a live race or a try, nor on a daily until it is revealed."
            )
            raise Problem(Code.NO_HINTS, detail)
        return record.rules, record.setup

    async def hint(self, asked: HintRequest, viewer: Player | None) -> Hint:
        game, setup = await self.open_deal(asked, viewer)
        if not isinstance(game, AdvisingGame):
            raise Problem(Code.NO_HINTS, f"A hint in {game.title} is a move, with a cost.")
        earlier = (asked.earlier.before, asked.earlier.line) if asked.earlier else None
        try:
            async with long_wait():
                advice = await self._worker.run(game.advice, setup, asked.moves, earlier)
        except MoveError as error:
            raise Problem(Code.INVALID_REQUEST, f"Those moves cannot be played. {error}") from None
        if advice is None:
            raise Problem(Code.INVALID_REQUEST, "The game is over after those moves.")
        plan = Plan(before=asked.moves, line=list(advice.line))
        return Hint(moves=list(advice.moves), text=advice.text, plan=plan)
