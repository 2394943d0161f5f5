from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Query, Response, WebSocket

from mahjong_protocol import API_PREFIX
from mahjong_protocol.dailies import TODAY
from mahjong_protocol.runs import TRY, Retry, Run, StartRun
from mahjong_server.infra import limits
from mahjong_server.infra.problems import DESCRIBED_PROBLEM
from mahjong_server.infra.rate_limits import RateLimits
from mahjong_server.infra.sockets import SocketAcceptor
from mahjong_server.infra.turns import let_others_run
from mahjong_server.play.games import record_game, solo_game
from mahjong_server.play.runs.connections import RunConnections
from mahjong_server.play.runs.queries import RunQueries
from mahjong_server.play.runs.service import RunService
from mahjong_server.play.runs.tries import TryService
from mahjong_server.players.bearer import Member, Visitor


def run_routes(
    run_service: RunService,
    tries: TryService,
    run_queries: RunQueries,
    run_connections: RunConnections,
    rates: RateLimits,
    acceptor: SocketAcceptor,
) -> APIRouter:
    router = APIRouter(prefix=API_PREFIX, tags=["Runs"], responses={"4XX": DESCRIBED_PROBLEM})
    on_the_wire = run_service.on_the_wire
    resumed = {"model": Run, "description": "The ranked run that is already open"}

    async def stream(websocket: WebSocket) -> None:
        await run_connections.serve(
            await acceptor.accept(websocket), websocket.path_params["run_id"]
        )

    # Starlette's kind of route, which has no parameters to work out.
    router.add_websocket_route(f"{API_PREFIX}/runs/{{run_id}}/stream", stream)

    @router.post("/runs", status_code=201, responses={200: resumed})
    async def start_run(body: StartRun, player: Member, response: Response) -> Run:
        """Start a run. A player's first of today's daily is the ranked one.

        A `try` counts for records, and resigns the player's last if that is still open.
        """
        game = solo_game(body.game)
        if body.mode == TRY:
            await rates.spend("new tries", player.id, limits.TRIES_PER_HOUR)
            return on_the_wire(await tries.start(player, record_game(game.name)))
        await rates.spend("runs", player.id, limits.RUNS_PER_HOUR)
        if body.deal is not None:
            return on_the_wire(await run_service.start_own_deal(player, game, body.deal))
        if body.mode == "practice":
            return on_the_wire(await run_service.start_practice(player, game, body.seed))
        record, is_new = await run_service.start_daily(player, game, body.day or TODAY)
        if not is_new:
            response.status_code = HTTPStatus.OK
        return on_the_wire(record)

    @router.get("/me/runs")
    async def my_runs(
        player: Member,
        is_open: Annotated[bool | None, Query(alias="open")] = None,
        ranked: bool | None = None,
        game: str | None = None,
        limit: Annotated[int, Query(ge=1, le=100)] = 50,
        before: str | None = None,
    ) -> list[Run]:
        """The player's runs, the newest first. Long ones shorten the list: go on with `before`."""
        name = solo_game(game).name if game else None
        before_id = (await run_queries.to_show(before)).id if before else None
        records = await run_queries.of_player(
            player.id, limit, game=name, is_open=is_open, ranked=ranked, before=before_id
        )
        listed = []
        for record in records:
            listed.append(on_the_wire(record))
            await let_others_run()
        return listed

    @router.get("/runs/{run_id}")
    async def get_run(run_id: str, viewer: Visitor) -> Run:
        """A run. An unrevealed day's shows only to those who have played that day."""
        return on_the_wire(await run_service.show(run_id, viewer))

    @router.post("/runs/{run_id}/retries", status_code=201)
    async def retry_run(run_id: str, body: Retry, player: Member) -> Run:
        """Practise from a position in a finished run."""
        await rates.spend("runs", player.id, limits.RUNS_PER_HOUR)
        return on_the_wire(await run_service.retry(player, run_id, body.move))

    return router
