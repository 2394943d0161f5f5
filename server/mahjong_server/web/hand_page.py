"""A finished hand of four-player mahjong, and the frames that show it with every tile face up."""

from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import Field

from mahjong_protocol.hand_replays import HandReplay, NamedSeat
from mahjong_protocol.message import Message
from mahjong_protocol.table_words import Ending, ending_of
from mahjong_server.infra.turns import let_others_run
from mahjong_server.results.hands.service import HandService
from mahjong_server.web.rendering import render
from mahjong_server.web.responses import SiteRouter


class HandFrame(Message):
    at_ms: int = Field(description="From the deal.")
    remaining: int = Field(description="Tiles in the wall.")
    view: dict[str, Any] = Field(description="The table, with every tile face up.")


class HandFrames(Message):
    game: str
    players: list[NamedSeat] = Field(description="By seat.")
    ending: Ending | None = Field(description="How it ended, in words.")
    frames: list[HandFrame] = Field(description="The deal, and then each time the table moves on.")


def hand_page(hands: HandService) -> APIRouter:
    router = SiteRouter()

    @router.get("/hands/{hand_id}")
    async def replay(request: Request, hand_id: str) -> Response:
        hand = await hands.replay(hand_id)
        return render(request, "hand.html", game=hand.game, hand=hand)

    return router


def hand_frame_routes(hands: HandService) -> APIRouter:
    router = APIRouter(tags=["Tables"])

    @router.get("/hands/{hand_id}/frames", response_model=HandFrames)
    async def get_hand_frames(hand_id: str) -> Response:
        """The table at each step of a hand that is over."""
        return Response(
            await _frames_of(await hands.replay(hand_id)), media_type="application/json"
        )

    return router


async def _frames_of(hand: HandReplay) -> str:
    """`HandFrames` as JSON, made a frame at a time."""
    texts = []
    for at_ms, view in hand.views():
        texts.append(
            HandFrame(at_ms=at_ms, remaining=view["wall"], view=dict(view)).model_dump_json()
        )
        await let_others_run()
    ending = ending_of(view, [player.name for player in hand.players], None)
    empty = HandFrames(game=hand.game, players=hand.players, ending=ending, frames=[])
    return empty.model_dump_json().removesuffix("]}") + ",".join(texts) + "]}"
