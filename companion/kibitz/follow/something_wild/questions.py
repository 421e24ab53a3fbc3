"""The one thing worth asking: where the nearest hypotheses disagree about the latest card."""

from collections.abc import Sequence

from kibitz.follow.questions import NO, YES, Doubt, Topic, likeliest_for_each
from kibitz.follow.something_wild.beam import ScoredHypothesis
from kibitz.follow.something_wild.hypothesis import Hypothesis, Note
from kibitz.i18n import _
from kibitz.rules import events as ev
from kibitz.rules.cards import UNKNOWN, Card, spoken

ASK = 1.6
"""A rival this close is worth a tap."""


def card_of(event: ev.Event) -> Card | None:
    """The one card that came face up."""
    match event:
        case (
            ev.Play(card=card)
            | ev.Flip(card)
            | ev.Recover(card=card)
            | ev.TurnUp(card)
            | ev.Use(cards=(card,))
        ):
            return card
    return None


def _latest(hypothesis: Hypothesis) -> Note | None:
    return next((n for n in reversed(hypothesis.notes) if card_of(n.event) and (n.lying or n.guessed)), None)


def doubt_about(chosen: ScoredHypothesis, rivals: Sequence[ScoredHypothesis]) -> Doubt[Hypothesis] | None:
    note = _latest(chosen.hypothesis)
    if note is None or chosen.hypothesis.state.over:
        return None
    near = [chosen.hypothesis, *(rival.hypothesis for rival in rivals if rival.cost - chosen.cost < ASK)]
    notes = [
        (other, hypothesis)
        for hypothesis in near
        if (other := _latest(hypothesis)) and other.time == note.time
    ]
    cards = likeliest_for_each([(card_of(other.event) or UNKNOWN, hypothesis) for other, hypothesis in notes])
    if len(cards) > 1 and UNKNOWN not in cards:
        text = _("Which card was that?") if note.lying else _("Which card made the three?")
        return Doubt(note.time, Topic.CARD, text, cards)
    players = likeliest_for_each(
        [(getattr(other.event, "player", ""), hypothesis) for other, hypothesis in notes]
    )
    if len(players) > 1 and note.lying:
        text = _("Whose is the {card}?").format(card=spoken(card_of(note.event) or ""))
        return Doubt(note.time, Topic.PLAYER, text, players)
    skipped = chosen.hypothesis.notes[-2] if len(chosen.hypothesis.notes) > 1 else None
    accused = next((hypothesis for other, hypothesis in notes if other.foul), None)
    if skipped and skipped.guessed and isinstance(skipped.event, ev.Play) and accused and not note.foul:
        text = _("Did {player} play a card?").format(player=skipped.event.player)
        return Doubt(note.time, Topic.EVENT, text, {YES: chosen.hypothesis, NO: accused})
    return None
