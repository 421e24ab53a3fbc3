"""Picks the hypothesis to publish, and puts it into entries for the journal."""

from dataclasses import replace

from kibitz.follow.reconcile import RUNNERS_UP
from kibitz.follow.uno import costs
from kibitz.follow.uno.hypothesis import Hypothesis, Note, differences
from kibitz.journal import NEW, Entry, Origin
from kibitz.rules import events as ev
from kibitz.rules.cards import colour_of, is_wild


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


def is_close(chosen: Hypothesis, rival: Hypothesis) -> bool:
    """Whether a rival is likely enough to make guesses of the lines where it differs."""
    reseated = None not in (rival.seats.first, chosen.seats.first) and rival.seats.first != chosen.seats.first
    return rival.cost - chosen.cost < (costs.SURE_OF_SEATS if reseated else costs.SURE)


def entries(chosen: Hypothesis, hypotheses: list[Hypothesis], confirmed: frozenset[int]) -> list[Entry]:
    """The chosen hypothesis's entries. The players have confirmed the lines of the `confirmed` clues."""
    doubts = set(chosen.doubts)
    for rival in hypotheses:
        if is_close(chosen, rival):
            doubts.update(note.clue.id for note in differences(chosen, rival)[0])
    written = []
    revealed: str | None = None
    stood = False
    for note in chosen.notes.back() if chosen.notes else ():
        event, on_a_guess = note.event, note.foul and note.guessed and not stood
        tapped = note.clue.id in confirmed
        stood = isinstance(event, ev.Stands)
        if on_a_guess:
            continue  # the card goes back to its player, so nothing is lost by accusing nobody
        if isinstance(event, ev.Play | ev.Flip) and not note.foul:
            if note.open_colour and is_wild(event.card) and note.entry is None and not tapped:
                event = replace(event, colour=revealed)  # nobody tapped a colour, so the next card says it
            revealed = colour_of(event.card)
        elif not note.open_colour or isinstance(event, ev.Stands):
            revealed = None
        origin = Origin.GUESSED if note.guessed or note.clue.id in doubts else Origin.SEEN
        if tapped:
            origin = Origin.TAPPED
        card = getattr(event, "card", None)
        others = tuple(
            name for name, _ in note.clue.names if name != card and name in chosen.state.deck.kinds
        )
        runners_up = others[:RUNNERS_UP] if card else ()
        written.append(Entry.sighted(event, origin, note.clue.time, runners_up, note.entry or NEW))
    return written[::-1]
