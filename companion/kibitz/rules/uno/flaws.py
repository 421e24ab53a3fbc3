"""Finds the steps that could never do what they say, so that a file or an editor can refuse them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kibitz.i18n import _
from kibitz.rules.cards import is_wild, spoken
from kibitz.rules.steps import Do, Step
from kibitz.rules.uno.deck import PENALTIES, Effect, Kind
from kibitz.rules.uno.edition import Edition

_OWED = PENALTIES | {Do.PENALTY_UNTIL_COLOUR}
_ANSWERABLE = _OWED | {Do.SKIP, Do.REVERSE}  # with two players a Reverse skips
_TURN_MOVERS = (Do.PLAY_AGAIN, Do.TURN_TO)
_ONCE = (Do.PICKS_COLOUR, Do.TAKE_TOP, Do.FLIP)


class StepFlaw(NamedTuple):
    step: Step
    why: str  # a sentence in the app's language


def answerable_faces(kinds: Iterable[Kind]) -> tuple[str, ...]:
    """The faces that a card can block or reflect: those that give a penalty or take a turn away."""
    answerable = (kind for kind in kinds if kind.blank or _can_be_answered(kind.effect, kind.named_effect))
    return tuple(dict.fromkeys(kind.face for kind in answerable))


def _can_be_answered(*effects: Effect) -> bool:
    """Whether one has a penalty, or a skip that does not come after a drawing."""
    return any(
        effect.does & _OWED
        or (effect.does & _ANSWERABLE and not effect.does & {Do.DRAW_UNTIL, Do.DRAW_UNTIL_COLOUR})
        for effect in effects
    )


def flaw(steps: Sequence[Step], kind: Kind, edition: Edition, others: Iterable[Kind] = ()) -> StepFlaw | None:
    """The first of `steps` that cannot work on this kind of card, if any.

    `others` are cards in the deck besides the edition's, such as those announced for a round.
    """
    for place, step in enumerate(steps):
        why = _misplaced(step, steps, kind, edition) or _overruled(step, steps[:place])
        if step.faces and not why:
            itself = Kind(kind.card, effect=Effect(tuple(steps)), symbol=kind.symbol)
            answerable = answerable_faces((*edition.kinds, *others, itself))
            for face in (face for face in step.faces if face not in answerable):
                why = _("Only a penalty or a skip can be answered, and {card} has neither.")
                why = why.format(card=spoken(face))
        if why:
            return StepFlaw(step, why)
    return None


def _misplaced(step: Step, steps: Sequence[Step], kind: Kind, edition: Edition) -> str | None:
    """Why the step does not suit this card or deck."""
    does = {other.do for other in steps}
    if step.do in (Do.CHALLENGE, Do.CHALLENGE_WILDS) and not does & _OWED:
        return _("Only a card that gives a penalty can be challenged.")
    if step.do is Do.PICKS_COLOUR and not is_wild(kind.card):
        return _("Only a wild has a colour to pick.")
    if step.do is Do.FLIP and not edition.dark_colours:
        return _("These cards have only one side.")
    if step.do is Do.FLIP and Effect(tuple(steps)).actions[-1] != step:
        return _("Turning everything over has to come last.")
    if step.do is Do.FLIP and does & _OWED:
        return _("A card can't both turn everything over and give a penalty.")
    named = step.do is Do.GIVE_WHEN_DRAWN or step.who == "named"
    if named and not (kind.names or edition.writing == "box"):
        return _("Nobody's name is written on this card.")
    if step.do is Do.GIVE and step.who == "player":
        return _("You can't give cards to yourself.")
    if step.do is Do.SKIP and does.intersection(_TURN_MOVERS):
        return _("Another step already says who goes next.")
    return None


def _overruled(step: Step, earlier: Sequence[Step]) -> str | None:
    """Why the step and one before it cannot both happen."""
    for other in earlier:
        alike = (step.do, step.who) == (other.do, other.who) and step.do in (Do.PENALTY, Do.PENALTY_TO)
        if step.do in _OWED and other.do in _OWED and not alike:
            return _("A card gives only one penalty. Let the other player just draw.")
        if step.do in _TURN_MOVERS and other.do in _TURN_MOVERS:
            return _("Another step already says who goes next.")
        if step.do is other.do and step.do in _ONCE:
            return _("That can only happen once.")
    return None
