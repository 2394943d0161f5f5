"""Four-player tables, spoken by hand."""

from itertools import count

from mahjong_engine.table import TABLE_GAMES, TableGame, choose
from tests.harness.wire import Socket

QUICK_SEEDS = {"fujian": "s11", "hong-kong": "s29"}
"""With `best_move` and expert bots, the third seat wins these within a few turns."""
THREE_GOLDS = "one"
"""A Fujian hand that is over as it is dealt."""

_SERVER = "mahjong_server.play.tables"


def look_often(monkeypatch):
    """Servers in this process notice at once that the hand clock has moved."""
    monkeypatch.setattr(f"{_SERVER}.feed.TableFeed.poll_s", 0.05)
    monkeypatch.setattr(f"{_SERVER}.turn_scheduler.TAKEOVER_DELAY_MS", 0)


def deal_from(monkeypatch, *seeds):
    """Hands come from these seeds, and then from others that are the same in every test."""
    given, numbers = iter(seeds), count()
    monkeypatch.setattr(
        f"{_SERVER}.dealing.new_seed", lambda: next(given, None) or f"table {next(numbers)}"
    )


def hurry(monkeypatch, answers_for_people=True):
    """Bots do not pause, and a discard need not stay open, so play needs no clock.

    Unless the server `answers_for_people`, they must make even the moves that are no choice.
    """
    if answers_for_people:
        monkeypatch.setattr(f"{_SERVER}.schedule._pause_ms", lambda hand: 0)
    owed = TableGame.server_move
    monkeypatch.setattr(
        TableGame, "server_move", lambda *it: (move := owed(*it)) and move._replace(after_ms=0)
    )
    for pause in "BOT_TURN_MS", "BOT_OPENING_MS", "BOT_ANSWER_MS", "STAND_IN_GRACE_MS":
        monkeypatch.setattr(f"{_SERVER}.schedule.{pause}", 0)
    monkeypatch.setattr(f"{_SERVER}.turn_scheduler.TAKEOVER_DELAY_MS", 0)
    deal_from(monkeypatch)


def best_move(view):
    return choose(TABLE_GAMES[view["game"]], view, "expert", "test")


def lay_table(server, game, *names, **options):
    """The path of a room with these people in its first seats and bots in the rest, all ready."""
    host, *guests = players = [server.join(name) for name in names]
    opened = host.post("/rooms", game=game, options=options).raise_for_status()
    path = f"/rooms/{opened.json()['code']}"
    for guest in guests:
        guest.post(f"{path}/join").raise_for_status()
    for _ in range(4 - len(players)):
        host.post(f"{path}/bots", level="expert").raise_for_status()
    for player in players:
        player.post(f"{path}/ready").raise_for_status()
    return path, players


class Chair(Socket):
    """A table's socket, from the moment that it shows a hand."""

    def __init__(self, server, path, player=None):
        super().__init__(f"ws://127.0.0.1:{server.port}/api/v1{path}/table")
        self.table = None
        self.send({"type": "hello", "token": player and player.token})
        self.when(lambda table: table)

    @property
    def view(self):
        return self.table["view"]

    def receive(self):
        message = super().receive()
        self.table = message.get("table", self.table)
        return message

    def when(self, condition):
        while not (self.table and condition(self.table)):
            self.receive()
        return self.table

    def at_prompt(self, prompt):
        return self.when(lambda table: table["view"]["prompt"] >= prompt)

    def ask(self, kind, **fields):
        """`ack`, or the code of the rejection."""
        self.send({"type": kind, "hand": self.table["hand"], **fields})
        return self.answer()

    def answer(self):
        while (message := self.receive())["type"] == "table":
            pass
        return message.get("code", message["type"])

    def play(self, move, **fields):
        return self.ask("move", **{"prompt": self.view["prompt"], "move": move, **fields})


def play_on(chairs, until=lambda view: view["result"], pick=best_move):
    """Each answers every prompt, in step. Returns the first one's table."""
    while not until(chairs[0].view):
        prompt = chairs[0].view["prompt"]
        for chair in chairs:
            chair.at_prompt(prompt)
            if chair.view["prompt"] == prompt and chair.view["you"]["moves"]:
                assert chair.play(pick(chair.view)) == "ack"
        chairs[0].at_prompt(prompt + 1)
    for chair in chairs:
        chair.at_prompt(chairs[0].view["prompt"])
    return chairs[0].table
