"""The registry of the games for one player that the window can show."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from mahjong_art.match_guide import reminders_for
from mahjong_client.api import Client, Run
from mahjong_client.games.game_view import GameView
from mahjong_client.games.match.game_view import MatchView
from mahjong_client.games.match.replay_view import MatchReplayView
from mahjong_client.games.replay_view import ReplayView
from mahjong_client.games.solitaire import deals, reminders
from mahjong_client.games.solitaire.game_view import SolitaireView, is_wide
from mahjong_client.games.solitaire.replay_view import SolitaireReplayView
from mahjong_client.render.canvas import Canvas, Point
from mahjong_engine.match.game import Match
from mahjong_engine.match.sprint import Sprint


class DailyCardText(NamedTuple):
    """The words and tiles on Home's card for a game's daily."""

    caption: str
    invitation: str
    start: str
    resume: str
    tiles: tuple[str, str, str]


class GameUi(NamedTuple):
    """All that the window needs in order to offer a game for one player."""

    game_view: type[GameView]
    replay_view: type[ReplayView]
    reminders: Sequence[tuple[Callable[[Canvas, Point], None], str, str]]
    """For the “Ready?” screen: a picture, a name and a rule."""
    clock_step_ms: int
    """The smallest step of the game's clock."""
    covers_sidebar: Callable[[Any], bool]
    """Whether the board is so wide, in this state, that it takes the sidebar's place."""
    practice_title: Callable[[Run], str]
    another: str
    deal_another: Callable[[Client, Run], Run]
    daily_card: DailyCardText


def _draw_meld(tiles: Sequence[str], canvas: Canvas, centre: Point) -> None:
    for index, tile in enumerate(tiles):
        canvas.tile(tile, (centre[0] + (index - (len(tiles) - 1) / 2) * 64, centre[1]), 60)


def _match_ui(game: Match, caption: str, start: str, tiles: tuple[str, str, str]) -> GameUi:
    taught = reminders_for(game.format)
    return GameUi(
        MatchView,
        MatchReplayView,
        [(partial(_draw_meld, meld), name, rule) for meld, name, rule in taught],
        clock_step_ms=100,
        covers_sidebar=lambda _: False,
        practice_title=lambda run: f"Practice · seed {run.seed}",
        another="New deck",
        deal_another=lambda client, run: client.start_practice(game=run.game),
        daily_card=DailyCardText(
            caption,
            "One deck for everyone. One ranked try.",
            start,
            "Resume your run",
            tiles,
        ),
    )


GAME_UIS: Mapping[str, GameUi] = {
    "match": _match_ui(Match(), "Today’s race", "Race today’s deck", ("1s", "7z", "1p")),
    "sprint": _match_ui(Sprint(), "Today’s sprint", "Race today’s sprint", ("3m", "4m", "5m")),
    "solitaire": GameUi(
        SolitaireView,
        SolitaireReplayView,
        reminders.REMINDERS,
        clock_step_ms=1_000,
        covers_sidebar=is_wide,
        practice_title=deals.practice_title,
        another="New deal",
        deal_another=deals.deal_another,
        daily_card=DailyCardText(
            "Today’s table",
            "One small table for everyone. One ranked try.",
            "Clear today’s table",
            "Resume your table",
            ("1f", "6z", "7f"),
        ),
    ),
}
