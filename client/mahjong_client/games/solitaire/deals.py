"""Numbered deals: starting one, and naming it."""

from mahjong_client.api import Client, Run
from mahjong_engine.solitaire.catalogue import LAYOUTS, any_number, numbered_deal, seed_for
from mahjong_engine.solitaire.dealing import deal_layout
from mahjong_engine.solitaire.game import Solitaire
from mahjong_engine.solitaire.layout import Layout
from mahjong_engine.solitaire.state import SolitaireState


def start_deal(client: Client, layout: Layout, number: int) -> Run:
    if layout in LAYOUTS:
        return client.start_practice(seed_for(layout, number), game=Solitaire.name)
    return client.start_own_deal(deal_layout(layout, str(number)), game=Solitaire.name)


def deal_another(client: Client, run: Run) -> Run:
    """A new deal on the same layout."""
    return start_deal(client, SolitaireState.from_setup(run.deal).layout, any_number())


def practice_title(run: Run) -> str:
    if run.seed is None:
        return f"{run.deal['layout']} · your own layout"
    numbered = numbered_deal(run.seed)
    return f"{run.deal['layout']} · " + (f"deal {numbered[1]}" if numbered else f"seed {run.seed}")
