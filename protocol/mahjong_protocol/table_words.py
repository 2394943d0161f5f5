"""What a table tells its viewer, in sentences."""

from collections.abc import Sequence

from pydantic import Field

from mahjong_engine.table import TABLE_GAMES, TableView
from mahjong_engine.table.moves import PASS, WIN, parse_move
from mahjong_engine.table.options import LENGTH
from mahjong_engine.table.view_types import ResultView
from mahjong_protocol.message import Message
from mahjong_protocol.table_aids import Offer

GAME_OVER = "The game is over."
LEAVE_QUESTION = "Leave the table?"
LEAVE_DETAIL = (
    "A bot will take your seat, and this hand still counts for you. "
    "If that leaves only bots, the game ends with it."
)
HAND_OVER = "Let a bot play for {name}"
TAKE_BACK = "A bot is playing for you. Take the seat back"

_THREE_GOLDS = "Three Golds"


class Ending(Message):
    """How a hand ended."""

    heading: str
    detail: str
    total: str = Field(description="With its unit. Empty for a drawn hand.")
    steps: list[str] = Field(description="How the total becomes the payments.")


class GameEnding(Message):
    heading: str
    detail: str
    order: list[int] = Field(description="The seats, the leader first.")
    places: list[int] | None = Field(description="By seat. An abandoned game has none.")


def progress_of(view: TableView) -> str:
    count, unit = str(view["options"][LENGTH.key]).split("-")
    hand = f"Hand {view['hand_number']}"
    return f"{hand} of {count}" if unit.startswith("hand") else f"{hand} · game of {count} {unit}"


def game_ending_of(
    view: TableView,
    names: Sequence[str],
    viewer: int | None,
    have_left: Sequence[bool],
    is_abandoned: bool,
) -> GameEnding:
    """Whoever has left comes last."""
    merits = [
        (not left, seat["score"]) for left, seat in zip(have_left, view["seats"], strict=True)
    ]
    order = sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
    if is_abandoned:
        cause = (
            "Its players stopped playing"
            if viewer is None
            else "It was left unfinished for too long"
        )
        detail = f"{cause}. These scores are final."
        return GameEnding(heading="The game was abandoned", detail=detail, order=order, places=None)
    places = [1 + sum(other > merit for other in merits) for merit in merits]
    is_tied = places.count(1) > 1
    heading = "The game is tied" if is_tied else f"{_wins(order[0], names, viewer)} the game"
    return GameEnding(heading=heading, detail="Final scores", order=order, places=places)


def ending_of(view: TableView, names: Sequence[str], viewer: int | None) -> Ending | None:
    if (result := view["result"]) is None:
        return None
    if (winner := result["winner"]) is None:
        detail = "The wall ran out, and nobody pays."
        return Ending(heading="A drawn hand", detail=detail, total="", steps=[])
    heading = _wins(winner, names, viewer)
    # It needs no sets, so the tiles alone would not say why the hand is over.
    if any(line["label"] == _THREE_GOLDS for line in result["lines"]):
        heading += f" with {_THREE_GOLDS}"
    total, rules = result["total"], TABLE_GAMES[view["game"]].rules
    return Ending(
        heading=heading,
        detail=_how_it_was_won(view, result, names, viewer),
        total=f"{total} {result['unit'].removesuffix('s') if total == 1 else result['unit']}",
        steps=list(rules.explain_debts(total, result["discarder"] is None)),
    )


def status_of(
    view: TableView, names: Sequence[str], offers: Sequence[Offer], unready: Sequence[str]
) -> str:
    """What the table is waiting for, as far as this viewer may know."""
    you, name = view.get("you"), names[view["turn"]]
    if view["result"]:
        return f"Waiting for {', '.join(unready)}." if unready else "The hand is over."
    if you and you["answer"]:
        verb = parse_move(you["answer"])[0]
        return f"You {'passed' if verb == PASS else f'claimed a {verb}'}. Waiting for the others…"
    if offers:
        return _question(offers, is_claim=view["offer"] is not None)
    if you and WIN in you["moves"]:
        return "Taking the win for you…"
    if view["offer"] is None:
        return f"{name} is to discard."
    whose = "Your" if you and you["seat"] == view["turn"] else f"{name}’s"
    return f"{whose} {'kong' if view['phase'] == 'robbing' else 'discard'} is open to claims."


def _wins(seat: int, names: Sequence[str], viewer: int | None) -> str:
    return "You win" if seat == viewer else f"{names[seat]} wins"


def _question(offers: Sequence[Offer], is_claim: bool) -> str:
    verbs = [*dict.fromkeys(offer.verb for offer in offers)]
    if verbs == ["discard"]:
        return "Your turn. Discard a tile."
    listed = f"{', '.join(verbs[:-1])} or {verbs[-1]}"
    return f"You can {listed}." if is_claim else f"Your turn. You can {listed}."


def _how_it_was_won(
    view: TableView, result: ResultView, names: Sequence[str], viewer: int | None
) -> str:
    if (giver := result["discarder"]) is None:
        if not any(seat["discards"] or seat["melds"] for seat in view["seats"]):
            return "At the deal"
        return "On a kong’s replacement" if result["source"] == "kong" else "Self-drawn"
    whose = "your" if giver == viewer else f"{names[giver]}’s"
    return f"Robbing {whose} kong" if result["source"] == "robbed" else f"On {whose} discard"
