import pytest

from mahjong_client import cli
from mahjong_client.api import Client
from mahjong_protocol.problems import Code
from tests.harness.servers import ThreadServer


@pytest.fixture
def server(sqlite_url, clock, running):
    return running(ThreadServer(clock, database_url=sqlite_url, review_rate=0))


def names_on(server, board):
    page = server.get(f"/leaderboards/match/{board}").raise_for_status().json()
    return [entry["name"] for entry in page["entries"]]


def test_top_prints_any_board_a_search_and_csv(crowd, server, capsysbinary):
    def top(*arguments):
        cli.main(["top", "--server", server.url, *arguments])
        return capsysbinary.readouterr().out

    last = names_on(server, "ratings")[-1]
    _, headings, row = top("--board", "ratings", "--search", last).decode().splitlines()
    assert "Rating" in headings
    assert row.split(maxsplit=1)[0] == "15"
    assert b"Week of Monday 23 February" in top("--board", "weekly", "--day", "2026-02-25")
    with Client(server.url) as client:
        assert top("--csv", "--day", "2026-03-01") == client.board_csv("daily", "2026-03-01")


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        (["--day", "2026/12/25"], "'2026/12/25' is not a date"),
        (["--day", ""], "'' is not a date"),
        (["--day", "2026-02-30"], "is not a date"),
        (["--limit", "0"], "from 1 to 200"),
        (["--board", "ratings", "--day", "today"], "has no days"),
        (["--csv", "--search", "a"], "whole board"),
    ],
)
def test_top_refuses_bad_arguments_before_it_asks_a_server(arguments, sentence, capsys, data_dir):
    with pytest.raises(SystemExit) as ended:
        cli.main(["top", *arguments])
    assert sentence in capsys.readouterr().err + str(ended.value)
    assert not data_dir.exists()


def test_top_lines_up_names_in_any_script(server, clock, capsys):
    for name in ["李雷", "Abcd"]:
        player = server.join(name)
        player.play(player.daily(), clock, 0, ["a1b1", "resign"])
    cli.main(["top", "--server", server.url])
    title, _, *rows = capsys.readouterr().out.splitlines()
    assert title.endswith("2 players")
    assert [row.split()[1] for row in rows] == server.standing()
    assert len({len(row.replace("李雷", "Abcd")) for row in rows}) == 1


@pytest.mark.parametrize(
    ("arguments", "code"),
    [(["--day", "2001-01-01"], Code.NO_SUCH_DAY), (["--around", "Nobody"], Code.NOT_ON_BOARD)],
)
def test_a_refused_command_ends_with_the_servers_reason(shared_server, arguments, code):
    with pytest.raises(SystemExit) as ended:
        cli.main(["top", "--server", shared_server.url, *arguments])
    refusal = ended.value.__context__.__cause__
    assert (refusal.code, str(refusal)) == (code, str(ended.value))


def test_a_board_that_a_game_lacks_is_named(shared_server):
    with pytest.raises(SystemExit, match="has no ratings board"):
        cli.main(
            ["top", "--server", shared_server.url, "--game", "solitaire", "--board", "ratings"]
        )


def test_an_unusable_data_folder_is_named(monkeypatch):
    monkeypatch.setenv("MAHJONG_DATA_DIR", f"{__file__}/data")
    with pytest.raises(SystemExit, match="Set MAHJONG_DATA_DIR"):
        cli.main(["top"])
