"""Tokens, recovery codes and invitations.

All are long and random, so one round of SHA-256 guards them as well as a slow hash would.
A link code is short, but lasts only minutes.
"""

import secrets
import unicodedata
from hashlib import sha256

from mahjong_protocol.entry_links import code_in

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no letter looks like a digit.
_MISREADINGS = str.maketrans("OIL", "011")


def new_token() -> str:
    return secrets.token_urlsafe(32)


def new_recovery_code() -> str:
    """100 bits, in five groups that can be copied by hand."""
    return _new_code(groups=5)


def new_invitation() -> str:
    """80 bits. It is shorter than a recovery code, so that the two can be told apart."""
    return _new_code(groups=4)


def new_way_back_code() -> str:
    """60 bits. It is typed where a link code is, but lasts a day."""
    return _new_code(groups=3)


def new_link_code() -> str:
    """40 bits, to be typed from another screen."""
    return _new_code(groups=2)


def token_hash(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()


def recovery_hash(code: str) -> str:
    """The same however the code is typed: in any case, with any spacing or dashes."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", code)))
    return token_hash(letters.upper().translate(_MISREADINGS))


def link_hash(typed: str) -> str:
    """The same for a code and for the link that holds it."""
    return recovery_hash(code_in(typed))


invitation_hash = link_hash


def _new_code(groups: int) -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(groups))
