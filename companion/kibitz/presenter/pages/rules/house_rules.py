"""The house rules in plain words, before a game or in the middle of one."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from kibitz.i18n import _
from kibitz.presenter.format import rule_value
from kibitz.presenter.pages.kit import column, heading, note, primary, sheet, stepper, switch, tabs
from kibitz.presenter.pages.navigator import Navigator, Page
from kibitz.presenter.pages.parts import PageView, Part
from kibitz.rules.events import RuleValue
from kibitz.rules.house_rules import HOUSE_RULES, HouseRule, Rules
from kibitz.session.session import Snapshot

STEPS = {"target": 50, "knock-out": 5, "knock-out-bonus": 50}


class HouseRules(Page):
    def __init__(
        self,
        nav: Navigator,
        catalogue: Sequence[HouseRule],
        current: Callable[[], Rules],
        change: Callable[[str, RuleValue], object],
    ) -> None:
        super().__init__(nav)
        self._catalogue, self._current, self._change = catalogue, current, change
        self._rules = current()

    def show(self, snapshot: Snapshot[Any]) -> None:
        if self._current() != self._rules:
            self.rebuild()

    def describe(self) -> PageView:
        self._rules = self._current()
        controls = [self._control(rule) for rule in self._catalogue]
        return sheet(_("House rules"), *controls, foot=[primary(_("Done"), self.close)], width=640)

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
        choice = tabs(options, value, change, rule.name)
        return column(heading(_(rule.title)), note(_(rule.description)), choice, gap=5, tint="raised")

    def _set(self, rule: HouseRule, value: RuleValue) -> None:
        if other := self._current().conflict(rule.name, value):
            self.nav.toast(
                _("Turn off “{rule}” first: the two can’t both be on.").format(
                    rule=_(HOUSE_RULES[other].title)
                )
            )
            return
        self._change(rule.name, value)
        self.rebuild()
