"""Which server the game is on, and as whom."""

from contextlib import suppress
from datetime import UTC, datetime

from mahjong_client.api import Client, LiveRun, Refused
from mahjong_client.local.preferences import PreferencesFile, SavedSignIn
from mahjong_client.local.private_server import PRIVATE, PrivateServer


class ServerSession:
    def __init__(self, address: str, preferences: PreferencesFile, private: PrivateServer) -> None:
        """Blocks until the server has answered. Raises `ApiError` or `LocalError`."""
        self.client = Client(private.start() if address == PRIVATE else address)
        self.server = PRIVATE if address == PRIVATE else self.client.url
        self.player: SavedSignIn | None = None
        self.run_to_resume: str | None = None
        self.room_to_join: str | None = None
        self.still_sending: dict[str, LiveRun] = {}
        """Runs that have left the screen with moves unsent."""
        self._preferences = preferences
        self.info = self.client.server_info()
        self._clock_offset = self.info.now - datetime.now(UTC)
        self._check_name()

    @property
    def name(self) -> str:
        return self.player.name if self.player else ""

    @property
    def known_players(self) -> list[SavedSignIn]:
        return list(self._preferences.current.sign_ins(self.server).players.values())

    def server_time(self) -> datetime:
        """This computer's own clock may be wrong."""
        return datetime.now(UTC) + self._clock_offset

    def resume(self) -> None:
        """Remember this server, sign in as before, and note what was interrupted."""
        with self._preferences.edit() as stored:
            stored.server = self.server
            sign_ins = stored.sign_ins(self.server)
            self.run_to_resume, sign_ins.interrupted_run = sign_ins.interrupted_run, None
            self.room_to_join, sign_ins.interrupted_room = sign_ins.interrupted_room, None
        self._act_as(sign_ins.players.get(sign_ins.last_used or ""))

    def switch_to(self, player: SavedSignIn | None) -> None:
        self._act_as(player)
        with self._preferences.edit() as stored:
            sign_ins = stored.sign_ins(self.server)
            sign_ins.last_used = player.name if player else None
            if player:
                sign_ins.players[player.name] = player

    def take_name(self, name: str) -> None:
        """The server's operator may have renamed the player."""
        if self.player and name != self.player.name:
            self._replace_player(self.player.model_copy(update={"name": name}))

    def forget_player(self) -> None:
        self._replace_player(None)

    def _replace_player(self, player: SavedSignIn | None) -> None:
        old_name = self.name
        self.switch_to(player)  # First, so that a crash between the two loses no recovery code.
        with self._preferences.edit() as stored:
            stored.sign_ins(self.server).players.pop(old_name, None)

    def _check_name(self) -> None:
        sign_ins = self._preferences.current.sign_ins(self.server)
        if last := sign_ins.players.get(sign_ins.last_used or ""):
            self._act_as(last)
            with suppress(Refused):  # Home shows the reason when its own request is refused.
                self.take_name(self.client.me().name)

    def _act_as(self, player: SavedSignIn | None) -> None:
        self.player = player
        self.client.token = player.token if player else None


def server_label(server: str) -> str:
    return "Private server" if server == PRIVATE else server.partition("://")[2] or server
