"""Hints and shuffles, worked out in a worker."""

import secrets
from collections.abc import Callable, Iterable
from typing import TypeVar, TypeVarTuple

from mahjong_art.solitaire_words import hint_notice
from mahjong_engine import MoveError
from mahjong_engine.game import Setup
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.help import hint_after, shuffle_after
from mahjong_engine.solitaire.moves import HINT, rewind_text, take_text
from mahjong_engine.timed import PAUSE, RESUME
from mahjong_protocol.practice import Position
from mahjong_protocol.problems import Code
from mahjong_protocol.solitaire import SolitaireAdvice, SolitaireShuffle
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import long_wait
from mahjong_server.infra.storage.stored_log import move_texts
from mahjong_server.infra.workers.worker import Worker
from mahjong_server.play.practice.service import PracticeService
from mahjong_server.play.runs.service import RunService
from mahjong_server.players.service import Player

Arguments = TypeVarTuple("Arguments")
Answer = TypeVar("Answer")


class SolitaireHelp:
    def __init__(self, practice: PracticeService, run_service: RunService, worker: Worker) -> None:
        self._practice = practice
        self._run_service = run_service
        self._worker = worker

    async def hint(self, asked: Position, viewer: Player | None) -> SolitaireAdvice:
        setup, stored = await self._table(asked, viewer)
        moves = _on_the_table(asked.moves)
        if stored is not None and not (moves[-1:] == [HINT] and stored[: len(moves)] == moves):
            detail = "On a daily, a hint is paid for first: make the move “hint”, and then ask."
            raise Problem(Code.NO_HINTS, detail)
        hint = await self._solve(hint_after, setup, moves)
        rewind = rewind_text(hint.rewind) if hint.rewind else None
        move = take_text(*hint.pair) if hint.pair else rewind
        return SolitaireAdvice(kind=hint.kind, move=move, notice=hint_notice(hint))

    async def shuffle(self, asked: Position, viewer: Player | None) -> SolitaireShuffle:
        setup, _ = await self._table(asked, viewer)
        moves, seed = _on_the_table(asked.moves), secrets.token_hex(8)
        return SolitaireShuffle(move=await self._solve(shuffle_after, setup, moves, seed))

    async def _table(
        self, asked: Position, viewer: Player | None
    ) -> tuple[Setup, list[str] | None]:
        """The deal, and the stored moves if this is the asker's run of a daily that is secret."""
        if asked.run_id and viewer:
            record = await self._run_service.show(asked.run_id, viewer)
            is_in_play = record.player_id == viewer.id and record.result is None
            is_secret = not self._run_service.on_the_wire(record).hints_allowed
            if is_in_play and is_secret and record.game == Solitaire.name:
                return record.setup, _on_the_table(move_texts(record.log))
        game, setup = await self._practice.open_deal(asked, viewer)
        if game.name != Solitaire.name:
            raise Problem(Code.INVALID_REQUEST, f"That is a position in {game.title}.")
        return setup, None

    async def _solve(self, work: Callable[[*Arguments], Answer], *arguments: *Arguments) -> Answer:
        try:
            async with long_wait():
                return await self._worker.run(work, *arguments)
        except MoveError as error:
            raise Problem(Code.INVALID_REQUEST, f"Those moves cannot be played. {error}") from None


def _on_the_table(moves: Iterable[str]) -> list[str]:
    return [move for move in moves if move not in (PAUSE, RESUME)]
