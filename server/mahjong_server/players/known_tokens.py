"""Tells whose share a request counts against, mostly without the database."""

from collections import OrderedDict
from contextlib import suppress

from starlette.requests import HTTPConnection

from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import DatabaseUnavailable
from mahjong_server.infra.turns import TurnsByKey, current_owner
from mahjong_server.players.bearer import token_of
from mahjong_server.players.service import PlayerService

_TOKENS_KEPT = 2_000
_LOOK_UPS_AT_ONCE = 4


class KnownTokens:
    """It admits nobody: a revoked token is still counted here, and then refused by its route."""

    def __init__(self, accounts: PlayerService) -> None:
        self._accounts = accounts
        self._player_ids: OrderedDict[str, int] = OrderedDict()
        self._look_ups = TurnsByKey(_LOOK_UPS_AT_ONCE)

    async def player_id_of(self, request: HTTPConnection) -> int | None:
        with suppress(Problem, DatabaseUnavailable):
            if not (token := token_of(request)):
                return None
            if token not in self._player_ids:
                async with self._look_ups.turn(current_owner()):
                    self._player_ids[token] = (await self._accounts.recognise(token)).id
            self._player_ids.move_to_end(token)
            if len(self._player_ids) > _TOKENS_KEPT:
                self._player_ids.popitem(last=False)
            return self._player_ids[token]
        return None
