"""Names as a server stores and finds them, those from earlier releases included."""

import asyncio
import sys
import unicodedata

import pytest
from sqlalchemy import column, insert, select, table

from mahjong_protocol.names import has_control_characters, name_key
from mahjong_protocol.replay_checks import verify
from mahjong_server.infra.problems import Problem
from mahjong_server.infra.storage.database import Database
from mahjong_server.infra.storage.migrate import maintain, migrate, upgrade
from mahjong_server.infra.storage.schema import players
from mahjong_server.ops.admin.players import rename
from mahjong_server.ops.backups.backup import back_up
from mahjong_server.ops.backups.restore import restore
from mahjong_server.players.credentials import recovery_hash
from mahjong_server.players.hosts import Host
from mahjong_server.players.names import name_columns
from tests.harness.databases import execute
from tests.harness.servers import ThreadServer
from tests.harness.wire import Player, refusal

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
# The first one's new key is the second one's old key.
NAMESAKES = ["Mei  Lin", "Mei Lin", "Mei\xa0Lin", "Mei Lin\u3164"]
OLD_NAMES = [*NAMESAKES, "İPEK", "ipek", "Zoë", "\U0001d159"]
GIVING_UP = ["a1b1", "resign"]


def names_on(page):
    return [entry["name"] for entry in page["entries"]]


def old_database(folder, names):
    """As 0.2.0 left it. Each player's recovery code is their number."""
    rows = [
        {
            "name": name,
            "name_key": name.casefold(),
            "recovery_hash": recovery_hash(str(number)),
            "created_at": 0,
        }
        for number, name in enumerate(names)
    ]

    def fill(connection):
        upgrade(connection, "0004")
        connection.execute(insert(table("players", *map(column, rows[0]))), rows)

    asyncio.run(maintain(url := f"sqlite:///{folder}/old.db", fill, writes=True))
    return url


@pytest.fixture(scope="module")
def old_backup(tmp_path_factory):
    folder = tmp_path_factory.mktemp("old")
    asyncio.run(back_up(old_database(folder, OLD_NAMES), folder / "backup.jsonl.gz"))
    return folder / "backup.jsonl.gz"


def test_a_name_is_taken_signed_in_to_and_found_however_it_is_typed(server, clock):
    ipek, zoe, _ = (server.join(name) for name in [f"İPEK {SCOTLAND}", "Zoë", "Zoe"])
    run = ipek.daily()
    ipek.play(run, clock, 1_000, GIVING_UP)
    zoe.play(zoe.daily(), clock, 2_000, GIVING_UP)
    typed = f"ipek\xa0 {SCOTLAND}\u3164"

    assert refusal(server.post("/players", name=typed)) == (409, "name_taken")
    signed_in = server.post("/sessions", name=typed, recovery_code=ipek.recovery_code)
    assert signed_in.json()["name"] == ipek.name
    assert ipek.name in names_on(server.board(around=typed))
    for sought, found in {"ipek": ipek, SCOTLAND: ipek, "zoe": zoe, "ZOË": zoe}.items():
        assert names_on(server.board(search=sought)) == [found.name]
    assert verify(ipek.get(f"/runs/{run['id']}/replay").content).replay.player == ipek.name


def test_a_name_pasted_with_unseen_marks_is_found(server, clock, admin):
    mei, viewer = server.join("Mei Lin"), server.join("Viewer")
    mei.play(mei.daily(), clock, 1_000, GIVING_UP)
    for pasted in "Mei Lin\u200b", "\ufeffMei L\xadin\n", "\u2068Mei Lin\u2069", "\u200eMei Lin":
        assert not server.post("/players", name=pasted).is_success
        assert server.post("/sessions", name=pasted, recovery_code=mei.recovery_code).is_success
        assert viewer.get("/profiles/match", name=pasted).json()["name"] == mei.name
        assert names_on(server.board(search=pasted)) == [mei.name]
        assert names_on(server.board(around=pasted)) == [mei.name]
        assert admin("rename", pasted, mei.name).startswith(mei.name)


def test_players_whose_names_now_collide_keep_everything(old_backup, database_url, clock, running):
    asyncio.run(restore(database_url, old_backup))
    server = running(ThreadServer(clock, database_url=database_url))
    for number, name in enumerate(OLD_NAMES):
        asked = {"name": name, "recovery_code": str(number)}
        player = Player(server, asked | server.post("/sessions", **asked).json())
        assert player.name == name
        assert (
            player.get("/profiles/match", name=name.lower()).json()["name"].lower() == name.lower()
        )
        assert player.get("/profiles/match", name=name).json()["name"] == name
        if name in NAMESAKES:
            player.play(player.daily(), clock, 1_000, GIVING_UP)
            assert names_on(server.board(around=name, limit=1)) == [name]

    assert sorted(names_on(server.board(search="mei lin"))) == sorted(NAMESAKES)
    assert names_on(server.board(search="2")) == []
    plainly = server.post("/sessions", name="mei lin", recovery_code="3")
    assert plainly.json()["name"] == NAMESAKES[3]


def test_a_shared_name_is_free_only_when_its_last_holder_has_gone(tmp_path, clock, running):
    asyncio.run(migrate(url := old_database(tmp_path, NAMESAKES[:2])))
    server = running(ThreadServer(clock, database_url=url))

    async def renamed(name, new_name):
        database = Database(url)
        try:
            await rename(Host(database, clock, shell_user="root"), name, new_name)
        finally:
            await database.close()

    asyncio.run(renamed("Mei  Lin", "First"))
    assert refusal(server.post("/players", name="Mei Lin")) == (409, "name_taken")
    with pytest.raises(Problem, match="taken"):
        asyncio.run(renamed("First", "MEI LIN"))
    asyncio.run(renamed("Mei Lin", "Second"))
    assert server.post("/players", name="Mei Lin").status_code == 201


@pytest.mark.slow
def test_migrated_keys_are_those_that_the_server_would_store(tmp_path):
    """If this fails, a key has changed: add a migration, and leave the earlier ones alone."""
    characters = [
        character
        for character in map(chr, range(sys.maxunicode + 1))
        if not has_control_characters(character)
        and (unicodedata.category(character) not in ("Cn", "Co") or not name_key(character))
    ]
    names = [f"{at} {'i'.join(characters[at : at + 12])}" for at in range(0, len(characters), 12)]
    asyncio.run(migrate(url := old_database(tmp_path, names)))
    stored = execute(url, select(*players.c[*name_columns("")]).order_by(players.c.id))
    assert [row._asdict() for row in stored] == [name_columns(name) for name in names]
