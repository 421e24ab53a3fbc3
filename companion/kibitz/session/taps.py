"""What the players did to a followed game, as plain values that can be saved and done again."""

from collections.abc import Sequence
from dataclasses import dataclass

from kibitz.journal import Add, Change, Entry, Replace
from kibitz.session.corrections import add, remove, rewrite


@dataclass(frozen=True, slots=True)
class TappedLine:
    """A line that the players added to the log."""

    time: float
    text: str


@dataclass(frozen=True, slots=True)
class TappedAnswer:
    """An answer to the open question. With a `topic`, it is only for one on that topic and `player`."""

    time: float
    answer: str
    topic: str = ""
    player: str = ""


@dataclass(frozen=True, slots=True)
class LineChange:
    """A line that was added (there is no `old`), removed (there is no `new`) or rewritten."""

    old: str = ""
    new: str = ""
    back: int = 0
    """How many lines of the log came after it. Ids would not do, since another follower gives other ones."""


@dataclass(frozen=True, slots=True)
class TappedEdit:
    """Changes that the players made to the log at once."""

    time: float
    changes: tuple[LineChange, ...]
    confirms: bool = False
    """Whether they also said that the turn and the counts are now right."""


@dataclass(frozen=True, slots=True)
class TappedUndo:
    time: float


@dataclass(frozen=True, slots=True)
class TappedRedo:
    time: float


@dataclass(frozen=True, slots=True)
class Resumed:
    """Watching goes on after a pause, a change of camera or the opening of a stored game."""

    time: float


Tap = TappedLine | TappedAnswer | TappedEdit | TappedUndo | TappedRedo | Resumed


def line_changes(changes: Sequence[Change], entries: Sequence[Entry]) -> tuple[LineChange, ...]:
    """Returns changes to these entries in the form that is saved."""
    places = {entry.id: (entry.text, back) for back, entry in enumerate(reversed(entries))}

    def saved(change: Change) -> LineChange:
        if isinstance(change, Add):
            return LineChange("", change.entry.text, places.get(change.before or 0, ("", -1))[1] + 1)
        new, entry_id = (
            (change.entry.text, change.entry.id) if isinstance(change, Replace) else ("", change.id)
        )
        old, back = places.get(entry_id, ("", 0))
        return LineChange(old, new, back)

    return tuple(map(saved, changes))


def journal_changes(changes: Sequence[LineChange], entries: Sequence[Entry]) -> list[Change]:
    """Returns saved changes as changes to these entries, less any to a line that they do not have."""
    newest_first, made = entries[::-1], list[Change]()
    for change in changes:
        if not change.old:
            later = newest_first[: change.back]
            made += [add(change.new, later[-1].id if later else None)] if change.new else []
            continue
        alike = [back for back, entry in enumerate(newest_first) if entry.text == change.old]
        if alike:
            entry = newest_first[min(alike, key=lambda back: abs(back - change.back))]
            made.append(rewrite(entry.id, change.new) if change.new else remove(entry.id))
    return made
