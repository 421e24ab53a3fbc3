"""The append-only journal. Its current view is the game log."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from kibitz.follow import Origin


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the log. Its id outlives any change to its text."""

    id: int
    text: str
    origin: Origin = Origin.TAPPED
    time: float = 0.0
    runners_up: tuple[str, ...] = ()
    """The other cards that the camera thought this might be, likeliest first."""


@dataclass(frozen=True, slots=True)
class Add:
    entry: Entry
    before: int | None = None
    """The id of the entry that it goes in front of; with none it goes last."""


@dataclass(frozen=True, slots=True)
class Replace:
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


def _place(entries: list[Entry], entry_id: int) -> int:
    # Nearly every change is to the last few lines.
    for place in range(len(entries) - 1, -1, -1):
        if entries[place].id == entry_id:
            return place
    raise LookupError(f"no entry {entry_id}")
