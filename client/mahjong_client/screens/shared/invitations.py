"""An invitation is a room's or a tournament's web address, which serves game and browser alike."""

import re
from ipaddress import ip_address
from typing import NamedTuple

import ifaddr

from mahjong_client.api.address import server_url
from mahjong_client.errors import LocalError
from mahjong_protocol.rooms import CODE_LENGTH, room_code
from mahjong_protocol.tournaments import CODE_LENGTH as TOURNAMENT_CODE_LENGTH
from mahjong_protocol.tournaments import tournament_code, tournament_path


class Invitation(NamedTuple):
    server: str | None
    """`None` is the server that the player is on."""
    code: str

    @classmethod
    def read(cls, typed: str) -> "Invitation":
        """A code, a page's address (even in mid-sentence), or an address and then a code."""
        if code := _code_in(typed):
            return cls(None, code)
        link = re.search(r"(\S+)/(?:rooms|tournaments)/(\w+)", typed, re.IGNORECASE)
        found = link or re.fullmatch(r"\s*(\S+?)[\s,]+(.+?)\s*", typed)
        if found and (code := _code_in(found[2])):
            return cls(server_url(found[1].lstrip("(")), code)
        raise LocalError(
            f"A room's code is {CODE_LENGTH} letters, and a tournament's {TOURNAMENT_CODE_LENGTH}. "
            "Or paste a whole invitation."
        )

    def __str__(self) -> str:
        path = tournament_path(self.code) if tournament_code(self.code) else f"/rooms/{self.code}"
        return self.server + path if self.server else self.code


def _code_in(typed: str) -> str | None:
    return room_code(typed) or tournament_code(typed)


def network_address() -> str | None:
    """This computer's address on the local network, as best it can be told."""
    addresses = [
        ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)
    ]
    usable = [
        a for a in addresses if not (ip_address(a).is_loopback or ip_address(a).is_link_local)
    ]
    # Home routers hand out 192.168 and 10. Docker's bridges, which no friend can reach, are 172.
    return min(
        usable, key=lambda a: (not a.startswith("192.168."), a.startswith("172.")), default=None
    )
