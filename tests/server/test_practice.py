"""Deals, hints and results in words, with a name or without."""

from mahjong_client.api import Client
from mahjong_engine.match import MatchState
from mahjong_engine.match.careless import careless_moves
from mahjong_engine.match.solver import replayed
from tests.harness.servers import DAY, HOUR
from tests.harness.wire import refusal

START = MatchState.from_seed("game-0")
MOVES = list(careless_moves(START))
LATE = MOVES[:-12]  # Where the solver has little to search.


def test_a_program_with_no_name_lists_games_and_is_dealt_hinted_and_scored(server):
    with Client(server.url) as client:
        games = {game.name: (game.kind, game.raced) for game in client.games()}
        assert games["match"] == ("solo", True)
        assert games["fujian"] == ("table", False)
        dealt = client.deal("game-0")
        assert MatchState.from_deck(dealt.deal["deck"]) == START
        assert client.deal(client.deal().seed).seed != dealt.seed

        hint = client.hint(dealt, LATE)
        before = replayed(START, LATE)
        assert replayed(before, hint.moves).tiles_left < before.tiles_left
        assert replayed(before, hint.moves[:-1]).tiles_left == before.tiles_left
        onwards = client.hint(dealt, [*LATE, hint.moves[0]], hint)
        assert onwards.plan.line == hint.plan.line[1:]

        card = client.score_practice(dealt, MOVES, 60_000)
        assert card.score == 100_000 - 6_000 - 500 * replayed(START, MOVES).tiles_left
        assert card.lines[0] == ("Time", "1:00.00")
        assert "saved" not in card.note.lower()


def test_a_position_that_cannot_be_helped_is_refused(server):
    for path, changes, expected in [
        ("/hints", {"moves": ["a1c1"]}, (422, "invalid_request")),
        ("/hints", {"moves": MOVES}, (422, "invalid_request")),
        ("/hints", {"earlier": {"before": [], "line": ["zz"]}}, (422, "invalid_request")),
        ("/hints", {"seed": None}, (422, "invalid_request")),
        ("/hints", {"seed": "s18664"}, (422, "unplayable_seed")),
        ("/hints", {"seed": None, "run_id": "nothing"}, (404, "no_such_run")),
        ("/hints", {"game": "solitaire"}, (403, "no_hints")),
        ("/scorecards", {"elapsed_ms": 1}, (409, "run_open")),
        ("/scorecards", {"elapsed_ms": 1, "moves": ["resign"] * 2}, (422, "invalid_request")),
    ]:
        body = {"game": "match", "seed": "game-0", "moves": []} | changes
        assert refusal(server.post(path, **body)) == expected, changes


def test_a_daily_gets_no_hints_until_it_is_revealed(server, clock):
    player = server.join()
    ranked = player.daily()
    moves = list(careless_moves(MatchState.from_deck(ranked["deal"]["deck"])))

    def hint(run):
        return player.post("/hints", game="match", run_id=run["id"], moves=moves[:-5])

    assert refusal(hint(ranked)) == (403, "no_hints")
    player.play(ranked, clock, 60_000)
    again = player.daily()
    assert [run["hints_allowed"] for run in (ranked, again)] == [False, False]
    assert refusal(hint(ranked)) == refusal(hint(again)) == (403, "no_hints")
    assert player.practice()["hints_allowed"]

    clock.advance(DAY + HOUR)
    revealed = player.daily(day=ranked["day"])
    assert revealed["hints_allowed"]
    assert hint(revealed).status_code == 200


def test_a_scorecard_gives_the_standing_to_all_and_the_reward_to_its_player(server, clock):
    leader, player = server.join("Leader"), server.join("Mei")
    leader.play(leader.daily(), clock, 50_000)
    run = player.daily()
    path = f"/runs/{run['id']}/scorecard"
    assert refusal(player.get(path)) == (409, "run_open")
    result = player.play(run, clock, 60_000)
    assert refusal(server.get(path)) == (403, "run_hidden")

    with Client(server.url, player.token) as client:
        card = client.scorecard(run["id"])
        assert (card.score, card.standing) == (result["score"], "Rank 2 of 2")
        assert card.share.endswith(f"1-day streak\n{server.url}/beat/{run['id']}")
        assert card.reward.tickets == client.profile("Mei").tickets > 0
    seen = leader.get(path).json()
    assert (seen["standing"], seen["share"], seen["reward"]) == ("Rank 2 of 2", None, None)
