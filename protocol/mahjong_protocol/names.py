"""What counts as a name, when two names are the same, and what a search finds.

Both keys are stored. A change to either needs a migration that works them out again.
"""

import re
import unicodedata

MAX_NAME_LENGTH = 32

_EMPTY = "A name needs at least one character."
_UNPRINTABLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\u200c\u200d"  # Formatting characters that Persian, Indic scripts and emoji need.
# Unicode's Default_Ignorable_Code_Point, written out so that no library's upgrade changes a key.
_IGNORABLE = (
    "[\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
# Soft hyphens, zero-width spaces and direction marks, which no stored name holds.
_COPYING_MARKS = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
# Spaces, and the fillers and blanks that are drawn as one.
_GAP = re.compile(
    "[\\s\u115f\u1160\u2800\u3164\uffa0\ufffc\U00013441\U00013442\U00016fe4\U0001d159]+"
)
# The only emoji spelled in tag characters. Any other tags would be hidden text.
_TAG_FLAG = "|".join(
    "\U0001f3f4" + "".join(chr(0xE0000 + ord(letter)) for letter in region) + "\U000e007f"
    for region in ("gbeng", "gbsct", "gbwls")
)
_UNSEEN = re.compile(f"({_TAG_FLAG})|{_IGNORABLE}")
# Turkish pairs I with ı and İ with i, so in one language or another all four are one letter.
# A phone types ’ where a keyboard types '.
_SAME_LETTERS = str.maketrans("ıȷ‘’ʼ‐‒–−", "ij'''----")
_SECOND_DOT = re.compile("(?<=[ij])\u0307+")
# The combining accents, and the vowel points that Hebrew and Arabic usually leave out.
_ACCENT = re.compile(
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]"
)
_UNDECOMPOSED = re.compile("LATIN SMALL LETTER ([A-Z]) WITH .+")  # Such as ø, ł and đ.
_SPELLED_OUT = {"æ": "ae", "œ": "oe", "ð": "d", "þ": "th"}


def clean_name(typed: str, *, longest: int = MAX_NAME_LENGTH) -> str:
    """A new name as it is stored. Raises `ValueError` with a sentence for the player."""
    spaced = typed if has_control_characters(typed.strip()) else _single_spaced(typed)
    name = possible_name(spaced, longest=longest)
    if all(unicodedata.category(character)[0] in "MZ" for character in name_key(name)):
        raise ValueError(_EMPTY)
    return name


def possible_name(typed: str, *, longest: int = MAX_NAME_LENGTH) -> str:
    """A name that some release could have stored. Raises `ValueError` as `clean_name` does."""
    name = unicodedata.normalize("NFC", typed.strip())
    if len(name) > longest:
        raise ValueError(f"A name can be at most {longest} characters long.")
    if has_control_characters(name):
        raise ValueError("A name cannot hold control characters.")
    if not name:
        raise ValueError(_EMPTY)
    return name


def sought_name(typed: str) -> str:
    """A name to look up, less the marks that copying it from a chat or a page can add unseen."""
    return _COPYING_MARKS.sub("", typed).strip()


def name_key(name: str) -> str:
    """Equal for names that differ only in case, width, spacing or characters that do not show."""
    folded = _UNSEEN.sub(r"\1", _single_spaced(name))
    for form in ("NFD", "NFKD"):  # Unicode's compatibility caseless match.
        folded = unicodedata.normalize(form, folded).casefold()
    letters = unicodedata.normalize("NFKD", folded).translate(_SAME_LETTERS)
    return unicodedata.normalize("NFC", _single_spaced(_SECOND_DOT.sub("", letters)))


def search_key(text: str) -> str:
    """The `name_key` without its accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", name_key(text)))
    return unicodedata.normalize("NFC", "".join(map(_plain_letter, bare)))


def has_control_characters(text: str) -> bool:
    return any(
        unicodedata.category(character) in _UNPRINTABLE and character not in _JOINERS
        for character in re.sub(_TAG_FLAG, "", text)
    )


def _single_spaced(text: str) -> str:
    return _GAP.sub(" ", text).strip()


def _plain_letter(letter: str) -> str:
    found = _UNDECOMPOSED.fullmatch(unicodedata.name(letter, ""))
    return found[1].lower() if found else _SPELLED_OUT.get(letter, letter)
