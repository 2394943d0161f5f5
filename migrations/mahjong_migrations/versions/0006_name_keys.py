"""Name keys that ignore spacing and unseen characters, and keys for searching without accents.

The functions are copies of the protocol's as they are at this revision, and must not follow it.
"""

import re
import unicodedata

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_IGNORABLE = (
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
_GAP = "[\\s\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U00016fe4\U0001d159]+"
_SAME_LETTERS = str.maketrans("ıȷ‘’ʼ‐‒–−", "ij'''----")
_ACCENT = (
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]"
)
_SPELLED_OUT = {"æ": "ae", "œ": "oe", "ð": "d", "þ": "th"}


def upgrade() -> None:
    op.add_column("players", sa.Column("shared_key", sa.Text()))
    op.add_column("players", sa.Column("search_key", sa.Text()))
    op.create_index("ix_players_shared_key", "players", ["shared_key"])

    connection = op.get_bind()
    everyone = connection.execute(sa.text("SELECT id, name, name_key FROM players ORDER BY id"))
    taken, changes = set(), []
    for player_id, name, old_key in everyone.all():
        key = _name_key(name)
        # No name holds a line break, so this is nobody's key.
        own, shared = (f"{key}\n{player_id}", key) if key in taken else (key, None)
        taken.add(key)
        search = None if own.isascii() and not shared else _without_accents(key)
        search = None if search == own else search
        if own != old_key or search is not None:
            changes.append({"id": player_id, "own": own, "shared": shared, "search": search})
    if changes:
        # In two steps, since one player's new key may be another's old one.
        aside = sa.text("UPDATE players SET name_key = :aside WHERE id = :id")
        connection.execute(aside, [{"id": c["id"], "aside": f"\t{c['id']}"} for c in changes])
        keys = "name_key = :own, shared_key = :shared, search_key = :search"
        connection.execute(sa.text(f"UPDATE players SET {keys} WHERE id = :id"), changes)


def _name_key(name: str) -> str:
    """No earlier release took a flag spelled in tags, so none needs keeping."""
    folded = re.sub(_IGNORABLE, "", re.sub(_GAP, " ", name))
    for form in ("NFD", "NFKD"):
        folded = unicodedata.normalize(form, folded).casefold()
    letters = unicodedata.normalize("NFKD", folded).translate(_SAME_LETTERS)
    letters = re.sub("(?<=[ij])\u0307+", "", letters)
    return unicodedata.normalize("NFC", re.sub(_GAP, " ", letters).strip())


def _without_accents(key: str) -> str:
    bare = re.sub(_ACCENT, "", unicodedata.normalize("NFD", key))
    return unicodedata.normalize("NFC", "".join(map(_plain_letter, bare)))


def _plain_letter(letter: str) -> str:
    found = re.fullmatch("LATIN SMALL LETTER ([A-Z]) WITH .+", unicodedata.name(letter, ""))
    return found[1].lower() if found else _SPELLED_OUT.get(letter, letter)
