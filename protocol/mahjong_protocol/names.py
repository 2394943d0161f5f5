"""What counts as a name, and when two names are the same."""

import re
import unicodedata

MAX_NAME_LENGTH = 32

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # Formatting characters that Persian, Indic scripts and emoji need.
_UNSEEN = re.compile(f"[{_JOINERS}\u034f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(typed: str) -> str:
    """The name as it is stored. Raises `ValueError` with a sentence for the player."""
    name = unicodedata.normalize("NFC", typed.strip())
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"A name can be at most {MAX_NAME_LENGTH} characters long.")
    if has_control_characters(name):
        raise ValueError("A name cannot hold control characters.")
    if not any(_is_visible(character) for character in name):
        raise ValueError("A name needs at least one character.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, composition, surrounding space or unseen marks."""
    seen = _UNSEEN.sub("", name).strip()
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", seen).casefold())


def has_control_characters(text: str) -> bool:
    return any(unicodedata.category(c) in _UNPRINTABLE and c not in _JOINERS for c in text)


def _is_visible(character: str) -> bool:
    return unicodedata.category(character)[0] not in "MZ" and (
        character not in _JOINERS + _BLANK_LETTERS
    )
