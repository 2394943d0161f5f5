"""The site's addresses, under whatever path a proxy has put it."""

from datetime import date
from urllib.parse import urlencode

from fastapi import Request

from mahjong_engine.registry import MAIN_GAME
from mahjong_protocol import API_PREFIX
from mahjong_protocol.challenges import challenge_path
from mahjong_protocol.tournaments import tournament_path
from mahjong_server.infra.site_address import is_loopback, site_address
from mahjong_server.web.assets import fingerprint


class SiteLinks:
    def __init__(self, request: Request, game: str = MAIN_GAME) -> None:
        self._game = game
        self._root: str = request.scope.get("root_path", "").rstrip("/")
        self._base_url = site_address(request)
        path: str = request.scope["path"]
        self.route = path.removeprefix(self._root) if path.startswith(f"{self._root}/") else path
        """The path that was asked for, as it would be without a proxy."""
        self.is_loopback = is_loopback(self._base_url)

    def to(self, path: str, /, **query: object) -> str:
        """Empty parameters are left out."""
        asked = urlencode({name: value for name, value in query.items() if value})
        return f"{self._root}{path}?{asked}" if asked else f"{self._root}{path}"

    def in_game(self, path: str, game: str | None = None, /, **query: object) -> str:
        """A page that each game has, for this page's game unless another is named."""
        game = game or self._game
        return self.to(path, game=game != MAIN_GAME and game, **query)

    def here(self, **query: object) -> str:
        return self.in_game(self.route, None, **query)

    def day(self, day: date, **query: object) -> str:
        return self.in_game(f"/days/{day}", **query)

    def player(self, name: str, before: date | str | None = None) -> str:
        return self.in_game("/players", name=name, before=before)

    def run(self, run_id: str) -> str:
        return self.to(f"/runs/{run_id}")

    def challenge(self, run_id: str) -> str:
        return self.to(challenge_path(run_id))

    def tournament(self, code: str) -> str:
        return self.to(tournament_path(code))

    def result_picture(self, run_id: str) -> str:
        return f"{self.challenge(run_id)}/picture.png"

    def api(self, path: str, **query: object) -> str:
        return self.to(API_PREFIX + path, **query)

    def asset(self, name: str) -> str:
        return self.to(f"/static/{fingerprint()}/{name}")

    def qr_code(self, path: str) -> str:
        """An image that opens this path of the site, such as `/rooms/ABCD`."""
        return self.to("/qr.svg", path=path)

    def in_full(self, link: str = "") -> str:
        """For use away from the page. It trusts the Host header, so nothing is loaded from it."""
        return self._base_url + link.removeprefix(self._root)
