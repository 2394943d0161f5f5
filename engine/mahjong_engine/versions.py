"""Games by name and rules version."""

from typing import Any, TypeVar

from mahjong_engine.game import Game

AnyGame = TypeVar("AnyGame", bound=Game[Any])


class GameRegistry(dict[str, AnyGame]):
    """Maps a name to its latest rules, for new games. `find` gives a stored game its own."""

    def __init__(self, *games: AnyGame) -> None:
        self.versions: dict[tuple[str, int], AnyGame] = {}
        for game in games:
            if self.find(game.name, game.rules_version):
                raise ValueError(f"Version {game.rules_version} of {game.name} is listed twice.")
            self.versions[game.name, game.rules_version] = game
            if game.name not in self or game.rules_version > self[game.name].rules_version:
                self[game.name] = game

    def find(self, name: str, rules_version: int) -> AnyGame | None:
        """That version's rules, or `None` if this release does not have them."""
        return self.versions.get((name, rules_version))

    def require(self, name: str, rules_version: int) -> AnyGame:
        """That version's rules. Raises `LookupError`."""
        if game := self.find(name, rules_version):
            return game
        raise LookupError(f"No rules for {name} version {rules_version}.")
