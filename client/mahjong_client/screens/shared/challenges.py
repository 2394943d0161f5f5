"""Making a “Beat my time” link, and following one."""

from mahjong_art.challenge_words import challenge_label
from mahjong_client.api import BadAddress, Run
from mahjong_client.api.challenge_links import ChallengeLink
from mahjong_client.errors import LocalError
from mahjong_client.screens.shared.hosting import address_for_others
from mahjong_client.ui import clipboard
from mahjong_client.ui.context import AppContext
from mahjong_client.ui.screen import Screen


def challenge_button_label(context: AppContext, run: Run) -> str:
    return challenge_label(run.game, "my" if run.player == context.session.name else "this")


def copy_challenge(context: AppContext, run_id: str) -> str:
    """Returns what to tell the player."""
    if (server := address_for_others(context)) is None:
        return "Friends cannot reach this server until you choose Host for friends, in Live race."
    link = str(ChallengeLink(server, run_id))
    if clipboard.copy(link):
        return "✓ Link copied. A friend gets this deal, and its ghost."
    return f"There is no clipboard here. The link is {link}"


def follow_challenge(context: AppContext, text: str) -> bool:
    """Whether the text held a link. One to another server connects to it first."""
    try:
        link = ChallengeLink.find(text)
    except BadAddress as error:
        raise LocalError(str(error)) from None
    if link is None:
        return False
    if link.server in (context.session.client.url, address_for_others(context)):
        context.navigator.open_challenge(link.run_id)
    else:
        context.after_sign_in = lambda navigator: navigator.open_challenge(link.run_id)
        context.navigator.connect(link.server)
    return True


def paste_challenge(screen: Screen) -> None:
    try:
        if not follow_challenge(screen.context, clipboard.paste()):
            raise LocalError("The clipboard holds no “Beat my time” link.")
    except LocalError as error:
        screen.show_error(error)
