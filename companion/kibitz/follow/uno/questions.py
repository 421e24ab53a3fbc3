"""The one thing worth asking: where the nearest rivals disagree about the latest move."""

from dataclasses import dataclass

from kibitz.follow.edits import Topic
from kibitz.follow.uno import costs
from kibitz.follow.uno.hypothesis import Hypothesis, Note, differences
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, spoken

MOST_ANSWERS = 4
PLAUSIBLE = 4.0
YES, NO = "yes", "no"


@dataclass(frozen=True, slots=True)
class Doubt:
    clue: int
    topic: Topic
    text: str
    answers: dict[str, Hypothesis]
    """The likeliest hypothesis for each answer, likeliest answer first."""


def doubt_about(clue: int, chosen: Hypothesis, hypotheses: list[Hypothesis]) -> Doubt | None:
    hypotheses = [hypothesis for hypothesis in hypotheses if hypothesis.cost - chosen.cost < PLAUSIBLE]
    for rival in hypotheses:
        if rival.cost - chosen.cost > costs.ASK:
            break
        mine, theirs = differences(chosen, rival)
        # An older disagreement has had its question already.
        if {note.clue.id for note in mine + theirs} == {clue} and (
            doubt := _doubt(clue, chosen, rival, mine, theirs, hypotheses)
        ):
            return doubt
    return None


def _doubt(
    clue: int,
    chosen: Hypothesis,
    rival: Hypothesis,
    mine: list[Note],
    theirs: list[Note],
    hypotheses: list[Hypothesis],
) -> Doubt | None:
    ours, other = _play(chosen, clue), _play(rival, clue)
    plays = [(play, hypothesis) for hypothesis in (chosen, *hypotheses) if (play := _play(hypothesis, clue))]
    if ours and other and ours.card != other.card:
        cards = _firsts([(play.card, hypothesis) for play, hypothesis in plays if play.card != UNKNOWN])
        if len(cards) > 1:
            return Doubt(clue, Topic.CARD, "Which card was that?", cards)
    if isinstance(ours, ev.Play) and isinstance(other, ev.Play) and ours.player != other.player:
        players = _firsts(
            [(play.player, hypothesis) for play, hypothesis in plays if isinstance(play, ev.Play)]
        )
        return Doubt(clue, Topic.PLAYER, f"Who played {_a(ours.card)}?", players)
    for notes, yes, no in ((mine, chosen, rival), (theirs, rival, chosen)):
        for note in reversed(notes):
            if isinstance(note.event, ev.Swap | ev.Choose):
                return Doubt(
                    clue, Topic.PLAYER, f"Whom did {note.event.player} choose?", _chosen(clue, hypotheses)
                )
            if isinstance(note.event, ev.Draw) and not chosen.sees_draws:
                continue  # it could be asked at every turn
            if text := _whether(note.event):
                if isinstance(note.event, ev.Count):
                    yes, no = no, yes
                return Doubt(
                    clue, Topic.EVENT, text, {YES: yes, NO: no} if yes is chosen else {NO: no, YES: yes}
                )
    return None


def _notes(hypothesis: Hypothesis, clue: int) -> list[Note]:
    return [note for note in (hypothesis.notes.back() if hypothesis.notes else ()) if note.clue.id == clue]


def _play(hypothesis: Hypothesis, clue: int) -> ev.Play | ev.Flip | None:
    return next(
        (note.event for note in _notes(hypothesis, clue)[:1] if isinstance(note.event, ev.Play | ev.Flip)),
        None,
    )


def _chosen(clue: int, hypotheses: list[Hypothesis]) -> dict[str, Hypothesis]:
    events = [(note.event, hypothesis) for hypothesis in hypotheses for note in _notes(hypothesis, clue)]
    return _firsts(
        [(event.other, hypothesis) for event, hypothesis in events if isinstance(event, ev.Swap | ev.Choose)]
    )


def _firsts(answers: list[tuple[str, Hypothesis]]) -> dict[str, Hypothesis]:
    firsts: dict[str, Hypothesis] = {}
    for answer, hypothesis in answers:
        if len(firsts) < MOST_ANSWERS:
            firsts.setdefault(answer, hypothesis)
    return firsts


def _a(card: str) -> str:
    return "that card" if card == UNKNOWN else f"the {spoken(card)}"


def _whether(event: ev.Event) -> str | None:
    match event:
        case ev.Play(card=card) if card == UNKNOWN:
            return f"Did {event.player} play a card?"
        case ev.Play():
            return f"Did {event.player} play a {spoken(event.card)}?"
        case ev.Penalty():
            return f"Did {event.player} take extra cards?"
        case ev.Draw():
            return f"Did {event.player} draw?"
        case ev.Challenge():
            return f"Did {event.player} challenge?"
        case ev.Count(count=count) if count > 1:
            return f"Did {event.player} pick up the penalty cards?"
    return None
