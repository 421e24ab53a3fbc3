"""How long a game lasts: one hand, best of three, until a time, or to the usual goal."""

import time
from collections.abc import Callable, Mapping
from enum import StrEnum, auto

from kibitz.i18n import _, ngettext
from kibitz.presenter.format import DAY, minutes_past_midnight, number, time_of_day
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages.kit import stepper, tabs
from kibitz.presenter.pages.parts import Part
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import Rules

STEP, USUAL_LENGTH = 15, 45
"""In minutes."""


class Length(StrEnum):
    ONE_HAND = auto()
    BEST_OF_THREE = auto()
    UNTIL = auto()
    FULL = auto()


ROUNDS_TO_WIN = {Length.ONE_HAND: 1, Length.BEST_OF_THREE: 2}


def rounds_rule(offer: Offer) -> str | None:
    """Returns the house rule that says how many rounds won end a game, if the edition has rounds."""
    return next((rule.name for rule in offer.house_rules if rule.name in ("wins", "sheet")), None)


def length_choice(
    offer: Offer, rules: Rules, until: int, change: Callable[[Mapping[str, RuleValue], int], object]
) -> list[Part]:
    """Returns the controls for a game's length. `change` gets the rules to set, and `Settings.until`."""
    name = rounds_rule(offer)
    if name is None:
        return []
    short = next((length for length, rounds in ROUNDS_TO_WIN.items() if rounds == rules.value(name)), None)
    full = int((offer.usual if short else rules).value(name))

    def choose(length: Length) -> None:
        soon = (minutes_past_midnight(time.time()) + USUAL_LENGTH + STEP // 2) // STEP * STEP
        change(
            {name: ROUNDS_TO_WIN.get(length, full)},
            (until or _on_the_clock(soon)) if length is Length.UNTIL else 0,
        )

    labels = {
        Length.ONE_HAND: _("One hand"),
        Length.BEST_OF_THREE: _("Best of three"),
        Length.UNTIL: _("Until a time"),
        Length.FULL: (
            ngettext("To {count} win", "To {count} wins", full).format(count=full)
            if full
            else _("To {target}").format(target=number(rules.target))
        ),
    }
    choice = tabs(labels, Length.UNTIL if until else short or Length.FULL, choose, "length")
    if not until:
        return [choice]

    def move(minutes: int) -> None:
        change({}, _on_the_clock(minutes))

    detail = _("The round in play then is the last.")
    return [choice, stepper(_("Stop at"), detail, until, -DAY, 2 * DAY, move, STEP, time_of_day)]


def _on_the_clock(minutes: int) -> int:
    return minutes % DAY or DAY
