import pytest
from sqlalchemy import update

from mahjong_client import cli
from mahjong_server.infra.storage.schema import dailies, moves, results
from tests.harness.databases import execute
from tests.harness.servers import DAY, ThreadServer


@pytest.fixture
def audit(sqlite_url, clock, running, monkeypatch):
    """Audits a day that A, B and C finished in that order, over two pages."""
    monkeypatch.setattr("mahjong_client.commands.audit.MAX_PAGE_SIZE", 2)
    server = running(ThreadServer(clock, database_url=sqlite_url))
    for name, ms in [("A", 60_000), ("B", 70_000), ("C", 0)]:
        player = server.join(name)
        player.play(player.daily(), clock, ms, None if ms else ["a1b1", "resign"])
    return lambda: cli.main(["verify", "--day", "2026-03-02", "--server", server.url])


def test_a_day_is_audited_once_it_is_revealed(audit, clock, capsys):
    with pytest.raises(SystemExit, match="not yet revealed"):
        audit()
    clock.advance(DAY)
    audit()
    assert "Verified 3 runs" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        (update(results).filter_by(run_id=2).values(score=1), '#2 B: Its result gives "score"'),
        (update(results).filter_by(run_id=2).values(sort_key=0), "#2 A: It should rank above B"),
        (update(moves).filter_by(instance_id=3, seq=1).values(move="a1g5"), "#3 C: Move 1"),
        (update(dailies).values(seed="another"), "seed does not match its commitment"),
    ],
)
def test_an_audit_names_what_was_tampered_with(
    audit, clock, sqlite_url, capsys, tampering, finding
):
    execute(sqlite_url, tampering)
    clock.advance(DAY)
    with pytest.raises(SystemExit, match="fails the audit") as ended:
        audit()
    assert finding in capsys.readouterr().out + str(ended.value)
