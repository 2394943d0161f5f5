"""Reads the keys that the manual names, spelled as xdotool spells them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]
ARROWS = ("Left", "Right", "Up", "Down")

_ABOUT_THE_SERVER = {"hosting.md", "operating.md"}
_SPELLINGS = {
    **dict(zip("←→↑↓", ARROWS, strict=True)),
    "Esc": "Escape",
    "Enter": "Return",
    "Space": "space",
    "Backspace": "BackSpace",
    "Page Up": "Prior",
    "Page Down": "Next",
    "Its number": "2",
}
_NAMED = r"Page Up|Page Down|Esc|Escape|Enter|Space|Backspace|Tab|F\d\d?|[Aa]rrows?"
_MODIFIERS = r"(?P<held>(?:(?:Ctrl|Shift|Alt) ?\+ ?)*)"
_IN_A_KEYBOARD_COLUMN = rf"{_NAMED}|Home|End|Delete|Its number|[A-Z0-9]|[←→↑↓](?: [←→↑↓])*"
# In a sentence, “A” and “I” are words, and “Home” is a screen, unless a modifier comes first.
_IN_A_SENTENCE = rf"{_NAMED}|[B-HJ-Z]|(?:(?<=\+)|(?<=\+ ))(?:[A-Z][a-z]*|[←→↑↓](?: [←→↑↓])*)"
_NOT_PROSE = re.compile(r"```.*?```|`[^`]*`|\*\*.*?\*\*|\]\(.*?\)", re.DOTALL)


def _keys_in(text, names):
    for found in re.finditer(rf"(?<![\w’'/+-]){_MODIFIERS}(?P<key>{names})(?![\w’'/-])", text):
        held, key = found["held"].replace(" ", "").lower(), found["key"]
        if key.lower().startswith("arrow"):
            keys = ARROWS
        else:
            parts = key.split() if key[0] in "←→↑↓" else [key]
            keys = [_SPELLINGS.get(one, one.lower() if len(one) == 1 else one) for one in parts]
        yield from (held + one for one in keys)


def keys_named_in(markdown):
    keys, column = set(), None
    for line in _NOT_PROSE.sub(" ", markdown).splitlines():
        cells = [cell.strip() for cell in line.split("|")] if line.startswith("|") else []
        if not cells:
            column = None
        elif column is not None:
            keys.update(_keys_in(cells.pop(column), _IN_A_KEYBOARD_COLUMN))
        elif headed := {"Keyboard", "Key", "Keys"}.intersection(cells):
            column = cells.index(headed.pop())
        keys.update(_keys_in(" ".join(cells) or line, _IN_A_SENTENCE))
    return keys


def documented_keys():
    """(the page's name, a key), for every page that is about the window."""
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    pages = [page for page in pages if page.name not in _ABOUT_THE_SERVER]
    return {(page.name, key) for page in pages for key in keys_named_in(page.read_text("utf-8"))}
