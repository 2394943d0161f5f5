"""Reads and deals a player's own layouts, in a worker."""

import time
from pathlib import PurePosixPath

from mahjong_engine.errors import BadSetup
from mahjong_engine.solitaire.catalogue import any_number
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.layout_files.reading import RefusedBoard, after_trial_deal, boards_in
from mahjong_engine.solitaire.layout_files.text import tidied
from mahjong_engine.solitaire.layout_files.unchecked import UnreadableLayout
from mahjong_protocol.problems import Code
from mahjong_protocol.solitaire import (
    SolitaireDeal,
    SolitaireDealRequest,
    SolitaireLayout,
    SolitaireLayouts,
)
from mahjong_server.infra import limits
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.shares import long_wait
from mahjong_server.infra.turns import in_thread
from mahjong_server.infra.workers.worker import Worker

_UNTRIED = "The boards before it took all the time that a file has. Put it in a file of its own."


class OwnLayouts:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker

    async def read(self, content: bytes, file_name: str) -> SolitaireLayouts:
        try:
            async with long_wait():
                stem = PurePosixPath(file_name).stem
                boards = await self._tried(await self._worker.run(boards_in, content, stem))
        except UnreadableLayout as cause:
            detail = f"{tidied(file_name) or 'The file'} is refused. {cause}"
            raise Problem(Code.UNPLAYABLE_DEAL, detail) from None
        return await in_thread(_on_the_wire, boards)

    async def deal(self, asked: SolitaireDealRequest) -> SolitaireDeal:
        number = any_number() if asked.number is None else asked.number
        try:
            layout = Layout.of(asked.name, asked.places)
            async with long_wait():
                setup = await self._worker.run(deal_layout, layout, str(number))
        except BadSetup as error:
            raise Problem(Code.UNPLAYABLE_DEAL, str(error)) from None
        return SolitaireDeal(
            game=Solitaire.name,
            rules_version=Solitaire.rules_version,
            number=number,
            deal=dict(setup),
        )

    async def _tried(self, boards: list[Layout | RefusedBoard]) -> list[Layout | RefusedBoard]:
        """A call for each board, so that other askers have their turns between them."""
        due, tried = time.monotonic() + limits.LAYOUT_FILE_S, []
        for board in boards:
            if isinstance(board, Layout) and time.monotonic() >= due:
                board = RefusedBoard(board.name, _UNTRIED)
            tried.append(await self._worker.run(after_trial_deal, board))
        return tried


def _on_the_wire(boards: list[Layout | RefusedBoard]) -> SolitaireLayouts:
    refusals = [str(board) for board in boards if isinstance(board, RefusedBoard)]
    if len(refusals) == len(boards):
        raise Problem(Code.UNPLAYABLE_DEAL, "\n".join(refusals))
    layouts = [
        SolitaireLayout(name=board.name, places=list(board.places))
        for board in boards
        if isinstance(board, Layout)
    ]
    return SolitaireLayouts(layouts=layouts, refusals=refusals)
