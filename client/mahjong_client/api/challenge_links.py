"""“Beat my time” links, as people paste them."""

import re
from typing import NamedTuple

from mahjong_client.api.address import server_url
from mahjong_protocol.challenges import challenge_path

_LINK = re.compile(rf"(\S+?){challenge_path('')}([a-z0-9]+(?:-[a-z0-9]+)*)", re.IGNORECASE)


class ChallengeLink(NamedTuple):
    server: str
    run_id: str

    @classmethod
    def find(cls, text: str) -> "ChallengeLink | None":
        """The first in any text, such as a whole shared result. Raises `BadAddress`.

        >>> ChallengeLink.find("Rank 3 of 40\\n(example.org/mahjong/beat/0F3A?from=chat).")
        ChallengeLink(server='https://example.org/mahjong', run_id='0f3a')
        """
        for word in text.split():
            if found := _LINK.match(word):
                return cls(server_url(found[1].lstrip("(")), found[2].lower())
        return None

    def __str__(self) -> str:
        return self.server + challenge_path(self.run_id)
