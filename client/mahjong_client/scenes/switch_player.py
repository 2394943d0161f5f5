"""Choosing among the players who have signed in to this server from this computer."""

from functools import partial

from mahjong_client.preferences import SignIn
from mahjong_client.scenes.card import CardScene, card_row
from mahjong_client.scenes.joining import JoinScene
from mahjong_client.ui.controls import Button, RowButton, side_by_side

_PER_PAGE = 5


class PlayersScene(CardScene):
    heading = "Who is playing?"
    trouble_top = 476
    _first = 0

    def controls(self) -> list[Button]:
        stage, players = self.stage, self.stage.session.known_players
        buttons: list[Button] = []
        for index, player in enumerate(players[self._first :][:_PER_PAGE]):
            area, choose = card_row(88 + 54 * index, 46), partial(self._choose, player)
            if player.name == stage.session.name:
                buttons.append(RowButton(area, player.name, choose, "chosen", note="playing"))
            else:
                buttons.append(RowButton(area, player.name, choose))
        has_pages = len(players) > _PER_PAGE
        add, *more = side_by_side(card_row(372, 50), 1 + has_pages)
        buttons.append(Button(add, "Add a player", lambda: stage.push(JoinScene(stage))))
        buttons += [Button(area, "More →", self._turn_page) for area in more]
        return [*buttons, self.back_button()]

    def _turn_page(self) -> None:
        self._first += _PER_PAGE
        if self._first >= len(self.stage.session.known_players):
            self._first = 0

    def _choose(self, player: SignIn) -> None:
        self.stage.session.switch_to(player)
        self.stage.go_home()
