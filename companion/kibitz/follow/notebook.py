"""A journal in memory, for following a game with no session and nobody to ask."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from kibitz.follow import something_wild
from kibitz.follow.edits import Add, Edit, Line, Origin, Replace
from kibitz.follow.uno.follower import UnoFollower
from kibitz_vision.observations import Observation


@dataclass(frozen=True, slots=True)
class Page:
    id: int
    line: Line

    @property
    def text(self) -> str:
        return self.line.text

    @property
    def origin(self) -> str:
        return self.line.origin


class Notebook:
    def __init__(self, header: Sequence[str], deals: bool = True, wild: bool = False) -> None:
        """`wild` is for a game of Something Wild!"""
        self.header = list(header)
        self.follower = something_wild.SomethingWildFollower(header) if wild else UnoFollower(header, deals)
        self.entries: list[Page] = []
        self._ids = count()

    def observe(self, observation: Observation | None) -> list[Edit]:
        edits = self.follower.update(self.entries, observation)
        self.apply(edits)
        return edits

    def apply(self, edits: Iterable[Edit]) -> None:
        for edit in edits:
            if isinstance(edit, Add):
                at = len(self.entries) if edit.before is None else self._place(edit.before)
                self.entries.insert(at, Page(next(self._ids), edit.line))
            elif isinstance(edit, Replace):
                self.entries[self._place(edit.id)] = Page(edit.id, edit.line)
            else:
                del self.entries[self._place(edit.id)]

    def log(self) -> str:
        return "\n".join([*self.header, *(commented(entry.line) for entry in self.entries), ""])

    def _place(self, entry: int) -> int:
        return next(n for n in reversed(range(len(self.entries))) if self.entries[n].id == entry)


def commented(line: Line) -> str:
    return f"{line.text}  # t={line.time:.1f}" + (" guessed" if line.origin is Origin.GUESSED else "")
