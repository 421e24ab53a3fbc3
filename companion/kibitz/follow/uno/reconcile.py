"""Picks the hypothesis to publish, and works out the edits that bring the journal into line with it."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from kibitz.follow.edits import Add, Edit, Line, Origin, Replace, Retract
from kibitz.follow.uno import costs
from kibitz.follow.uno.hypothesis import Hypothesis, Note, differences
from kibitz.rules import events as ev
from kibitz.rules.cards import colour_of, is_wild
from kibitz.rules.notation import format_event

RUNNERS_UP = 3


class Row(NamedTuple):
    """A line as the journal should have it."""

    line: Line
    entry: int | None = None
    """Its id, if it is somebody else's and so must be left alone."""


def choose(hypotheses: list[Hypothesis]) -> Hypothesis:
    """The likeliest hypothesis, unless it accuses someone and an innocent one is nearly as likely."""

    def fouls(notes: list[Note]) -> int:
        return sum(note.foul and note.entry is None for note in notes)

    best = hypotheses[0]
    for rival in hypotheses[1:]:
        if rival.cost - hypotheses[0].cost > costs.ACCUSE:
            break
        mine, theirs = differences(best, rival)
        if fouls(theirs) < fouls(mine):
            best = rival
    return best


def rows(chosen: Hypothesis, hypotheses: list[Hypothesis], answered: int | None = None) -> list[Row]:
    """`answered` is the clue whose lines the players have just confirmed."""
    doubts = set(chosen.doubts)
    for rival in hypotheses:
        if rival.cost - chosen.cost < costs.SURE:
            doubts.update(note.clue.id for note in differences(chosen, rival)[0])
    written = []
    revealed: str | None = None
    for note in chosen.notes.back() if chosen.notes else ():
        event = note.event
        if isinstance(event, ev.Play | ev.Flip) and not note.foul:
            if note.open_colour and is_wild(event.card) and note.entry is None:
                event = replace(event, colour=revealed)  # nobody tapped a colour, so the next card says it
            revealed = colour_of(event.card)
        elif not note.open_colour or isinstance(event, ev.Stands):
            revealed = None
        origin = Origin.GUESSED if note.guessed or note.clue.id in doubts else Origin.SEEN
        if note.clue.id == answered:
            origin = Origin.TAPPED
        card = getattr(event, "card", None)
        others = tuple(
            name for name, _ in note.clue.names if name != card and name in chosen.state.deck.kinds
        )
        line = Line(format_event(event), origin, note.clue.time, others[:RUNNERS_UP] if card else ())
        written.append(Row(line, note.entry))
    return written[::-1]


def edits(ids: Sequence[int], old: list[Row], new: list[Row]) -> list[Edit]:
    """`ids` are the journal's for the `old` rows. Other people's rows are in both lists, and stay put."""
    changes: list[Edit] = []
    start = fresh_start = 0
    ends = [[n for n, row in enumerate(rows) if row.entry is not None] + [len(rows)] for rows in (old, new)]
    for end, fresh_end in zip(*ends, strict=True):
        anchors = [*ids[start:end], ids[end] if end < len(ids) else None]
        changes += _between_taps(
            anchors, [r.line for r in old[start:end]], [r.line for r in new[fresh_start:fresh_end]]
        )
        start, fresh_start = end + 1, fresh_end + 1
    return changes


def _between_taps(ids: list[int | None], old: list[Line], new: list[Line]) -> list[Edit]:
    if old == new:
        return []
    changes: list[Edit] = []
    # A line keeps its place in the journal for as long as it is about the same moment.
    matcher = SequenceMatcher(
        None, [(x.time, x.text) for x in old], [(x.time, x.text) for x in new], autojunk=False
    )
    for _, first, last, fresh_first, fresh_last in matcher.get_opcodes():
        paired = min(last - first, fresh_last - fresh_first)
        for n in range(first, last):
            entry = ids[n]
            assert entry is not None
            if n - first >= paired:
                changes.append(Retract(entry))
            elif _worth_saying(old[n], line := new[fresh_first + n - first]):
                changes.append(Replace(entry, line))
        changes += [Add(line, ids[last]) for line in new[fresh_first + paired : fresh_last]]
    return changes


def _worth_saying(old: Line, new: Line) -> bool:
    """Runners-up shuffle with every look; only a new first among them is news."""
    return replace(old, runners_up=old.runners_up[:1]) != replace(new, runners_up=new.runners_up[:1])
