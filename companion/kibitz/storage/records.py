"""What is stored about a game besides its journal, as plain values."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from typing import Any

LONGEST_NAME, LONGEST_NOTE = 24, 200
EARLIEST, LATEST = 0.0, 32_000_000_000.0
"""The times that every system can show as a date: from 1970 until the year 2984."""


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
    seats: tuple[tuple[str, tuple[float, float]], ...] = ()
    """Where players have marked themselves in the camera's picture, in its pixels."""
    until: int = 0
    """The time of day at which to stop, in minutes from 1 to midnight's 1440; 0 for none."""

    def renamed(self, names: Mapping[str, str]) -> "Settings":
        """Returns the same, with each player under their new name, and without those who have none."""
        return replace(
            self,
            uncoached=tuple(names[name] for name in self.uncoached if name in names),
            seats=tuple((names[name], place) for name, place in self.seats if name in names),
        )

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Settings":
        known = {field.name: stored[field.name] for field in fields(cls) if field.name in stored}
        for name, kind in ("mode", Mode), ("tone", Tone), ("uncoached", tuple):
            if name in known:
                known[name] = kind(known[name])
        known["seats"] = tuple((name, (x, y)) for name, (x, y) in known.get("seats", ()))
        return cls(**known)


@dataclass(frozen=True, slots=True)
class Setup:
    """What a game starts from."""

    game: str
    """Which game's engine plays it."""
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


class Scoring(StrEnum):
    """What a game's scores count."""

    POINTS = "points"
    LOWEST = "lowest"
    """Points, of which the fewest win."""
    STICKERS = "stickers"
    ROUNDS = "rounds"
    """Rounds won, or Power cards."""


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    score: int = 0
    rounds_won: int = 0
    fouls: int = 0
    bluffs: int = 0
    """Those that went unchallenged, and were shown up later."""
    bluffs_caught: int = 0
    won: bool = False
    """Whether the referee named them a winner of the game, alone or with others."""

    @property
    def row(self) -> tuple[str, int, int, int, int, int]:
        """All but `won`, which the database and a backup keep apart so that their older rows still hold."""
        return self.name, self.score, self.rounds_won, self.fouls, self.bluffs, self.bluffs_caught

    @classmethod
    def from_row(cls, row: Iterable[Any], *, won: bool) -> "Standing":
        name, score, rounds_won, fouls, bluffs, bluffs_caught = row
        return cls(name, score, rounds_won, fouls, bluffs, bluffs_caught, won)


def _renamed(standings: Iterable[Standing], names: Mapping[str, str]) -> tuple[Standing, ...]:
    return tuple(
        one if names[one.name] == one.name else replace(one, name=names[one.name]) for one in standings
    )


@dataclass(frozen=True, slots=True)
class GameOutcome:
    standings: tuple[Standing, ...]
    rounds: tuple[RoundRecord, ...] = ()
    winner: str | None = None
    finished: bool = False
    scoring: Scoring = Scoring.POINTS

    @property
    def champions(self) -> list[str]:
        return [one.name for one in self.standings if one.won]

    def renamed(self, names: Mapping[str, str]) -> "GameOutcome":
        """The same, with every player under another name."""
        rounds = tuple(
            replace(
                result,
                winner=names.get(result.winner or ""),
                scores={names.get(name, name): score for name, score in result.scores.items()},
            )
            for result in self.rounds
        )
        winner = names.get(self.winner or "")
        return replace(self, standings=_renamed(self.standings, names), rounds=rounds, winner=winner)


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
    scoring: Scoring = Scoring.POINTS
    note: str = ""

    @property
    def champions(self) -> list[str]:
        return [one.name for one in self.standings if one.won]

    def renamed(self, names: Mapping[str, str]) -> "Summary":
        """The same, with every player under another name."""
        return replace(self, standings=_renamed(self.standings, names), winner=names.get(self.winner or ""))


def showable(time: float) -> float:
    """Returns the nearest time that can be shown as a date."""
    return min(max(EARLIEST, time), LATEST)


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
