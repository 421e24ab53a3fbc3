"""What is stored about a game besides its journal, as plain values."""

import unicodedata
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from enum import StrEnum
from typing import Any

LONGEST_NAME = 24


class Mode(StrEnum):
    CAMERA = "camera"
    TAPS = "taps"
    SCORES = "scores"


class Tone(StrEnum):
    GENTLE = "gentle"
    STRICT = "strict"
    SILENT = "silent"


@dataclass(frozen=True, slots=True)
class Settings:
    """How the table wants to be served. None of it changes a ruling, so none of it is in the log."""

    mode: Mode = Mode.TAPS
    camera: str = ""
    """A camera's index or a stream's URL; empty for none."""
    tone: Tone = Tone.GENTLE
    uncoached: tuple[str, ...] = ()
    flat: bool = False
    """The tablet lies flat, so each seat is turned to face its player."""
    hints: bool = True
    """Something Wild! shows the ways to score."""
    shown: bool = False
    """Something Wild! cards are shown to the camera one by one, as the table does not fit the picture."""

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Settings":
        known = {field.name: stored[field.name] for field in fields(cls) if field.name in stored}
        for name, kind in ("mode", Mode), ("tone", Tone), ("uncoached", tuple):
            if name in known:
                known[name] = kind(known[name])
        return cls(**known)


@dataclass(frozen=True, slots=True)
class Setup:
    """What a game starts from."""

    game: str
    """Which `Game` plays it."""
    title: str
    header: str
    """The log's opening lines: the resolved edition, the players and the house rules."""


@dataclass(frozen=True, slots=True)
class RoundRecord:
    number: int
    winner: str | None
    points: int
    scores: Mapping[str, int]
    """Everyone's total after the round."""


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    score: int = 0
    rounds_won: int = 0
    fouls: int = 0


@dataclass(frozen=True, slots=True)
class Outcome:
    standings: tuple[Standing, ...]
    rounds: tuple[RoundRecord, ...] = ()
    winner: str | None = None
    finished: bool = False


@dataclass(frozen=True, slots=True)
class Summary:
    """A row of the history."""

    id: int
    title: str
    started: float
    updated: float
    standings: tuple[Standing, ...]
    rounds: int
    winner: str | None
    finished: bool


@dataclass(frozen=True, slots=True)
class Statistics:
    name: str
    games: int
    wins: int
    rounds_won: int
    best_score: int
    fouls: int


def clean_name(typed: str) -> str:
    """A name as it was meant: one line, with no control codes to reorder or break the text round it."""
    direction_codes = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    kept = (
        letter
        for letter in " ".join(unicodedata.normalize("NFC", typed).split())
        if unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in direction_codes
        and letter not in "\ufeff\u200b"
    )
    return "".join(kept).strip()[:LONGEST_NAME].strip()
