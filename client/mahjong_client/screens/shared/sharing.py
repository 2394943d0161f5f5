"""Copies a result's share text, which the server words."""

from collections.abc import Callable
from functools import partial

from mahjong_client.api import Client
from mahjong_client.api.challenge_links import ChallengeLink
from mahjong_client.errors import LocalError
from mahjong_client.local.downloads import save_download
from mahjong_client.screens.shared.hosting import address_for_others
from mahjong_client.ui import clipboard
from mahjong_client.ui.screen import Screen


def share_run(screen: Screen, run_id: str, say: Callable[[str], object]) -> None:
    """`say` is told where the text went. It is fetched afresh, since places change all day."""
    client, server = screen.context.session.client, address_for_others(screen.context)
    screen.run_task(partial(_fetch_text, client, run_id, server), lambda text: say(_copy(text)))


def _fetch_text(client: Client, run_id: str, server: str | None) -> str:
    if (text := client.scorecard(run_id, solve_par=True).share) is None:
        raise LocalError("That run has no result to share.")
    # A private server's own link would lead a friend to their own computer.
    words, _, _ = text.rpartition("\n")
    return f"{words}\n{ChallengeLink(server, run_id)}" if server else words


def _copy(text: str) -> str:
    if clipboard.copy(text):
        return "✓ Copied, with no spoilers. Paste it anywhere."
    return f"There is no clipboard here. {save_download('mahjong-result.txt', text.encode())}"
