"""Links that let someone in, as people paste them."""

import re
from typing import NamedTuple

from mahjong_client.api.address import server_url
from mahjong_client.api.errors import BadAddress
from mahjong_protocol.entry_links import INVITATION_PATH, SIGN_IN_PATH

_LINK = re.compile(
    rf"\(?(\S+?)({INVITATION_PATH}|{SIGN_IN_PATH})/?(?:\?\S*)?#(\w{{4}}(?:-\w{{4}})+)",
    re.IGNORECASE,
)


class EntryLink(NamedTuple):
    server: str
    code: str
    is_invitation: bool
    """If not, it signs an existing player in."""

    @classmethod
    def find(cls, text: str) -> "EntryLink | None":
        """The first in any text, such as a whole message.

        >>> EntryLink.find("Come and play (den:8000/invite#AB12-CD34-EF56-GH78)!")
        EntryLink(server='http://den:8000', code='AB12-CD34-EF56-GH78', is_invitation=True)
        """
        for found in filter(None, map(_LINK.match, text.split())):
            try:
                return cls(server_url(found[1]), found[3], found[2].lower() == INVITATION_PATH)
            except BadAddress:
                continue
        return None
