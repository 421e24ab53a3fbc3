"""The append-only journal, whose current view is the game log, and the edits that taps and sightings make."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Any, Generic, TypeVar

from kibitz.rules.events import Event
from kibitz.rules.fouls import Foul
from kibitz.rules.messages import explain
from kibitz.rules.notation import format_event

S = TypeVar("S")

NEW = 0
"""The id of an entry that the journal has yet to number."""


class Origin(StrEnum):
    TAPPED = "tapped"
    SEEN = "seen"
    GUESSED = "guessed"


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log. Its id outlives any change to its text."""

    id: int
    text: str
    origin: Origin = Origin.TAPPED
    time: float = 0.0
    """When it was first written, by the wall clock."""
    runners_up: tuple[str, ...] = ()
    """The other cards that the camera thought this might be, likeliest first."""
    event: Event | None = field(default=None, compare=False)
    """The event that a follower wrote it for. Not stored."""
    seen_at: float = field(default=0.0, compare=False)
    """When that event happened, by the frames' clock. Not stored."""

    @classmethod
    def sighted(
        cls, event: Event, origin: Origin, seen_at: float, runners_up: tuple[str, ...] = (), id: int = NEW
    ) -> "Entry":
        """A follower's entry for an event."""
        return cls(id, _text_of(event), origin, 0.0, runners_up, event, seen_at)

    def logged(self) -> str:
        """Its line in the log of a followed recording, with the time and any doubt as a comment."""
        return f"{self.text}  # t={self.seen_at:.1f}" + (" guessed" if self.origin is Origin.GUESSED else "")


_text_of = lru_cache(4096)(format_event)  # a follower restates the whole round at each observation


@dataclass(frozen=True, slots=True)
class Add:
    entry: Entry
    before: int | None = None
    """The id of the entry that it goes in front of; with none it goes last."""


@dataclass(frozen=True, slots=True)
class Replace:
    """Puts an entry in the place of the one with its id."""

    entry: Entry


@dataclass(frozen=True, slots=True)
class Retract:
    id: int


class Rewind(StrEnum):
    UNDO = "undo"
    REDO = "redo"


Change = Add | Replace | Retract
Edit = tuple[Change, ...]
"""What one tap or one sighting changed. It is stored, undone and redone whole."""
JournalStep = Edit | Rewind


@dataclass(frozen=True, slots=True)
class Journal:
    entries: tuple[Entry, ...] = ()
    done: tuple[Edit, ...] = ()
    undone: tuple[Edit, ...] = ()
    steps: int = 0
    next_id: int = 1

    def numbered(self, changes: Iterable[Change], now: float) -> Edit:
        """The changes as an edit: a new entry gets its id and the time, and a replaced one keeps both.

        Raises `LookupError` for a change that names a missing entry.
        """
        edit: list[Change] = []
        next_id = self.next_id
        for change in changes:
            match change:
                case Add(entry, before):
                    edit.append(Add(replace(entry, id=next_id, time=now), before))
                    next_id += 1
                case Replace(entry):
                    old = self.entries[_place(self.entries, entry.id)]
                    runners_up, seen_at = entry.runners_up or old.runners_up, entry.seen_at or old.seen_at
                    edit.append(
                        Replace(replace(entry, time=old.time, runners_up=runners_up, seen_at=seen_at))
                    )
                case Retract():
                    edit.append(change)
        return tuple(edit)

    def then(self, *steps: JournalStep) -> "Journal":
        """The journal after these steps. Raises `LookupError` for one that names a missing entry."""
        done, undone, next_id = list(self.done), list(self.undone), self.next_id
        for step in steps:
            if step is Rewind.UNDO:
                undone.append(done.pop())
            elif step is Rewind.REDO:
                done.append(undone.pop())
            else:
                done.append(step)
                undone.clear()
                next_id = max([next_id, *(c.entry.id + 1 for c in step if isinstance(c, Add))])
        start, edits = ((), done) if Rewind.UNDO in steps else (self.entries, done[len(self.done) :])
        entries = _fold(start, edits)
        return Journal(entries, tuple(done), tuple(undone), self.steps + len(steps), next_id)

    @property
    def lines(self) -> list[str]:
        return [entry.text for entry in self.entries]


def _fold(start: Iterable[Entry], edits: Iterable[Edit]) -> tuple[Entry, ...]:
    entries = list(start)
    for edit in edits:
        for change in edit:
            match change:
                case Add(entry, before):
                    entries.insert(len(entries) if before is None else _place(entries, before), entry)
                case Replace(entry):
                    entries[_place(entries, entry.id)] = entry
                case Retract(entry_id):
                    del entries[_place(entries, entry_id)]
    return tuple(entries)


def _place(entries: Sequence[Entry], entry_id: int) -> int:
    # Nearly every change is to the last few lines.
    for place in range(len(entries) - 1, -1, -1):
        if entries[place].id == entry_id:
            return place
    raise LookupError(f"no entry {entry_id}")


@dataclass(frozen=True, slots=True)
class Ruling:
    """Why a line does not count: a foul, or what makes it unreadable."""

    cause: Foul | str

    @property
    def code(self) -> str:
        return "unreadable" if isinstance(self.cause, str) else self.cause.code

    @property
    def message(self) -> str:
        """The ruling as a sentence, in the app's language."""
        return self.cause if isinstance(self.cause, str) else explain(self.cause)

    @property
    def allowed_by(self) -> str | None:
        """The house rule that would allow it."""
        return None if isinstance(self.cause, str) else self.cause.allowed_by


@dataclass(frozen=True, slots=True)
class Move(Generic[S]):
    """An entry as the referee judged it."""

    entry: Entry
    event: Any
    """None for a line that an edit has left unreadable, such as one by a player who no longer joins."""
    before: S
    after: S
    foul: Ruling | None = None
