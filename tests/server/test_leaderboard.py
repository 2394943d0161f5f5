import random
from functools import partial
from itertools import pairwise

import pytest
from sqlalchemy import insert, select

from mahjong_server.infra.storage.schema import dailies, players, results
from mahjong_server.play.runs.queries import NewRun, insert_run
from mahjong_server.players.names import name_columns
from mahjong_server.results.leaderboards import pager, service
from tests.harness.databases import in_database
from tests.harness.wire import refusal

BOARD = "/leaderboards/match/daily/today"


def test_an_equal_score_does_not_displace_the_earlier_finish(server, clock):
    early, late = server.join("Zed"), server.join("Abe")
    first = early.play(early.daily(), clock, 60_000)
    second = late.play(late.daily(), clock, 60_000)
    assert first["score"] == second["score"]
    assert (first["rank"], second["rank"]) == (1, 2)
    assert server.standing() == ["Zed", "Abe"]


def test_a_score_of_zero_counts_and_ranks_by_time_above_any_resignation(server, clock):
    quitter, slowest, slow = (server.join(name) for name in ["Quitter", "Slowest", "Slow"])
    assert quitter.play(quitter.daily(), clock, 1_000, ["a1b1", "resign"])["score"] > 0
    assert slowest.play(slowest.daily(), clock, 1_500_000)["score"] == 0
    assert slow.play(slow.daily(), clock, 1_200_000)["score"] == 0
    assert server.standing() == ["Slow", "Slowest", "Quitter"]
    assert not slow.daily()["ranked"]


@pytest.fixture
def crowd(server, database_url):
    """Names in their true order, on a board with many ties and some runs that must not show."""
    chance = random.Random(1)
    rows = [
        (chance.randrange(4) * 10**12, chance.randrange(3), index, f"Zoë {index}", status)
        for index, status in enumerate(["ranked", "ranked", "held", "ranked", "void"] * 8)
    ]

    async def fill(connection):
        daily_id = await connection.scalar(select(dailies.c.id).filter_by(game="match"))
        for sort_key, finished_at, _, name, status in rows:
            player = {**name_columns(name), "recovery_hash": "", "created_at": 0}
            player_id = await connection.scalar(insert(players).returning(players.c.id), player)
            run = NewRun(player_id, "match", 1, {}, "daily", 0, None, True, daily_id)
            result = insert(results).values(
                run_id=await connection.run_sync(partial(insert_run, run)),
                daily_id=daily_id,
                status=status,
                ended="played",
                score=0,
                elapsed_ms=0,
                details={},
                sort_key=sort_key,
                finished_at=finished_at,
            )
            await connection.execute(result)

    in_database(database_url, fill)
    return [name for *_, name, status in sorted(rows) if status == "ranked"]


def ranked_names(page):
    return [(entry["rank"], entry["name"]) for entry in page["entries"]]


@pytest.mark.parametrize("first_steps", [1, 6, 100])
def test_a_search_with_many_matches_pages_alike_however_far_it_walks(
    server, crowd, monkeypatch, first_steps
):
    monkeypatch.setattr(service, "_FEW", 1)
    monkeypatch.setattr(pager, "_FIRST_STEPS", first_steps)
    found = [(rank, name) for rank, name in enumerate(crowd, 1) if "ë 1" in name]
    pages = [server.board(limit=2, search="e 1")]
    while pages[-1]["next"]:
        pages.append(server.board(limit=2, search="e 1", after=pages[-1]["next"]))
    assert [entry for page in pages for entry in ranked_names(page)] == found
    for above, below in pairwise(pages):
        assert server.board(limit=2, search="e 1", before=below["previous"]) == above


def test_pages_in_either_direction_agree_with_a_full_sort(server, crowd):
    for limit in [1, 5, 8, 24]:
        pages = [server.board(limit=limit)]
        while pages[-1]["next"]:
            pages.append(server.board(limit=limit, after=pages[-1]["next"]))
        assert [entry for page in pages for entry in ranked_names(page)] == [*enumerate(crowd, 1)]
        assert {page["total"] for page in pages} == {24}
        assert all(page["entries"] for page in pages)
        assert pages[0]["previous"] is None
        assert [server.board(limit=limit, before=p["previous"]) for p in pages[1:]] == pages[:-1]


def test_around_every_player_is_a_centred_slice_of_a_full_sort(server, crowd):
    for limit in [1, 4, 5, 30]:
        for index, name in enumerate(crowd):
            start = max(0, min(index - (limit - 1) // 2, len(crowd) - limit))
            expected = [*enumerate(crowd, 1)][start : start + limit]
            assert ranked_names(server.board(limit=limit, around=name.upper())) == expected


def test_a_bad_query_is_refused(server, crowd):
    assert refusal(server.get(BOARD, around="Zoë 2")) == (404, "not_on_board")
    for query in [
        {"limit": 0},
        {"limit": 201},
        {"after": "nonsense"},
        {"after": "牌"},
        {"around": "a\0"},
        {"around": crowd[0], "after": server.board(limit=1)["next"]},
    ]:
        assert refusal(server.get(BOARD, **query)) == (422, "invalid_request")
