"""How long a game lasts: one hand, best of three, until a time, to the usual goal, or to a Power card."""

import time
from collections.abc import Callable, Mapping
from enum import StrEnum, auto

from kibitz.i18n import _, ngettext
from kibitz.presenter.format import DAY, minutes_past_midnight, number, time_of_day
from kibitz.presenter.offers import Offer
from kibitz.presenter.pages.kit import stepper, tabs
from kibitz.presenter.pages.parts import Part
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import HouseRule, Rules

POWERS = "powers-to-win"
STEP, USUAL_LENGTH = 15, 45
"""These are in minutes."""


class Length(StrEnum):
    ONE_HAND = auto()
    BEST_OF_THREE = auto()
    UNTIL = auto()
    FULL = auto()


ROUNDS_TO_WIN = {Length.ONE_HAND: 1, Length.BEST_OF_THREE: 2}
ChangeLength = Callable[[Mapping[str, RuleValue], int], object]
"""It is given the rules to set, and `Settings.until`."""


def length_rule(offer: Offer) -> HouseRule:
    """Returns the house rule that says how many rounds, or Power cards, win a game."""
    return next(rule for rule in offer.house_rules if rule.name in ("wins", "sheet", POWERS))


def length_choice(offer: Offer, rules: Rules, until: int, change: ChangeLength) -> list[Part]:
    """Returns the controls for a game's length."""
    rule = length_rule(offer)
    if rule.name != POWERS:
        return _in_rounds(offer, rule.name, rules, until, change)
    labels = {
        count: ngettext("{count} Power card", "{count} Power cards", count).format(count=count)
        for count in range(rule.low, rule.high + 1)
    }
    return [tabs(labels, rules.powers_to_win, lambda count: change({POWERS: count}, 0), "length")]


def _in_rounds(offer: Offer, name: str, rules: Rules, until: int, change: ChangeLength) -> list[Part]:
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
