"""Choosing among the players who have signed in to this server from this computer."""

from functools import partial

from mahjong_client.local.preferences import SavedSignIn
from mahjong_client.ui.controls import Button, RowButton, side_by_side
from mahjong_client.ui.form_screen import FormScreen, card_row

_PER_PAGE = 5


class SwitchPlayerScreen(FormScreen):
    heading = "Who is playing?"
    error_top = 476
    _first = 0

    def controls(self) -> list[Button]:
        context, players = self.context, self.context.session.known_players
        buttons: list[Button] = []
        for index, player in enumerate(players[self._first :][:_PER_PAGE]):
            area, choose = card_row(88 + 54 * index, 46), partial(self._choose, player)
            if player.name == context.session.name:
                buttons.append(RowButton(area, player.name, choose, "chosen", note="playing"))
            else:
                buttons.append(RowButton(area, player.name, choose))
        has_pages = len(players) > _PER_PAGE
        add, *more = side_by_side(card_row(372, 50), 1 + has_pages)
        buttons.append(Button(add, "Add a player", self.navigator.open_join))
        buttons += [Button(area, "More →", self._turn_page) for area in more]
        return [*buttons, self.back_button()]

    def _turn_page(self) -> None:
        self._first += _PER_PAGE
        if self._first >= len(self.context.session.known_players):
            self._first = 0

    def _choose(self, player: SavedSignIn) -> None:
        self.context.session.switch_to(player)
        self.navigator.go_home()
