"""One engine for every edition of UNO. It names none of them."""

from kibitz.rules.uno.deck import Deck, Kind
from kibitz.rules.uno.edition import Edition, house_rules
from kibitz.rules.uno.edition_file import read_edition
from kibitz.rules.uno.flaws import answerable_faces, flaw
from kibitz.rules.uno.plays import fits
from kibitz.rules.uno.queries import (
    Awaited,
    awaited,
    carried_edition,
    summary,
    unseen,
    who_may_cheat,
    who_may_play,
)
from kibitz.rules.uno.referee import apply, start
from kibitz.rules.uno.scoring import champions, knock_out_bonus, titles
from kibitz.rules.uno.state import Answer, Bluff, Owed, Phase, RoundResult, State

__all__ = [
    "Answer",
    "Awaited",
    "Bluff",
    "Deck",
    "Edition",
    "Kind",
    "Owed",
    "Phase",
    "RoundResult",
    "State",
    "answerable_faces",
    "apply",
    "awaited",
    "carried_edition",
    "champions",
    "fits",
    "flaw",
    "house_rules",
    "knock_out_bonus",
    "read_edition",
    "start",
    "summary",
    "titles",
    "unseen",
    "who_may_cheat",
    "who_may_play",
]
