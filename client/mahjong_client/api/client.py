"""One player's connection to one server."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from typing import Any, Literal, Self, TypedDict, Unpack, get_args
from urllib.parse import quote

from mahjong_client.api.address import server_url
from mahjong_client.api.errors import UpgradeNeeded
from mahjong_client.api.live_room import LiveRoom
from mahjong_client.api.live_run import LiveRun
from mahjong_client.api.live_tournament import LiveTournament
from mahjong_client.api.positions import Dealt, position_of
from mahjong_client.api.reconnecting_socket import check_upgrade
from mahjong_client.api.solitaire import SolitaireRequests
from mahjong_client.api.transport import HttpTransport
from mahjong_engine.registry import MAIN_GAME, TABLE_GAMES, solo_rules
from mahjong_protocol.challenges import Challenge
from mahjong_protocol.coaching import Coaching
from mahjong_protocol.dailies import TODAY, Daily
from mahjong_protocol.ghosts import Ghost
from mahjong_protocol.hand_replays import HandReplay
from mahjong_protocol.leaderboards import Leaderboard, Standings
from mahjong_protocol.players import Joined, LinkCode, Linked, Me, Session, SignedIn
from mahjong_protocol.practice import Deal, GameInfo, Hint
from mahjong_protocol.profiles import Profile
from mahjong_protocol.progress import USUAL_RUNS, Progress
from mahjong_protocol.records import ALL_TIME, RecordBoard, RecordKind, Records, TryReport
from mahjong_protocol.rooms import Room, RoomSummary
from mahjong_protocol.runs import TRY, Run
from mahjong_protocol.scorecards import Scorecard
from mahjong_protocol.server_info import ServerInfo
from mahjong_protocol.table_rules import TableRules
from mahjong_protocol.tables import TableProfile, TableStandings
from mahjong_protocol.tournaments import (
    USUAL_BREAK_S,
    USUAL_ROUNDS,
    TournamentDetails,
    TournamentList,
)


class PageOptions(TypedDict, total=False):
    """Which page of a leaderboard to fetch."""

    limit: int
    after: str | None
    before: str | None
    around: str | None
    search: str | None
    following: bool


class Client:
    """Calls block, and raise `ApiError`. `address` may be typed as people do: `host:8000`."""

    def __init__(self, address: str, token: str | None = None) -> None:
        self._transport = HttpTransport(server_url(address), token)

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

    @property
    def solitaire(self) -> SolitaireRequests:
        return SolitaireRequests(self._transport)

    def close(self) -> None:
        self._transport.close()

    def server_info(self) -> ServerInfo:
        return self._transport.get("/server", ServerInfo)

    def join(self, name: str, invite: str | None = None, *, bot: bool = False) -> Joined:
        """Create a player, and act as them from now on. Some servers need an invitation.

        A `bot` is marked as one wherever it plays, and is never ranked or rated.
        """
        joined = self._transport.post("/players", Joined, name=name, invite=invite, bot=bot)
        self.token = joined.token
        return joined

    def sign_in(self, name: str, recovery_code: str) -> SignedIn:
        """Act as an existing player from now on."""
        session = self._transport.post(
            "/sessions", SignedIn, name=name, recovery_code=recovery_code
        )
        self.token = session.token
        return session

    def new_link_code(self) -> LinkCode:
        """A code with which one more device can sign in as this player, for a few minutes."""
        return self._transport.post("/me/link-code", LinkCode)

    def sign_in_by_link(self, code: str) -> Linked:
        """Act from now on as the player for whom their other device, or the host, made the code."""
        session = self._transport.post("/sessions/linked", Linked, code=code)
        self.token = session.token
        return session

    def me(self) -> Me:
        return self._transport.get("/me", Me)

    def sessions(self) -> list[Session]:
        """This player's sign-ins, the oldest first."""
        return self._transport.get("/me/sessions", list[Session])

    def revoke_session(self, session_id: str) -> None:
        self._transport.request("DELETE", _path("me", "sessions", session_id or "-"))

    def sign_out(self) -> None:
        """Revoke this client's token."""
        self.revoke_session("current")
        self.token = None

    def sign_out_elsewhere(self) -> None:
        """Revoke all of this player's other tokens."""
        self.revoke_session("others")

    def export_my_data(self) -> bytes:
        """Everything that the server keeps about this player, as a JSON file."""
        return self._transport.request("GET", "/me/export").content

    def delete_me(self, recovery_code: str) -> None:
        """Delete this player and all of their data. It cannot be undone."""
        self._transport.request("POST", "/me/deletion", json={"recovery_code": recovery_code})
        self.token = None

    def daily(self, day: date | str = TODAY, *, game: str = MAIN_GAME) -> Daily:
        return self._transport.get(_path("dailies", game, day), Daily)

    def dailies(
        self, *, before: date | None = None, limit: int = 30, game: str = MAIN_GAME
    ) -> list[Daily]:
        """The days dealt so far, the newest first."""
        return self._transport.get(_path("dailies", game), list[Daily], before=before, limit=limit)

    def leaderboard(
        self, day: date | str = TODAY, *, game: str = MAIN_GAME, **page: Unpack[PageOptions]
    ) -> Leaderboard:
        return self._transport.get(_board_path(game, "daily", day), Leaderboard, **page)

    def standings(
        self,
        board: Literal["weekly", "all-time", "ratings"],
        day: date | str = TODAY,
        *,
        game: str = MAIN_GAME,
        **page: Unpack[PageOptions],
    ) -> Standings:
        """`day` picks the week of a weekly board."""
        return self._transport.get(_board_path(game, board, day), Standings, **page)

    def record_board(
        self,
        kind: RecordKind,
        period: date | str = ALL_TIME,
        *,
        game: str,
        **page: Unpack[PageOptions],
    ) -> RecordBoard:
        """`period` is `all-time`, `today` or a day."""
        return self._transport.get(_board_path(game, kind, period), RecordBoard, **page)

    def records(self, name: str, *, game: str) -> Records:
        """A player's last five tries, and their places on the boards of records."""
        return self._transport.get(_path("records", game), Records, name=name)

    def try_report(self, run_id: str) -> TryReport:
        """What a finished try did for its player's records."""
        return self._transport.get(_path("runs", run_id, "records"), TryReport)

    def board_csv(self, board: str, day: date | str = TODAY, *, game: str = MAIN_GAME) -> bytes:
        """A whole board: `daily`, `weekly`, `all-time`, `ratings`, `single` or `average`."""
        path = _board_path(game, board, day)
        return self._transport.request("GET", path, params={"format": "csv"}).content

    def profile(
        self, name: str, *, limit: int = 30, before: date | None = None, game: str = MAIN_GAME
    ) -> Profile:
        path = _path("profiles", game)
        return self._transport.get(path, Profile, name=name, limit=limit, before=before)

    def progress(
        self, *, game: str | None = None, limit: int = USUAL_RUNS, before: str | None = None
    ) -> Progress:
        """This player's latest runs and best, in `game` or else the one that they last played.

        `before` is an earlier `older`.
        """
        path = _path("me", "progress", game) if game else "/me/progress"
        return self._transport.get(path, Progress, limit=limit, before=before)

    def follow(self, name: str) -> None:
        self._transport.request("PUT", "/me/follows", params={"name": name})

    def unfollow(self, name: str) -> None:
        self._transport.request("DELETE", "/me/follows", params={"name": name})

    def following(self) -> list[str]:
        return self._transport.get("/me/follows", list[str])

    def ghosts(self, run_id: str) -> list[Ghost]:
        """Paces to race in one of this player's runs."""
        return self._transport.get(_path("runs", run_id, "ghosts"), list[Ghost])

    def challenge(self, run_id: str) -> Challenge:
        """What a finished run's “Beat my time” link offers. `retry(run_id, 1)` takes it up."""
        return self._transport.get(_path("runs", run_id, "challenge"), Challenge)

    def coaching(self, run_id: str) -> Coaching:
        """Where a finished run lost its time. The server takes a few seconds to work it out."""
        return self._transport.get_slowly(_path("runs", run_id, "coaching"), Coaching)

    def scorecard(self, run_id: str, *, solve_par: bool = False) -> Scorecard:
        """A finished run's result in words. `solve_par` waits for a par, if its deal has none."""
        path = _path("runs", run_id, "scorecard")
        return self._transport.get_slowly(path, Scorecard, solve_par=solve_par)

    def games(self) -> list[GameInfo]:
        return self._transport.get("/games", list[GameInfo])

    def deal(self, seed: str | None = None, *, game: str = MAIN_GAME) -> Deal:
        """A deal to practise on. It needs no name, and the server stores nothing."""
        return self._transport.get(_path("deals", game), Deal, seed=seed)

    def hint(self, dealt: Run | Deal, moves: Sequence[str], earlier: Hint | None = None) -> Hint:
        """What to play after these moves. Pass the last hint, so that they keep to one line."""
        plan = earlier and earlier.plan.model_dump()
        return self._transport.post("/hints", Hint, **position_of(dealt, moves), earlier=plan)

    def score_practice(self, dealt: Dealt, moves: Sequence[str], elapsed_ms: int) -> Scorecard:
        """The result of a whole game that the server does not hold."""
        position = position_of(dealt, moves)
        return self._transport.post("/scorecards", Scorecard, **position, elapsed_ms=elapsed_ms)

    def replay_file(self, run_id: str) -> bytes:
        """A finished run as a file that `mahjong-race verify` can check."""
        return self._transport.request("GET", _path("runs", run_id, "replay")).content

    def rooms(self) -> list[RoomSummary]:
        """This player's own rooms, and then public ones."""
        return self._transport.get("/rooms", list[RoomSummary])

    def open_room(
        self,
        *,
        public: bool = False,
        game: str = MAIN_GAME,
        options: Mapping[str, object] | None = None,
    ) -> Room:
        chosen = dict(options or {})
        return self._transport.post("/rooms", Room, game=game, public=public, options=chosen)

    def enter_room(
        self, code: str, *, watch: bool = False, on_change: Callable[[], None] | None = None
    ) -> LiveRoom:
        """Join a room, or only watch it, and follow it from then on."""
        path = _path("rooms", code.strip() or "-")
        ask = self._transport.get if watch else self._transport.post
        return LiveRoom(self._transport, ask(path if watch else f"{path}/join", Room), on_change)

    def tournaments(self, *, before: str | None = None) -> TournamentList:
        """Public tournaments and this player's own. `before` is an earlier answer's `next`."""
        return self._transport.get("/tournaments", TournamentList, before=before)

    def create_tournament(
        self,
        name: str,
        starts_at: datetime,
        *,
        game: str = MAIN_GAME,
        rounds: int = USUAL_ROUNDS,
        break_s: int = USUAL_BREAK_S,
        public: bool = False,
        timezone: str | None = None,
    ) -> TournamentDetails:
        """A `starts_at` with no zone is this computer's time. Its creator is not entered."""
        return self._transport.post(
            "/tournaments",
            TournamentDetails,
            name=name,
            starts_at=(starts_at if starts_at.tzinfo else starts_at.astimezone()).isoformat(),
            game=game,
            rounds=rounds,
            break_s=break_s,
            public=public,
            timezone=timezone,
        )

    def tournament(self, code: str) -> TournamentDetails:
        """A tournament with its whole standings."""
        return self._transport.get(_tournament_path(code), TournamentDetails)

    def enter_tournament(
        self, code: str, *, watch: bool = False, on_change: Callable[[], None] | None = None
    ) -> LiveTournament:
        """Join a tournament, or only watch it, and follow it from then on."""
        ask = self._transport.get if watch else self._transport.post
        path = _tournament_path(code) if watch else _tournament_path(code, "join")
        return LiveTournament(self._transport, ask(path, TournamentDetails), on_change)

    def cancel_tournament(self, code: str) -> TournamentDetails:
        return self._transport.post(_tournament_path(code, "cancel"), TournamentDetails)

    def tournament_csv(self, code: str) -> bytes:
        return self._transport.request("GET", _tournament_path(code, "results.csv")).content

    def tournament_calendar(self, code: str) -> bytes:
        """An iCalendar file."""
        return self._transport.request("GET", _tournament_path(code, "calendar.ics")).content

    def table_rules(self, game: str) -> TableRules:
        """A rule set's options, presets, switches and emotes, and its rules with examples."""
        return self._transport.get(_path("tables", game, "rules"), TableRules)

    def table_standings(self, game: str, **page: Unpack[PageOptions]) -> TableStandings:
        return self._transport.get(_path("tables", game, "standings"), TableStandings, **page)

    def table_profile(
        self, game: str, name: str, *, limit: int = 30, before: str | None = None
    ) -> TableProfile:
        """A player's standing and hands under one rule set. `before` is an earlier `next`."""
        path = _path("tables", game, "profile")
        return self._transport.get(path, TableProfile, name=name, limit=limit, before=before)

    def hand(self, hand_id: str) -> HandReplay:
        """A finished hand, all tiles shown. `as_file()` is for `mahjong-race verify`."""
        hand = self._transport.get(_path("hands", hand_id, "replay"), HandReplay)
        if TABLE_GAMES.find(hand.game, hand.rules_version) is None:
            raise UpgradeNeeded
        return hand

    def start_daily(self, day: date | str = TODAY, *, game: str = MAIN_GAME) -> Run:
        """Start or resume a daily. The ranked attempt is spent only if it can be played."""
        if solo_rules(game, self.daily(day, game=game).rules_version) is None:
            raise UpgradeNeeded
        check_upgrade(self._transport.socket_url(_path("runs", "check", "stream")))
        return self._transport.post("/runs", Run, game=game, mode="daily", day=str(day))

    def start_practice(self, seed: str | None = None, *, game: str = MAIN_GAME) -> Run:
        return self._transport.post("/runs", Run, game=game, mode="practice", seed=seed)

    def start_try(self, *, game: str) -> Run:
        """A fresh deck that counts for records. A try that is still open is abandoned."""
        return self._transport.post("/runs", Run, game=game, mode=TRY)

    def start_own_deal(self, deal: Mapping[str, Any], *, game: str) -> Run:
        """Practise on a table dealt here, from a layout of the player's own."""
        return self._transport.post("/runs", Run, game=game, mode="practice", deal=deal)

    def retry(self, run_id: str, move: int) -> Run:
        """Practise from the position before this move of a finished run."""
        return self._transport.post(_path("runs", run_id, "retries"), Run, move=move)

    def run(self, run_id: str) -> Run:
        return self._transport.get(_path("runs", run_id), Run)

    def my_runs(
        self,
        *,
        open: bool | None = None,
        ranked: bool | None = None,
        limit: int = 50,
        game: str | None = None,
        before: str | None = None,
    ) -> list[Run]:
        """This player's runs, the newest first. `before` is the id of the last one seen."""
        return self._transport.get(
            "/me/runs", list[Run], open=open, ranked=ranked, limit=limit, game=game, before=before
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


def _board_path(game: str, board: str, day: date | str) -> str:
    if board in get_args(RecordKind):
        return _path("leaderboards", game, "records", board, day)
    return _path("leaderboards", game, board, *([day] if board in ("daily", "weekly") else []))


def _tournament_path(code: str, *parts: str) -> str:
    return _path("tournaments", code.strip() or "-", *parts)


def _path(*parts: object) -> str:
    return "".join(f"/{quote(str(part), safe='', errors='replace')}" for part in parts)
