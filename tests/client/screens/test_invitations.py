import pytest

from mahjong_client.errors import LocalError
from mahjong_client.screens.shared.invitations import Invitation


@pytest.mark.parametrize(
    ("typed", "server"),
    [
        (" bcd-fgh ", None),
        ("den:8765 bcdfgh", "http://den:8765"),
        ("den:8765, BCD FGH", "http://den:8765"),
        ("Join (https://example.org/mahjong/rooms/bcdfgh).", "https://example.org/mahjong"),
    ],
)
def test_an_invitation_is_read_however_it_comes(typed, server):
    assert Invitation.read(typed) == (server, "BCDFGH")


@pytest.mark.parametrize("typed", ["", "BCD", "den:8765", "den:8765/rooms/123"])
def test_what_is_no_invitation_is_refused(typed):
    with pytest.raises(LocalError, match="6 letters"):
        Invitation.read(typed)
