"""What a host is asked before something is destroyed. `{name}` is whom or what it befalls."""

from typing import NamedTuple

from mahjong_protocol.tournament_words import CANCEL_DETAIL


class Question(NamedTuple):
    asked: str
    consequence: str
    answer: str


VOID = Question(
    "Void {name}?",
    "It leaves every board and record, and is ended if it is open. A ranked try stays spent.",
    "Void it",
)
GIVE_BACK = Question(
    "Give the ranked try back to {name}?",
    "The run that they had is ended and made void. This cannot be undone.",
    "Give it back",
)
RENAME = Question(
    "Rename {name}?", "Anyone can then take the old name, and links to it break.", "Rename them"
)
BAN = Question(
    "Ban {name}?",
    "They are shut out at once, their open games end, and their results leave every board. "
    "Lifting the ban brings the results back.",
    "Ban them",
)
RESET_CODE = Question(
    "Replace the recovery code of {name}?", "The one that they have stops working.", "Replace it"
)
WAY_BACK = Question(
    "Make a way back in for {name}?",
    "Whoever uses it becomes this player, and the old recovery code stops working. "
    "Be sure who is asking.",
    "Make the link",
)
UNINVITE = Question(
    "Withdraw {name}?", "Its link stops working. Those who have joined stay.", "Withdraw it"
)
CANCEL = Question("Cancel {name}?", CANCEL_DETAIL, "Cancel it")
