"""Check a server from outside: two bots race in a private room. It leaves their results behind."""

import argparse
import secrets
import sys
from contextlib import ExitStack
from functools import partial

from mahjong_client.api import ApiError, Client, Result
from mahjong_client.api.live_run import timed_run_of


def race(address: str) -> dict[str, Result]:
    with ExitStack() as stack:
        clients = [stack.enter_context(Client(address)) for _ in range(2)]
        for client in clients:
            client.join(f"Bot {secrets.token_hex(3)}", bot=True)
        code = clients[0].open_room(public=False).code
        rooms = [stack.enter_context(client.enter_room(code)) for client in clients]
        for room in rooms:
            room.ready()
        results = {}
        for client, room in zip(clients, rooms, strict=True):
            room.wait_until(partial(getattr, room, "run"), 60)
            assert room.run
            with client.play(room.run) as live:
                for move in timed_run_of(live).game.demo_moves(live.state):
                    live.play(move)
                results[room.run.id] = live.wait(60)
        return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("address")
    try:
        for run_id, result in race(parser.parse_args().address).items():
            print(f"Run {run_id} was {result.ended}, scoring {result.score:,}.")
    except ApiError as error:
        sys.exit(str(error))
