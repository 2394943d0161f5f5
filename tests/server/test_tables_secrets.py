"""Changing the tiles that someone cannot see changes nothing that they are sent, nor when."""

import json
from random import Random

import pytest

from mahjong_engine.registry import TABLE_GAMES
from mahjong_engine.tiles import shuffled
from mahjong_server.play.tables.hand import Hand, HandRecord, SeatOccupant
from mahjong_server.play.tables.schedule import deadline_of
from tests.harness.tables import Chair, deal_from, hurry, play_on

TURNS = 6
pytestmark = pytest.mark.parametrize("game", TABLE_GAMES.values(), ids=TABLE_GAMES)


def wall_with_other_secrets(game, variation):
    """The dealer's tiles and both ends of the wall stay. Other hands mix with its middle."""
    wall, held = list(shuffled(game.rules.tiles, "secrets")), 3 * game.rules.sets + 1
    gold = game.start(game.deal("secrets")).gold
    hidden = [*range(held + 1, 4 * held + 1), *range(4 * held + 1 + TURNS, len(wall) - 25)]
    places = [at for at in hidden if wall[at] not in {gold, *game.rules.bonus_faces}]
    tiles = Random(variation).sample([wall[at] for at in places], len(places))
    for at, tile in zip(places, tiles, strict=True):
        wall[at] = tile
    return wall


def transcripts(server, game, players):
    """What the dealer and a spectator hear as all pass and throw their draws, and the claims."""
    host, *guests = players
    path = f"/rooms/{host.post('/rooms', game=game.name).json()['code']}"
    for request in [f"{path}/join", f"{path}/ready"]:
        for player in [*guests, host]:
            player.post(request).raise_for_status()
    chairs, spectator = [Chair(server, path, player) for player in players], Chair(server, path)
    claims = []

    def meekly(view):
        you = view["you"]
        claims.extend((view["prompt"], you["seat"]) for _ in you["moves"][1:2] if view["offer"])
        return "pass" if view["offer"] else f"discard {you['drawn']}"

    table = play_on(chairs, until=lambda view: view["prompt"] > 2 * TURNS, pick=meekly)
    spectator.at_prompt(table["view"]["prompt"])
    assert [message["table"]["view"]["prompt"] for message in spectator.heard] == [
        message["number"] for message in spectator.heard
    ], "a hidden answer caused a message"
    heard = [
        [{**message, "number": None} for message in socket.heard if message.get("table", True)]
        for socket in (chairs[0], spectator)
    ]
    return json.dumps(heard).replace(table["hand"], ""), claims


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_a_seat_and_a_spectator_are_sent_the_same_whatever_is_hidden(game, server, monkeypatch):
    walls = {f"variation {n}": wall_with_other_secrets(game, n) for n in range(2)}
    hurry(monkeypatch, answers_for_people=False)
    deal_from(monkeypatch, *walls)
    monkeypatch.setattr("mahjong_engine.table.setups.shuffled", lambda _, seed: walls[seed])
    players = [server.join(name) for name in ("Ann", "Bo", "Cy", "Di")]
    (one, its_claims), (other, other_claims) = (transcripts(server, game, players) for _ in walls)
    assert its_claims != other_claims
    assert one == other
    assert "variation" not in one + players[0].get("/me/export").text


def test_bots_settle_a_discard_at_one_time_whether_or_not_they_can_claim(game):
    occupants = (SeatOccupant(1, "Ann", False, None, False),)
    occupants += tuple(SeatOccupant(n, "Bot", True, "expert", False) for n in (2, 3, 4))
    deadlines, could_claim = set(), set()
    for variation in range(20):
        setup = {**game.deal("secrets"), "wall": wall_with_other_secrets(game, variation)}
        hand = Hand.dealt(HandRecord(1, "", game, "", setup, 0, 1, 1, 10**9), occupants)
        hand = hand.after(0, game.legal_moves(hand.state, 0)[-1], 100)
        deadlines.add(deadline_of(hand))
        could_claim.add(any(game.legal_moves(hand.state, seat)[1:] for seat in (1, 2, 3)))
    assert (len(deadlines), could_claim) == (1, {True, False})
