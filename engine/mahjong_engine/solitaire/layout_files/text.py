"""From a file's bytes to its text, however an editor has saved them, and names fit to show."""

import codecs
import json
import unicodedata

from mahjong_engine.solitaire.layout import MAX_NAME_LENGTH
from mahjong_engine.solitaire.layout_files.unchecked import UnreadableLayout

_DOS_END_OF_FILE = "\x1a"
_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling of Persian and of emoji.


def decoded(content: bytes) -> str:
    """With no byte order mark, and with lines that end in a line feed."""
    encoding = json.detect_encoding(content)  # It needs only that the text begin in ASCII.
    if encoding.startswith("utf-8"):
        content = content.removeprefix(codecs.BOM_UTF8)
        try:
            text = content.decode()
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    else:
        # Half a character means a cut-off file, which each format can tell for itself.
        text = content.decode(encoding, errors="ignore")
    text = text.lstrip("\ufeff").rstrip().rstrip(_DOS_END_OF_FILE)
    if "\0" in text:
        raise UnreadableLayout(
            "It is not text, as a layout file is. If it is an archive, unpack it."
        )
    if not text:
        raise UnreadableLayout("It is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def tidied(name: str) -> str:
    """On one line, with no control characters, and short enough for a layout's name."""
    start = " ".join(name.split())[: 10 * MAX_NAME_LENGTH]
    shown = "".join(c for c in start if c.isprintable() or c in _JOINERS)
    name = unicodedata.normalize("NFC", shown).strip()
    return name if len(name) <= MAX_NAME_LENGTH else f"{name[: MAX_NAME_LENGTH - 1].rstrip()}…"
