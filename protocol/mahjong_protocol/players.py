"""Joining, signing in and out, and leaving."""

from datetime import datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from mahjong_protocol.message import Message
from mahjong_protocol.names import clean_name, possible_name, sought_name

Name = Annotated[
    str,
    AfterValidator(clean_name),
    Field(description="1–32 characters of any script once trimmed, with no control characters."),
]


class Join(Message):
    name: Name
    invite: str | None = Field(None, max_length=100, description="For an invite-only server.")
    bot: bool = Field(False, description="A program: marked as one, and never ranked or rated.")


class Joined(Message):
    name: str
    token: str
    recovery_code: str


class SignIn(Message):
    name: Annotated[str, AfterValidator(sought_name), AfterValidator(possible_name)]
    recovery_code: str = Field(max_length=100)


class SignedIn(Message):
    name: str
    token: str


class Linked(SignedIn):
    recovery_code: str | None = Field(
        default=None, description="A new one, if the code was a host's way back in."
    )


class LinkCode(Message):
    """Signs one more device in, once."""

    code: str
    expires_in_ms: int


class SignInByLink(Message):
    code: str = Field(max_length=100)


class Me(Message):
    name: str


class WhoAsks(Message):
    name: str | None = Field(description="Null for someone who is not signed in.")
    invite_needed: bool = Field(description="Whether a new name needs an invitation.")


class Session(Message):
    """One sign-in, which is to say one token."""

    id: str
    created_at: datetime
    current: bool = Field(description="Whether its token is the one that asked.")
    device: str | None = Field(None, description="Such as Safari on iPhone, where it is known.")


class DeleteMe(Message):
    recovery_code: str = Field(max_length=100)
