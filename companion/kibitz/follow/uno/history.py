"""The lines of a round as one account of it has them. Accounts share the lines that they agree on."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from kibitz.rules.events import Event
from kibitz.rules.fouls import Code
from kibitz.rules.uno import State, apply
from kibitz_vision.observations import ClassScores


class ObservationRef(NamedTuple):
    """The observation that a line was written for."""

    id: int
    time: float
    names: ClassScores = ()
    hidden_for: float = 0.0
    """As in a `PileChange`."""


class Line(NamedTuple):
    event: Event
    ref: ObservationRef
    guessed: bool = False
    """Whether nobody saw it happen."""
    foul: Code | None = None
    entry: int | None = None
    """The journal's id, if somebody else wrote it."""

    @property
    def gist(self) -> Hashable:
        """The same for lines of two accounts that say the same."""
        return self.ref.id, self.event, self.foul


class Accusation(NamedTuple):
    time: float
    event: Event
    code: Code


class History:
    """A line, and through `earlier` all the lines before it.

    Most accounts are dropped before anybody looks at them, so the referee is asked only for those that are.
    """

    __slots__ = ("_sound", "_state", "accusations", "depth", "earlier", "line")

    def __init__(
        self, state: State | None, line: Line | None = None, earlier: "History | None" = None
    ) -> None:
        self._state, self.line, self.earlier = state, line, earlier
        self.depth: int = earlier.depth + 1 if earlier else 0
        self._sound: bool = earlier._sound if earlier else True
        self.accusations: frozenset[Accusation] = earlier.accusations if earlier else frozenset()
        """Each foul that the camera has called."""
        if line and line.foul and line.entry is None:
            self.accusations |= {Accusation(line.ref.time, line.event, line.foul)}

    @property
    def state(self) -> State:
        """The game after the last line."""
        if self._state is None:
            unjudged, known = [], self
            while known._state is None and known.earlier:
                unjudged.append(known)
                known = known.earlier
            for node in reversed(unjudged):
                assert node.line and known._state
                node._state, foul = apply(known._state, node.line.event)
                node._sound = known._sound and (
                    node.line.entry is not None or bool(node.line.foul) == bool(foul)
                )
                known = node
        assert self._state
        return self._state

    @property
    def sound(self) -> bool:
        """Whether the referee rules as the lines say. Lines copied from another account may be fouls here."""
        return bool(self.state) and self._sound

    def then(self, lines: Iterable[Line]) -> "History":
        history = self
        for line in lines:
            history = History(None, line, history)
        return history

    def without(self, fouls: Collection[Accusation]) -> "History":
        """Returns the history less those fouls. It is unsound if one of them was let stand."""
        kept: list[Line] = []
        node = self
        while node.line and node.earlier and not node.accusations.isdisjoint(fouls):
            if (node.accusations - node.earlier.accusations).isdisjoint(fouls):
                kept.append(node.line)
            node = node.earlier
        return node.then(reversed(kept))

    def nodes(self) -> Iterator[tuple[Line, "History"]]:
        """Yields each line with the history that it ends, newest first."""
        node = self
        while node.line and node.earlier:
            yield node.line, node
            node = node.earlier

    def lines_for(self, ref: ObservationRef) -> list[Line]:
        """Returns the lines that explain an observation, newest first."""
        lines = []
        for line, _ in self.nodes():
            if line.ref.id == ref.id:
                lines.append(line)
            elif line.ref.time < ref.time:
                break
        return lines


def since_parting(one: History, other: History) -> tuple[list[Line], list[Line]]:
    """Returns the lines that each history has after the last one that they share, newest first."""
    mine: list[Line] = []
    theirs: list[Line] = []
    while one is not other:
        if one.depth >= other.depth and one.line and one.earlier:
            mine.append(one.line)
            one = one.earlier
        elif other.line and other.earlier:
            theirs.append(other.line)
            other = other.earlier
        else:
            break
    return mine, theirs


@lru_cache(128)
def disputed(history: History, rival: History) -> frozenset[int]:
    """Returns the ids of the observations for which the history has a line that the rival lacks."""
    mine, theirs = since_parting(history, rival)
    agreed = {line.gist for line in theirs}
    return frozenset(line.ref.id for line in mine if line.gist not in agreed)
