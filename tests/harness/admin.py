"""The host's commands."""

import pytest

from mahjong_server.cli import main
from mahjong_server.ops.admin import shell


@pytest.fixture
def admin(database_url, clock, monkeypatch, capsys):
    """Runs the command beside the server, and returns what it printed."""
    monkeypatch.setenv("MAHJONG_DATABASE_URL", database_url)
    monkeypatch.setattr(shell, "system_clock", clock)

    def run(*arguments):
        capsys.readouterr()
        main(["admin", *arguments])
        return capsys.readouterr().out

    return run
