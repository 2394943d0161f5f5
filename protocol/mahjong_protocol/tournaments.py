"""Tournaments, their entrants and their standings."""

import re
from datetime import datetime
from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, AwareDatetime, Field

from mahjong_protocol.message import Message
from mahjong_protocol.names import clean_name
from mahjong_protocol.rooms import CODE_LETTERS

CODE_LENGTH = 10
"""Longer than a room's, since it is the key to results that stay."""
MOST_ENTRANTS = 200
LONGEST_NAME = 60
USUAL_ROUNDS, MOST_ROUNDS = 3, 12
SHORTEST_BREAK_S, USUAL_BREAK_S, LONGEST_BREAK_S = 5, 30, 900
MOST_DAYS_AHEAD = 366

Phase: TypeAlias = Literal["upcoming", "waiting", "racing", "break", "finished", "cancelled"]


def tournament_code(typed: str) -> str | None:
    """The code that was meant, whatever the case, spaces and dashes."""
    code = "".join(filter(str.isalnum, typed)).upper()
    return code if len(code) == CODE_LENGTH and set(code) <= set(CODE_LETTERS) else None


def code_in_link(typed: str) -> str:
    """The code in any of a tournament's addresses. Other text is left as it is."""
    address = re.search(r"/tournaments/(\w+)", typed, re.IGNORECASE)
    return address[1] if address else typed


def tournament_path(code: str) -> str:
    """Of its page on the site, and of its routes in the API."""
    return f"/tournaments/{code}"


def _clean_name(typed: str) -> str:
    return clean_name(typed, longest=LONGEST_NAME)


class CreateTournament(Message):
    name: Annotated[str, AfterValidator(_clean_name)] = Field(
        description=f"1–{LONGEST_NAME} characters once trimmed, with no control characters."
    )
    game: str
    starts_at: AwareDatetime = Field(description="From now to a year ahead.")
    rounds: int = Field(USUAL_ROUNDS, ge=1, le=MOST_ROUNDS)
    break_s: int = Field(USUAL_BREAK_S, ge=SHORTEST_BREAK_S, le=LONGEST_BREAK_S)
    public: bool = Field(False, description="If not, only those who have its code can find it.")
    timezone: str | None = Field(
        None, max_length=64, description="Whose hour it keeps if it repeats. The server's if null."
    )


class Tournament(Message):
    code: str
    name: str
    game: str
    public: bool
    creator: str | None = Field(description="Null once their account is deleted.")
    starts_at: datetime
    rounds: int
    break_s: int
    weekly: bool
    timezone: str
    capacity: int
    entrants: int
    rounds_played: int
    phase: Phase = Field(description="`waiting`: a round is due, and too few players are here.")
    next_round_at: datetime | None
    gives_up_at: datetime | None = Field(description="When it stops waiting for players.")
    closes_at: datetime | None = Field(description="When stragglers are stopped, once it is set.")
    ended_at: datetime | None
    winners: list[str]
    next_code: str | None = Field(description="Of the one that follows a weekly tournament.")
    status: str = Field(description="A few words, such as “Round 2 of 5”.")
    note: str | None = Field(description="A sentence, when something unusual has happened.")
    format: str = Field(description="Its rounds and its break, in words.")

    @property
    def is_over(self) -> bool:
        return self.ended_at is not None


class RoundScore(Message):
    place: int | None = Field(description="Null if the round earned them nothing.")
    points: int
    dropped: bool
    run_id: str | None = Field(description="Null if they missed the round.")
    figure: str = Field(description="Their result, or why they have none.")


class Entrant(Message):
    rank: int
    name: str
    points: int
    here: bool = Field(description="Whether they would be dealt into a round that began now.")
    has_left: bool = Field(description="They keep their points, and may join again.")
    rounds: list[RoundScore] = Field(description="One for each round that has been played.")


class TournamentDetails(Message):
    tournament: Tournament
    standings: list[Entrant] = Field(description="Everyone, the leader first.")
    you: Entrant | None
    scoring: list[str] = Field(description="The points and tie-breaks, in sentences.")
    may_cancel: bool


class ListedTournament(Tournament):
    joined: bool


class TournamentList(Message):
    current: list[ListedTournament] = Field(description="Those not yet over, the soonest first.")
    past: list[ListedTournament] = Field(description="The newest first.")
    next: str | None = Field(description="Pass it as `before` for more of the past.")
    may_create: bool


class TournamentWin(Message):
    name: str
    code: str | None = Field(description="Of one by link, only the winner is told it.")
    ended_at: datetime
    entrants: int
