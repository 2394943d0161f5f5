"""Rules are found by name and version."""

import pytest

from mahjong_engine.match.game import Match
from mahjong_engine.registry import GAMES
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.versions import GameRegistry
from tests.harness.rules import SmallMatch


@pytest.mark.parametrize("order", [(Match, SmallMatch), (SmallMatch, Match)])
def test_new_games_get_the_latest_rules_and_stored_ones_their_own(order):
    games = GameRegistry(*(rules() for rules in order), Solitaire())
    assert list(games) == ["match", "solitaire"]
    assert type(games["match"]) is type(games.find("match", 2)) is SmallMatch
    assert type(games.find("match", 1)) is type(games.require("match", 1)) is Match


@pytest.mark.parametrize(("name", "version"), [("match", 0), ("match", 99), ("chess", 1)])
def test_unknown_rules_are_not_stood_in_for(name, version):
    assert GAMES.find(name, version) is None
    with pytest.raises(LookupError, match=f"{name} version {version}"):
        GAMES.require(name, version)


def test_a_version_listed_twice_is_refused():
    with pytest.raises(ValueError, match="twice"):
        GameRegistry(Match(), Match())


def test_every_released_version_is_still_listed():
    released = {("match", 1), ("solitaire", 1), ("fujian", 1), ("hong-kong", 1)}
    assert released <= GAMES.versions.keys()
