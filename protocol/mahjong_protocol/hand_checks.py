"""Confirming a hand's replay by playing it again."""

from mahjong_engine import MoveError
from mahjong_engine.errors import BadSetup
from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.table import TableGame, TableState
from mahjong_protocol.hand_replays import HandOutcome, HandReplay
from mahjong_protocol.replay_checks import check_clock, check_digest, check_result, unknown_rules
from mahjong_protocol.replay_reading import Document, replay_from
from mahjong_protocol.replays import BadReplay


def is_a_hand(document: Document) -> bool:
    return isinstance(game := document.get("game"), str) and game in TABLE_GAMES


def verify_hand(document: Document) -> HandReplay:
    """For a document that `is_a_hand`. Raises `BadReplay`."""
    replay = replay_from(document, HandReplay)
    game = TABLE_GAMES.find(replay.game, replay.rules_version)
    if game is None:
        raise unknown_rules(replay)
    try:
        game.check(replay.deal)
    except BadSetup as error:
        raise BadReplay(f"Its deal is not one that this game can be played from. {error}") from None
    if game.deal(replay.seed)["wall"] != replay.deal["wall"]:
        raise BadReplay("Its wall is not the one that its seed deals.")
    check_clock(replay.moves, replay.times_ms)
    found = HandOutcome.of(_played_again(replay, game))
    check_result(replay.result.model_dump(), found.model_dump())
    check_digest(document)
    return replay


def _played_again(replay: HandReplay, game: TableGame) -> TableState:
    moves, actors, state = replay.moves, replay.actors, game.start(replay.deal)
    if len(actors) != len(moves):
        raise BadReplay(f"Its moves number {len(moves)}, but its actors {len(actors)}.")
    for number, (actor, move) in enumerate(zip(actors, moves, strict=True), 1):
        try:
            state = game.play(state, actor, move)
        except MoveError as error:
            raise BadReplay(f'Move {number}, "{move}", cannot be played. {error}') from None
    if not state.is_over:
        raise BadReplay("Its moves stop before the hand is over.")
    return state
