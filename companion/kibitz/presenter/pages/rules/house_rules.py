"""The house rules in plain words, before a game or in the middle of one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from kibitz.i18n import N_, _
from kibitz.presenter.format import rule_value
from kibitz.presenter.pages.kit import column, heading, note, primary, sheet, stepper, switch, tabs
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import PageView, Part, Tabs
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import HOUSE_RULES, HouseRule, Rules
from kibitz.session.session import Snapshot

STEPS = {"target": 50, "knock-out": 5, "knock-out-bonus": 50}
GROUPS = {
    N_("Playing a card"): "stacking answer-skips jump-in multiples seven-zero reverse-skips block-uses-turn",
    N_("Drawing"): "draw-to-match forced-play knock-out knock-out-bonus",
    N_("Challenges and UNO"): "no-challenge wilds-bluff catch-penalty",
    N_("Winning"): (
        "target wins sheet powers-to-win lowest-wins partners play-on one-of-each several-scores"
    ),
    N_("The deal"): "hand-size extra-cards first-card-counts keep-remix",
    N_("Your last card"): (
        "number-finish last-card-draws last-card-flips last-card-swaps last-card-takes last-card-hits-next"
    ),
}
"""The names of the rules under each heading. `stacking` stands for all of `STACKING`."""
STACKING = {
    "stacking": N_("Same card"),
    "mixed-stacking": N_("+4 on +2"),
    "value-stacking": N_("Same or more"),
}
"""The kinds of stacking. Each allows more than the one before."""


class HouseRules(Page):
    def __init__(
        self,
        nav: Navigator,
        catalogue: Sequence[HouseRule],
        current: Callable[[], Rules],
        change: Callable[[Mapping[str, RuleValue]], object],
    ) -> None:
        super().__init__(nav)
        self._catalogue = {rule.name: rule for rule in catalogue}
        self._current, self._change = current, change
        self._rules = current()

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self._current() != self._rules:
            self.rebuild()

    def describe(self) -> PageView:
        self._rules = self._current()
        return sheet(_("House rules"), *self._groups(), foot=[primary(_("Done"), self.close)], width=640)

    def _groups(self) -> Iterator[Part]:
        for title, names in GROUPS.items():
            if rules := [self._catalogue[name] for name in names.split() if name in self._catalogue]:
                yield heading(_(title), "gold")
                yield from (
                    self._stacking() if rule.name in STACKING else self._control(rule) for rule in rules
                )

    def _stacking(self) -> Part:
        widest = next((name for name in reversed(STACKING) if self._rules.value(name)), "")
        options = {"": _("Off")} | {name: _(label) for name, label in STACKING.items()}
        return _choice(
            HOUSE_RULES["stacking"].title,
            HOUSE_RULES[widest or "stacking"].description,
            tabs(options, widest, self._stack, "stacking"),
        )

    def _stack(self, kind: str) -> None:
        # The new kind comes on before a wider one goes off, or an open penalty would be counted in between.
        wider = list(STACKING)[list(STACKING).index(kind) + 1 :] if kind else []
        off = {name: False for name in wider if self._rules.value(name)}
        self._change({kind or "stacking": bool(kind)} | off)
        self.rebuild()

    def _control(self, rule: HouseRule) -> Part:
        value, change = self._rules.value(rule.name), partial(self._set, rule)
        if rule.kind == "switch":
            return switch(_(rule.title), _(rule.description), bool(value), change)
        if rule.kind == "number":
            step = STEPS.get(rule.name, 1)
            low = max(rule.low, step) if step > 1 and rule.low else rule.low
            return stepper(_(rule.title), _(rule.description), int(value), low, rule.high, change, step)
        values: tuple[RuleValue, ...] = False, *rule.choices
        options = {one: rule_value(one) for one in values}
        return _choice(rule.title, rule.description, tabs(options, value, change, rule.name))

    def _set(self, rule: HouseRule, value: RuleValue) -> None:
        if other := self._current().conflict(rule.name, value):
            self.nav.toast(
                _("Turn off “{rule}” first: the two can’t both be on.").format(
                    rule=_(HOUSE_RULES[other].title)
                )
            )
            return
        self._change({rule.name: value})
        self.rebuild()


def _choice(title: str, description: str, options: Tabs) -> Part:
    return column(heading(_(title)), note(_(description)), options, gap=5, tint="raised")
