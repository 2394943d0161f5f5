"""The costliest games that the limits allow, and a long hand to look at."""

from collections.abc import Sequence

from sqlalchemy import insert

from mahjong_engine.game import Setup
from mahjong_engine.registry import SOLO_GAMES, TABLE_GAMES
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.layout import MAX_TILES, Layout
from mahjong_engine.solitaire.moves import shuffle_text, take_text
from mahjong_engine.table import choose
from mahjong_server.infra import limits
from mahjong_server.infra.storage import schema
from mahjong_server.infra.storage.database import Database

SOLITAIRE = SOLO_GAMES["solitaire"]
HAND_ID = "a" * 32


def largest_table() -> Setup:
    places = [(2 * (index % 25), 2 * (index // 25), 0) for index in range(MAX_TILES)]
    return deal_layout(Layout.of("Slab", places), "costliest")


def longest_line(deal: Setup) -> Sequence[str]:
    """Every shuffle that fits, then one match made and undone, until one move is left."""
    shuffle = shuffle_text(deal["faces"])
    shuffles = [shuffle] * (limits.LONG_MOVES_BYTES // len(shuffle))
    back_and_forth = [take_text(*SOLITAIRE.start(deal).open_pairs[0]), "undo"]
    return [*shuffles, *back_and_forth * SOLITAIRE.move_limit][: SOLITAIRE.move_limit - 1]


async def store_hand(database_url: str) -> None:
    """One that novices played, under `HAND_ID`. At a real table it would take minutes."""
    game = next(iter(TABLE_GAMES.values()))
    setup = game.deal("costliest")
    state, log = game.start(setup), list[tuple[int | None, str]]()
    while not state.is_over:
        if seats := game.to_act(state):
            log.append((min(seats), choose(game, game.view(state, min(seats)), "novice", "")))
        else:
            due = game.server_move(state)
            assert due
            log.append((None, due.move))
        state = game.play(state, *log[-1])
    database = Database(database_url)
    async with database.write() as connection:
        instance = insert(schema.instances).values(
            game=game.name, rules_version=game.rules_version, setup=setup, created_at=0
        )
        key = await connection.scalar(instance.returning(schema.instances.c.id))
        hand = {"id": key, "public_id": HAND_ID, "seed": "costliest", "number": 1}
        await connection.execute(insert(schema.hands).values(**hand, ended_at=0, total=0))
        await connection.execute(
            insert(schema.hand_seats).values(
                hand_id=key, game=game.name, stand_in=False, payment=0
            ),
            [{"seat": seat, "player_id": seat + 1} for seat in range(game.seats)],
        )
        await connection.execute(
            insert(schema.moves).values(instance_id=key, at=0),
            [{"seq": seq, "actor": who, "move": move} for seq, (who, move) in enumerate(log, 1)],
        )
    await database.close()
