"""One player's connection to one server."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import Self
from urllib.parse import quote

from mahjong_client.api.address import server_url
from mahjong_client.api.errors import UpgradeNeeded
from mahjong_client.api.link import check_upgrade
from mahjong_client.api.live_run import LiveRun
from mahjong_client.api.transport import Transport
from mahjong_engine.registry import MAIN_GAME, solo_rules
from mahjong_protocol.dailies import TODAY, Daily
from mahjong_protocol.leaderboards import Leaderboard
from mahjong_protocol.players import Joined, SignedIn
from mahjong_protocol.runs import Run
from mahjong_protocol.server_info import ServerInfo


class Client:
    """Calls block, and raise `ApiError`. `address` may be typed as people do: `host:8000`."""

    def __init__(self, address: str, token: str | None = None) -> None:
        self._transport = Transport(server_url(address), token)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def url(self) -> str:
        return self._transport.url

    @property
    def token(self) -> str | None:
        return self._transport.token

    @token.setter
    def token(self, token: str | None) -> None:
        self._transport.token = token

    def close(self) -> None:
        self._transport.close()

    def server_info(self) -> ServerInfo:
        return self._transport.get("/server", ServerInfo)

    def join(self, name: str) -> Joined:
        """Create a player, and act as them from now on."""
        joined = self._transport.post("/players", Joined, name=name)
        self.token = joined.token
        return joined

    def sign_in(self, name: str, recovery_code: str) -> SignedIn:
        """Act as an existing player from now on."""
        session = self._transport.post(
            "/sessions", SignedIn, name=name, recovery_code=recovery_code
        )
        self.token = session.token
        return session

    def daily(self, day: date | str = TODAY, *, game: str = MAIN_GAME) -> Daily:
        return self._transport.get(_path("dailies", game, day), Daily)

    def dailies(
        self, *, before: date | None = None, limit: int = 30, game: str = MAIN_GAME
    ) -> list[Daily]:
        """The days dealt so far, the newest first."""
        return self._transport.get(_path("dailies", game), list[Daily], before=before, limit=limit)

    def leaderboard(
        self,
        day: date | str = TODAY,
        *,
        limit: int = 50,
        after: str | None = None,
        before: str | None = None,
        around: str | None = None,
        game: str = MAIN_GAME,
    ) -> Leaderboard:
        path = _path("leaderboards", game, "daily", day)
        return self._transport.get(
            path, Leaderboard, limit=limit, after=after, before=before, around=around
        )

    def start_daily(self, day: date | str = TODAY, *, game: str = MAIN_GAME) -> Run:
        """Start or resume a daily. The ranked attempt is spent only if it can be played."""
        if solo_rules(game, self.daily(day, game=game).rules_version) is None:
            raise UpgradeNeeded
        check_upgrade(self._transport.socket_url(_path("runs", "check", "stream")))
        return self._transport.post("/runs", Run, game=game, mode="daily", day=str(day))

    def start_practice(self, seed: str | None = None, *, game: str = MAIN_GAME) -> Run:
        return self._transport.post("/runs", Run, game=game, mode="practice", seed=seed)

    def run(self, run_id: str) -> Run:
        return self._transport.get(_path("runs", run_id), Run)

    def my_runs(
        self,
        *,
        open: bool | None = None,
        ranked: bool | None = None,
        limit: int = 50,
        game: str | None = None,
    ) -> list[Run]:
        """This player's runs, the newest first."""
        return self._transport.get(
            "/me/runs", list[Run], open=open, ranked=ranked, limit=limit, game=game
        )

    def play(
        self,
        run: Run,
        *,
        earlier_moves: Sequence[str] = (),
        on_change: Callable[[], None] | None = None,
    ) -> LiveRun:
        """Open a run's socket, without waiting for it.

        `earlier_moves` are the `moves` of a `LiveRun` that was closed before all were saved.
        `on_change` is called on another thread whenever there is news.
        """
        url = self._transport.socket_url(_path("runs", run.id, "stream"))
        return LiveRun(run, url, self.token or "", earlier_moves, on_change)


def _path(*parts: object) -> str:
    return "".join(f"/{quote(str(part), safe='', errors='replace')}" for part in parts)
