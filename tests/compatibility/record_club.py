"""The part of a release's record that holds tries, a tournament and what a host has set."""

import asyncio
from urllib.parse import urlencode

from mahjong_engine.match.sprint import Sprint
from mahjong_server.infra.storage.database import Database
from mahjong_server.ops.admin import identity, invitations, players, tournaments
from mahjong_server.players.hosts import Host
from tests.harness.rooms import look_in
from tests.harness.tournaments import create, in_ms, turn_to_go
from tests.harness.waiting import eventually

_WEEK_MS = 7 * 86_400_000


def run_a_club(server, clock, admin, member):
    """Returns the paths whose answers show it all, and the best try."""
    tries = [_sprint(admin, clock, seconds) for seconds in (31, 27, None, 35, 29)]
    member.post(f"/runs/{tries[1]['id']}/retries", move=1).raise_for_status()
    played = _play_a_tournament(server, clock, admin, member)
    starts_at = in_ms(clock, _WEEK_MS).isoformat()
    weekly = _code_of(create(admin, clock, starts_at=starts_at, timezone="Europe/Paris"))
    asyncio.run(_host(server.database_url, clock, admin.name, member.name, weekly))
    eventually(lambda: server.get("/server").json()["notice"])
    paths = [
        f"/records/sprint?{urlencode({'name': admin.name})}",
        "/leaderboards/sprint/records/average/all-time",
        "/me/progress/sprint",
        f"/tournaments/{played}",
        f"/tournaments/{weekly}",
    ]
    return paths, tries[1]


def _code_of(response):
    return response.raise_for_status().json()["tournament"]["code"]


def _moves_for(run):
    game = Sprint()
    return game.demo_moves(game.start(run["deal"]))


def _sprint(player, clock, seconds):
    """With no time, the try is abandoned."""
    run = player.post("/runs", game="sprint", mode="try").raise_for_status().json()
    if seconds:
        player.play(run, clock, seconds * 1000, _moves_for(run))
    return run


def _play_a_tournament(server, clock, winner, loser):
    code = _code_of(create(winner, clock, rounds=1, public=True))
    path = f"/tournaments/{code}"
    for player in winner, loser:
        player.post(f"{path}/join").raise_for_status()
    with look_in(server, path, winner.token) as one, look_in(server, path, loser.token) as other:
        turn_to_go(server, clock, code, here=2)
        for player, socket, ms in (winner, one, 25_000), (loser, other, 3_000):
            run = socket.until("go")["run"]
            player.play(run, clock, ms, _moves_for(run))
        eventually(lambda: server.get(path).json()["tournament"]["winners"])
    return code


async def _host(url, clock, admin, member, weekly):
    host = Host(Database(url), clock, shell_user="host")
    await identity.set_name(host, "Fourth Floor Club")
    await identity.set_notice(host, "The cup is on Mondays.")
    await players.grant_admin(host, admin)
    await players.make_way_back(host, member, sign_out=False)
    await invitations.invite(host, 1, 2, "Visitors")
    await tournaments.make_weekly(host, weekly)
    await host.database.close()
